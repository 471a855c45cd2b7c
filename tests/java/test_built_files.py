"""Built files that protoc would not write: malformed maps, altered well-known types."""

import pytest

from generated.java.com.google.protobuf import (
    Any,
    DescriptorProtos,
    Descriptors,
    Duration,
    DynamicMessage,
    FieldMask,
    Int32Value,
    InvalidProtocolBufferException,
    Struct,
    TextFormat,
    Timestamp,
    TypeRegistry,
)
from generated.java.com.google.protobuf.util import JsonFormat

REPEATED = "label: LABEL_REPEATED"
EDITION = "syntax: 'editions' edition: EDITION_2023"


def build(text, *dependencies):
    proto = TextFormat.parse(text, DescriptorProtos.FileDescriptorProto)
    return Descriptors.FileDescriptor.buildFrom(proto, dependencies)


def field(name, number, kind, more=""):
    """`kind` is a scalar in lower case, or the name of a type."""
    kind = f"type: TYPE_{kind.upper()}" if kind.islower() else f"type_name: '{kind}'"
    return f"field {{ name: '{name}' number: {number} {kind} {more} }}"


KEY, VALUE = field("key", 1, "string"), field("value", 2, "int32")
ONE = "enum_type { name: 'One' value { name: 'B' number: 1 } }"
MAP = field("m", 1, "MEntry", REPEATED)


def with_map(entry=KEY + VALUE, user=MAP, syntax=""):
    return build(
        f"""{syntax} package: 'p'
        enum_type {{ name: 'Zero' value {{ name: 'A' number: 0 }} }}
        message_type {{ name: 'M' {user} extension_range {{ start: 10 end: 20 }}
            nested_type {{ name: 'MEntry' options {{ map_entry: true }} {entry} }} }}"""
    )


def from_json(descriptor, text):
    builder = DynamicMessage.newBuilder(descriptor)
    JsonFormat.parser().merge(text, builder)
    return builder.build()


def to_json(message):
    return JsonFormat.printer().omittingInsignificantWhitespace().print(message)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("", "key = 1 and value = 2"),
        (KEY, "key = 1 and value = 2"),
        (VALUE + KEY, "in that order"),
        (KEY + VALUE + field("more", 3, "bool"), "key = 1 and value = 2"),
        (KEY + field("value", 3, "int32"), "key = 1 and value = 2"),
        (field("k", 1, "string") + VALUE, "key = 1 and value = 2"),
        (field("key", 1, "string", REPEATED) + VALUE, "key .* repeated"),
        (KEY + field("value", 2, "int32", REPEATED), "value .* repeated"),
        (KEY + field("value", 2, "int32", "label: LABEL_REQUIRED"), "required"),
        (KEY + field("value", 2, "int32", "default_value: '1'"), "default"),
        (KEY + field("value", 2, "M", "type: TYPE_GROUP"), "group"),
        (KEY + field("value", 2, "MEntry"), "must be repeated"),
        (KEY + field("value", 2, "One") + ONE, "0 as its first value"),
        (KEY + VALUE + "extension_range { start: 5 end: 6 }", "extension ranges"),
        (
            KEY
            + field("value", 2, "bool", "oneof_index: 0")
            + "oneof_decl {name: 'o'}",
            "oneofs",
        ),
        *(
            (field("key", 1, kind) + VALUE, "an integer, a bool or a string")
            for kind in ("float", "double", "bytes", "Zero", "M")
        ),
    ],
)
def test_a_malformed_map_entry_is_refused(entry, cause):
    with pytest.raises(Descriptors.DescriptorValidationException, match=cause) as info:
        with_map(entry)
    assert info.value.getProblemSymbolName().startswith("p.M.MEntry")


REQUIRED = "options { features { field_presence: LEGACY_REQUIRED } }"


@pytest.mark.parametrize(
    "change",
    [
        {"entry": KEY + field("value", 2, "int32", REQUIRED)},
        {"user": field("m", 1, "MEntry", f"{REPEATED} {REQUIRED}")},
        {"user": MAP + REQUIRED},
        {"syntax": f"{EDITION} {REQUIRED}"},
    ],
)
def test_no_feature_makes_a_map_or_its_value_required(change):
    with pytest.raises(Descriptors.DescriptorValidationException, match="required"):
        with_map(**{"syntax": EDITION, **change})


@pytest.mark.parametrize(
    "user",
    [
        field("m", 1, "MEntry"),
        field("m", 1, "MEntry", f"{REPEATED} type: TYPE_GROUP"),
        field("m", 10, "MEntry", f"{REPEATED} extendee: 'M'").replace(
            "field", "extension"
        ),
    ],
)
def test_only_a_map_has_the_type_of_an_entry(user):
    with pytest.raises(Descriptors.DescriptorValidationException, match=r"p\.M\.m: "):
        with_map(user=user)


def test_an_imported_entry_is_no_singular_field():
    user = field("m", 1, ".p.M.MEntry")
    with pytest.raises(Descriptors.DescriptorValidationException, match="map entry"):
        build(f"name: 'b' message_type {{ name: 'N' {user} }}", with_map())


@pytest.mark.parametrize(
    "syntax",
    ["", f"{EDITION} options {{ features {{ message_encoding: DELIMITED }} }}"],
)
def test_a_sound_map_works(syntax):
    descriptor = with_map(KEY + field("value", 2, "M"), MAP, syntax).getMessageType(0)
    message = from_json(descriptor, '{"m":{"a":{}}}')
    assert message.toByteArray() == b"\x0a\x05\x0a\x01a\x12\x00"
    assert to_json(message) == '{"m":{"a":{}}}'


def holder_of(name, declaration):
    """A message whose field `x` has a type with this well-known name."""
    text = f"""name: 'own.proto' package: 'google.protobuf'
        message_type {{ name: 'Holder' {field("x", 1, name)} }} {declaration}"""
    return build(text).getMessageType(0)


def redefined(name, fields):
    return holder_of(name, f"message_type {{ name: '{name}' {fields} }}")


NAMES = ["Any", "Timestamp", "Duration", "FieldMask", "Struct", "ListValue", "Value"]
SECONDS, NANOS = field("seconds", 1, "int64"), field("nanos", 2, "int32")
ALTERED = [
    *(
        (name, *case)
        for name in [*NAMES, "Int32Value"]
        for case in [("", ""), (field("other", 1, "int32"), "other: 7")]
    ),
    ("Timestamp", field("seconds", 1, "string") + NANOS, 'seconds: "a"'),
    ("Timestamp", SECONDS + NANOS + field("zone", 3, "int32"), "zone: 1"),
    ("Duration", field("seconds", 1, "int64", REPEATED) + NANOS, "seconds: 1"),
    ("Duration", field("seconds", 1, "int64", "default_value: '5'") + NANOS, ""),
    ("Any", field("type_url", 1, "int32") + field("value", 2, "bytes"), "type_url: 1"),
    ("FieldMask", field("paths", 1, "string"), 'paths: "a"'),
    ("Struct", field("fields", 1, "int32", REPEATED), "fields: 1"),
    ("ListValue", field("values", 1, "int32"), "values: 1"),
    ("BoolValue", field("value", 1, "string"), 'value: "a"'),
]


@pytest.mark.parametrize(("name", "fields", "text"), ALTERED)
def test_an_altered_well_known_type_has_text_but_no_json(name, fields, text):
    holder = redefined(name, fields)
    types = TypeRegistry.newBuilder().add(holder).build()
    builder = DynamicMessage.newBuilder(holder)
    TextFormat.merge(f"x {{ {text} }}", builder)
    message = builder.build()
    inner = message.getField(holder.getField(0))
    printed = TextFormat.printer().usingTypeRegistry(types).printToString(message)
    assert printed.split() == ["x", "{", *text.split(), "}"]
    assert type(message).fromDict(message.toDict()) == message
    assert hash(DynamicMessage.parseFrom(holder, message.toByteArray())) == hash(
        message
    )
    assert (
        DynamicMessage.newBuilder(holder).setField(holder.getField(0), inner).build()
        == message
    )

    cause = rf"google\.protobuf\.{name} has no JSON form, since own\.proto"
    for each in (message, inner, Any.pack(inner)):
        with pytest.raises(InvalidProtocolBufferException, match=cause):
            JsonFormat.printer().usingTypeRegistry(types).print(each)
    for value in ("{}", '{"a":1}', "[1]", '"1s"', '"1970-01-01T00:00:00Z"', "1"):
        with pytest.raises(InvalidProtocolBufferException, match=cause):
            from_json(holder, f'{{"x":{value}}}')
        with pytest.raises(InvalidProtocolBufferException, match=cause):
            from_json(inner.getDescriptorForType(), value)
    assert to_json(from_json(holder, "{}")) == "{}"


def test_text_packs_nothing_into_an_altered_any():
    builder = DynamicMessage.newBuilder(redefined("Any", field("other", 1, "int32")))
    with pytest.raises(TextFormat.ParseException):
        TextFormat.merge("x { [a.b/google.protobuf.Duration] {} }", builder)


@pytest.mark.parametrize("name", ["NullValue", "Value"])
def test_an_altered_enum_is_not_null(name):
    enum = f"enum_type {{ name: '{name}' value {{ name: 'ONE' number: 1 }} }}"
    with pytest.raises(InvalidProtocolBufferException, match="no JSON form"):
        from_json(holder_of(name, enum), '{"x":null}')


def test_an_altered_null_value_is_not_printed_as_null():
    enum = "enum_type { name: 'NullValue' value { name: 'ONE' number: 1 } }"
    message = DynamicMessage.parseFrom(holder_of("NullValue", enum), b"\x08\x01")
    with pytest.raises(InvalidProtocolBufferException, match="no JSON form"):
        to_json(message)


def rebuilt(cls, syntax):
    own = cls.getDescriptor()
    proto = own.getFile().toProto().toBuilder().setSyntax(syntax).build()
    file = Descriptors.FileDescriptor.buildFrom(proto, [])
    return file.findMessageTypeByName(own.getName())


@pytest.mark.parametrize("syntax", ["proto2", "proto3"])
@pytest.mark.parametrize(
    ("cls", "text"),
    [
        (Timestamp, '"1970-01-01T00:00:07Z"'),
        (Duration, '"1.500s"'),
        (FieldMask, '"a.b,cD"'),
        (Int32Value, "7"),
        (Struct, '{"a":[null,1.5,"b",true,{}]}'),
        (Any, '{"@type":"a.b/google.protobuf.Duration","value":"1s"}'),
    ],
)
def test_a_built_copy_of_a_well_known_type_has_its_json(cls, text, syntax):
    assert to_json(from_json(rebuilt(cls, syntax), text)) == text


def test_a_proto2_copy_may_hold_bad_utf8():
    mask = DynamicMessage.parseFrom(rebuilt(FieldMask, "proto2"), b"\x0a\x01\xff")
    assert to_json(mask) == '"\ufffd"'
    packed = DynamicMessage.parseFrom(rebuilt(Any, "proto2"), b"\x0a\x01\xff")
    with pytest.raises(InvalidProtocolBufferException, match="Invalid type url"):
        to_json(packed)
    types = TypeRegistry.newBuilder().add(Duration.getDescriptor()).build()
    printer = TextFormat.printer().usingTypeRegistry(types)
    assert printer.printToString(packed) == 'type_url: "\\357\\277\\275"\n'
