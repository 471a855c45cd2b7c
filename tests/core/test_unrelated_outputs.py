"""Values of one output, given to another that has its own runtime and pool.

In each line, `a` holds the names of one output and `b` those of the other.
"""

import asyncio
import enum
import importlib
import io
import sys

import grpc
import pydantic
import pytest
from protostyle.doors import cli

SCHEMA = """
syntax = "proto2";
package shop;
import "google/protobuf/any.proto";
import "google/protobuf/duration.proto";
import "google/protobuf/empty.proto";
import "google/protobuf/field_mask.proto";
import "google/protobuf/struct.proto";
import "google/protobuf/timestamp.proto";
option java_multiple_files = true;

enum Color { RED = 0; BLUE = 1; }
message Item { optional string name = 1; }
message Bill { required int32 cents = 1; }
message Box {
  optional Item item = 1;
  repeated Item items = 2;
  map<string, Item> by_name = 3;
  optional Color color = 4;
  repeated Color colors = 5;
  map<string, Color> color_by_name = 6;
  oneof gift { Item toy = 7; Color ribbon = 8; }
  optional google.protobuf.Timestamp at = 9;
  optional google.protobuf.Duration age = 10;
  optional google.protobuf.Value value = 11;
  optional google.protobuf.Struct struct = 12;
  optional google.protobuf.ListValue list = 13;
  optional google.protobuf.Empty nothing = 14;
  optional google.protobuf.Any any = 15;
  optional google.protobuf.FieldMask mask = 16;
  extensions 100 to 199;
}
extend Box { optional Item extra = 100; repeated Item extras = 101; }
service Shop { rpc Wrap(Item) returns (Box); }
"""
PACKAGES = {
    "java": [
        *("shop", "com.google.protobuf", "com.google.protobuf.util"),
        *("io.grpc", "io.grpc.inprocess"),
    ],
    "rust": ["shop", "google.protobuf"],
    "mine": ["shop"],
}


class Names:
    """The public names of one style of an output, and a few values."""

    def __init__(self, output, style):
        self.package = f"{output.folder.name}.{style}"
        self.style = style

    def __getattr__(self, name):
        for each in PACKAGES[self.style]:
            package = importlib.import_module(f"{self.package}.{each}")
            if name in dir(package):
                return getattr(package, name)
        raise AttributeError(name)

    def new(self, name):
        cls = getattr(self, name)
        return cls.getDefaultInstance() if self.style == "java" else cls()

    @property
    def item(self):
        if self.style == "java":
            return self.Item.newBuilder().setName("pen").build()
        item = self.Item()
        item.name = "pen"
        return item

    @property
    def box(self):
        return self.Box.newBuilder() if self.style == "java" else self.Box()

    @property
    def blue(self):
        return self.Color.Blue if self.style == "rust" else self.Color.BLUE

    @property
    def dynamic(self):
        return self.DynamicMessage.newBuilder(self.Box.getDescriptor())

    @property
    def entry(self):
        return self.box.newBuilderForField(self.field("by_name")).build()

    @property
    def file(self):
        return self.Schema.getDescriptor()

    @property
    def registry(self):
        return self.ExtensionRegistry.newInstance()

    @property
    def types(self):
        return self.TypeRegistry.getEmptyTypeRegistry()

    @property
    def unknown(self):
        return self.UnknownFieldSet.getDefaultInstance()

    def new_entry(self, descriptor, kinds):
        make = self.MapEntry.newDefaultInstance
        return make(descriptor, kinds.STRING, "", kinds.MESSAGE, self.item)

    def field(self, name):
        return self.Box.getDescriptor().findFieldByName(name)


@pytest.fixture(scope="module")
def outputs(generate, tmp_path_factory):
    mine = tmp_path_factory.mktemp("styles") / "mine"
    assert cli.main(["new-style", str(mine)]) == 0
    return [generate(SCHEMA, "java", "rust", mine) for _ in range(2)]


def validate(cls, value):
    return pydantic.TypeAdapter(cls).validate_python(value)


def run(line, a, b):
    exec(line, {"a": a, "b": b, "io": io, "validate": validate})


def lines(**texts):
    return [
        pytest.param(style, line.strip(), id=f"{style}: {line.strip()}")
        for style, text in texts.items()
        for line in text.strip().splitlines()
    ]


# `b` may be of any style. `fromPb2` would make the line work.
COPIABLE = lines(
    java="""
    a.box.setItem(b.item)
    a.box.mergeItem(b.item)
    a.box.addItems(b.item)
    a.box.addItems(0, b.item)
    a.box.addItems(a.item).setItems(0, b.item)
    a.box.addAllItems([a.item, b.item])
    a.box.putByName("k", b.item)
    a.box.putAllByName({"k": b.item})
    a.box.getMutableByName().put("k", b.item)
    a.box.setToy(b.item)
    a.box.setField(a.field("item"), b.item)
    a.box.addRepeatedField(a.field("items"), b.item)
    a.box.setExtension(a.Schema.extra, b.item)
    a.box.addExtension(a.Schema.extras, b.item)
    a.Item.newBuilder(b.item)
    a.Item.newBuilder().mergeFrom(b.item)
    a.Any.pack(b.item)
    a.DynamicMessage.newBuilder(b.item)
    a.JsonFormat.printer().print(b.item)
    a.TextFormat.printer().printToString(b.item)
    a.TextFormat.printer().printFieldToString(a.field("item"), b.item)
    a.DebugFormat.singleLine().toString(b.item)
    a.FieldMaskUtil.trim(a.new("FieldMask"), b.item)
    a.FieldMaskUtil.merge(a.new("FieldMask"), b.item, a.Item.newBuilder())
    validate(a.Item, b.item)
    """,
    rust="""
    a.Box(item=b.item)
    a.box.item = b.item
    a.box.set_item(b.item)
    a.box.set_or_clear_item(b.item)
    a.Box(items=[a.item, b.item])
    a.box.items.push(b.item)
    a.box.items.append(b.item)
    a.box.items.insert(0, b.item)
    a.box.items.extend([b.item])
    a.Box(items=[a.item]).items[0] = b.item
    a.Box(by_name={"k": b.item})
    a.box.by_name["k"] = b.item
    a.box.by_name.insert("k", b.item)
    a.box.by_name.entry("k").or_insert(b.item)
    a.Box.Gift.Toy(b.item)
    a.box.set_toy(b.item)
    a.box[a.EXTRA] = b.item
    a.box[a.EXTRAS].push(b.item)
    a.EXTRA.get_or_default(b.new("Box"))
    a.item.clone_from(b.item)
    a.Any.from_msg(b.item)
    validate(a.Item, b.item)
    """,
)
# `b` may be of any style.
NOT_COPIABLE = lines(
    java="""
    a.box.setItem(b.new("Box"))
    a.box.setColor(b.blue)
    a.box.addColors(b.blue)
    a.box.addAllColors([b.blue])
    a.box.putColorByName("k", b.blue)
    a.box.setRibbon(b.blue)
    a.box.setField(a.field("color"), b.blue)
    a.box.addRepeatedField(a.field("by_name"), b.item)
    a.blue.compareTo(b.blue)
    a.dynamic.setField(a.field("item"), b.item)
    a.dynamic.mergeFrom(b.new("Box"))
    a.Any.pack(a.item).is_(b.Item)
    a.Any.pack(a.item).unpack(b.Item)
    a.Any.pack(a.item).isSameTypeAs(b.item)
    a.Any.pack(a.item).unpackSameTypeAs(b.item)
    a.Internal.getDefaultInstance(b.Item)
    a.TextFormat.parse("", b.Item)
    a.TextFormat.merge("", b.box)
    a.JsonFormat.parser().merge("{}", b.box)
    a.FieldMaskUtil.fromString(b.Item, "name")
    a.FieldMaskUtil.fromFieldNumbers(b.Item, 1)
    a.FieldMaskUtil.isValid(b.Item, "name")
    a.FieldMaskUtil.merge(a.new("FieldMask"), a.new("Box"), b.box)
    a.Item.fromDict(b.item)
    a.Box.fromDict({"item": b.item})
    a.Box.fromDict({"items": [b.item]})
    a.Box.fromDict({"color": b.blue})
    a.item.toPb2(b.Item)
    validate(a.Color, b.blue)
    validate(a.Box, {"item": b.item})
    """,
    rust="""
    a.Box(item=b.new("Box"))
    a.Box(items=b.item)
    a.Box(by_name=b.item)
    a.Box(gift=b.item)
    a.Box(color=b.blue)
    a.box.color = b.blue
    a.box.set_color(b.blue)
    a.Box(colors=[b.blue])
    a.box.colors.push(b.blue)
    a.box.color_by_name["k"] = b.blue
    a.Box.Gift.Ribbon(b.blue)
    a.Color.from_(b.blue)
    a.Value.from_(b.blue)
    a.item.merge(b.item)
    a.Box.from_dict({"item": b.item})
    a.Box.from_dict({"color": b.blue})
    a.item.to_pb2(b.Item)
    validate(a.Color, b.blue)
    """,
    mine="""
    a.box.item = b.item
    a.box.items = [b.item]
    a.box.items = b.item
    a.box.by_name = {"k": b.item}
    a.box.by_name = b.item
    a.box.toy = b.item
    a.box.color = b.blue
    a.box.colors = [b.blue]
    a.box.color_by_name = {"k": b.blue}
    """,
)
# `b` may be of either built-in style.
WELL_KNOWN = lines(
    java="""
    a.box.setAt(b.new("Timestamp"))
    a.Timestamps.toString(b.new("Timestamp"))
    a.Timestamps.isValid(b.new("Timestamp"))
    a.Timestamps.checkValid(b.new("Timestamp"))
    a.Timestamps.compare(a.new("Timestamp"), b.new("Timestamp"))
    a.Timestamps.add(a.new("Timestamp"), b.new("Duration"))
    a.Durations.toMillis(b.new("Duration"))
    a.Durations.isNegative(b.new("Duration"))
    a.Durations.checkPositive(b.new("Duration"))
    a.FieldMaskUtil.toString(b.new("FieldMask"))
    a.FieldMaskUtil.toJsonString(b.new("FieldMask"))
    a.FieldMaskUtil.isValid(a.Item, b.new("FieldMask"))
    a.FieldMaskUtil.union(a.new("FieldMask"), b.new("FieldMask"))
    a.FieldMaskUtil.trim(b.new("FieldMask"), a.item)
    a.Structs.of("k", b.new("Value"))
    a.Values.of(b.new("Struct"))
    a.Values.of([b.new("Value")])
    a.Values.of({"k": b.new("Value")})
    """,
    rust="""
    a.Box(at=b.new("Timestamp"))
    a.Box(age=b.new("Duration"))
    a.Box(value=b.new("Value"))
    a.Box(value={"k": [b.new("Struct")]})
    a.Box(struct=b.new("Struct"))
    a.Box(list=b.new("ListValue"))
    a.Box(nothing=b.new("Empty"))
    a.Timestamp() < b.new("Timestamp")
    a.Timestamp.try_from(b.new("Timestamp"))
    a.Duration.try_from(b.new("Duration"))
    a.Struct.from_(b.new("Struct"))
    a.ListValue.from_(b.new("ListValue"))
    """,
)
# `b` is of the same style.
OF_ONE_STYLE = lines(
    java="""
    a.box.setItem(b.Item.newBuilder())
    a.box.mergeFrom(b.box)
    a.box.mergeFrom(b.dynamic.build())
    a.box.setField(a.field("item"), b.DynamicMessage.newBuilder(b.item).build())
    a.box.setField(a.field("color"), b.blue.getValueDescriptor())
    a.box.addRepeatedField(a.field("by_name"), b.entry)
    a.dynamic.mergeFrom(b.dynamic.build())
    a.dynamic.setField(b.field("item"), a.item)
    a.DynamicMessage.newBuilder(b.Box.getDescriptor())
    a.DynamicMessage.parseFrom(b.Box.getDescriptor(), b"")
    for x in b, a: x.DynamicMessage.parseFrom(b.Box.getDescriptor(), b"")
    a.Color.valueOf(b.blue.getValueDescriptor())
    a.box.getField(b.field("item"))
    a.box.build().getField(b.field("item"))
    a.box.build().hasField(b.field("item"))
    a.box.clearField(b.field("item"))
    a.box.getFieldBuilder(b.field("item"))
    a.box.hasOneof(b.Box.getDescriptor().getOneofs()[0])
    a.field("item").compareTo(b.field("item"))
    a.box.getExtension(b.Schema.extra)
    a.box.build().getExtension(b.Schema.extra)
    a.box.build().hasExtension(b.Schema.extra)
    a.box.setExtension(b.Schema.extra, a.item)
    a.registry.add(b.Schema.extra)
    a.registry.add(b.Schema.extra.getDescriptor(), a.item)
    a.registry.findExtensionByNumber(b.Box.getDescriptor(), 100)
    a.Schema.registerAllExtensions(b.registry)
    a.Box.parseFrom(b"", b.registry)
    a.Box.parseDelimitedFrom(io.BytesIO(bytes(1)), b.registry)
    a.box.mergeFrom(b"", b.registry)
    a.TextFormat.merge("", b.registry, a.box)
    a.TypeRegistry.newBuilder().add(b.Box.getDescriptor())
    a.JsonFormat.printer().usingTypeRegistry(b.types)
    a.JsonFormat.parser().usingTypeRegistry(b.types)
    a.JsonFormat.printer().includingDefaultValueFields({b.field("color")})
    a.TextFormat.printer().usingTypeRegistry(b.types)
    a.TextFormat.Parser.newBuilder().setTypeRegistry(b.types)
    a.TextFormat.printer().printFieldToString(b.field("item"), a.item)
    a.TextFormat.printer().printFieldToString(a.field("color"), b.blue)
    a.TextFormat.printer().printToString(b.unknown)
    a.FieldMaskUtil.fromStringList(b.Item.getDescriptor(), ["name"])
    a.Descriptors.FileDescriptor.buildFrom(b.file.toProto(), [])
    a.Descriptors.FileDescriptor.buildFrom(a.file.toProto(), [b.file])
    a.new_entry(b.entry.getDescriptorForType(), a.WireFormat.FieldType)
    a.new_entry(a.entry.getDescriptorForType(), b.WireFormat.FieldType)
    a.box.setUnknownFields(b.unknown)
    a.UnknownFieldSet.newBuilder().mergeFrom(b.unknown)
    a.UnknownFieldSet.newBuilder().addField(1, b.unknown.getField(1))
    a.DiscardUnknownFieldsParser.wrap(b.Item.parser())
    a.Item.parseFrom(b.CodedInputStream.newInstance(b""))
    a.CodedInputStream.newInstance(bytes(1)).readMessage(b.Item.parser(), b.registry)
    a.ShopGrpc.getWrapMethod().streamRequest(b.item)
    a.ShopGrpc.newBlockingStub(b.InProcessChannelBuilder.forName("shop").build())
    a.InProcessServerBuilder.forName("shop").addService(b.ShopGrpc.ShopImplBase())
    a.Metadata().get(b.Metadata.Key.of("k", b.Metadata.ASCII_STRING_MARSHALLER))
    """,
    rust="""
    a.Box(gift=b.Box.Gift.Toy(b.item))
    a.Box(items=b.Box(items=[b.item]).items)
    a.Box(colors=b.Box(colors=[b.blue]).colors)
    a.Box(by_name=b.Box(by_name={"k": b.item}).by_name)
    a.box.items.append(b.Box(items=[b.item]).items)
    a.box[b.EXTRA]
    a.box[b.EXTRA] = a.item
    b.EXTRA in a.box
    a.Timestamp() > b.Timestamp()
    a.Value.from_(b.NullValue.NullValue)
    a.Value.Kind.NullValue(b.NullValue)
    a.Value.from_(b.Value.Kind.BoolValue(True))
    """,
)


def refusal(line, a, b):
    with pytest.raises((TypeError, ValueError)) as raised:
        run(line, a, b)
    return str(raised.value)


def check_names_both_outputs(text, a, b):
    assert f"from {b.package}, " in text or f"from {a.package}, " in text
    assert a.package in text and b.package in text
    assert "--extern PACKAGE=DIR" in text
    assert ("use the same style" in text) == (a.style != b.style)


def method_of(style):
    return "fromPb2" if style == "java" else "from_pb2"


@pytest.mark.parametrize(("style", "line"), COPIABLE)
def test_a_refused_message_names_both_outputs_and_the_copy(outputs, style, line):
    a = Names(outputs[0], style)
    for b in (Names(outputs[1], each) for each in PACKAGES):
        text = refusal(line, a, b)
        check_names_both_outputs(text, a, b)
        assert method_of(style) in text


@pytest.mark.parametrize(("style", "line"), NOT_COPIABLE)
def test_no_copy_is_advised_where_none_helps(outputs, style, line):
    a = Names(outputs[0], style)
    for b in (Names(outputs[1], each) for each in PACKAGES):
        text = refusal(line, a, b)
        check_names_both_outputs(text, a, b)
        assert "To copy" not in text


@pytest.mark.parametrize(("style", "line"), WELL_KNOWN)
def test_well_known_types_are_refused_alike(outputs, style, line):
    a = Names(outputs[0], style)
    for b in (Names(outputs[1], each) for each in ("java", "rust")):
        text = refusal(line, a, b)
        check_names_both_outputs(text, a, b)
        assert method_of(style) in text


@pytest.mark.parametrize(("style", "line"), OF_ONE_STYLE)
def test_the_library_classes_are_refused_alike(outputs, style, line):
    a, b = (Names(each, style) for each in outputs)
    check_names_both_outputs(refusal(line, a, b), a, b)


@pytest.mark.parametrize(("style", "line"), COPIABLE + NOT_COPIABLE + WELL_KNOWN)
def test_another_style_is_not_a_case_for_extern(outputs, style, line):
    a = Names(outputs[0], style)
    b = Names(outputs[0], "java" if style == "rust" else "rust")
    text = refusal(line, a, b)
    assert f"from {b.package}, which is another style than {a.package}" in text
    assert "--extern" not in text


def test_the_whole_text(outputs):
    a, b = (Names(each, "java") for each in outputs)
    assert refusal('a.box.setAt(b.new("Timestamp"))', a, b) == (
        f"expected Timestamp, got Timestamp from {b.package}, an output that is "
        f"unrelated to {a.package}. To share classes, generate one on the other with "
        "`--extern PACKAGE=DIR`. To copy the message, call "
        "`Timestamp.fromPb2(message)`"
    )


def test_one_folder_under_two_names_is_not_a_case_for_extern(outputs, monkeypatch):
    a = Names(outputs[0], "mine")
    monkeypatch.syspath_prepend(outputs[0].folder)
    try:
        text = refusal("a.box.item = b.Item()", a, importlib.import_module("mine.shop"))
    finally:
        for name in [each for each in sys.modules if each.split(".")[0] == "mine"]:
            del sys.modules[name]
    assert f"Item from mine, which is {a.package} under another name" in text
    assert "--extern" not in text


@pytest.mark.parametrize("style", PACKAGES)
def test_a_mistake_within_one_style_names_no_output(outputs, style):
    a = Names(outputs[0], style)
    line = "a.box.setItem(a.box)" if style == "java" else "a.box.item = a.box"
    assert refusal(line, a, a).endswith(("Box", "Box.Builder"))


def test_an_int_enum_of_the_program_is_still_a_number(outputs):
    shade = enum.IntEnum("Shade", {"DARK": 1}).DARK
    for a in (Names(outputs[0], style) for style in ("rust", "mine")):
        box = a.box
        box.color = shade
        assert box.color is a.blue


@pytest.mark.parametrize("style", PACKAGES)
def test_messages_of_two_outputs_are_unequal(outputs, style):
    ours = Names(outputs[0], style).item
    for theirs in (Names(outputs[1], each).item for each in PACKAGES):
        assert (ours == theirs) is False and (ours != theirs) is True


def copy_into(a, name, message):
    return getattr(getattr(a, name), method_of(a.style))(message)


@pytest.mark.parametrize("style", ["java", "rust"])
@pytest.mark.parametrize("their_style", PACKAGES)
@pytest.mark.parametrize("their_output", [0, 1])
def test_from_pb2_takes_any_message_of_its_name(
    outputs, style, their_style, their_output
):
    a, b = Names(outputs[0], style), Names(outputs[their_output], their_style)
    theirs = b.item
    copy = copy_into(a, "Item", theirs)
    if their_style != "java":
        theirs.name = "ink"
    assert copy == a.item
    with pytest.raises(TypeError, match=r"type shop\.Box, got shop\.Item$"):
        copy_into(a, "Box", theirs)


def test_from_pb2_takes_builders_dynamic_messages_and_extensions(outputs):
    a, b = Names(outputs[0], "rust"), Names(outputs[1], "java")
    builder = b.box.setExtension(b.Schema.extra, b.item)
    builder.getItemBuilder().setName("pen")
    expected = a.Box(item=a.item)
    expected[a.EXTRA] = a.item
    assert a.Box.from_pb2(builder) == expected
    dynamic = b.DynamicMessage.newBuilder(builder.build())
    assert a.Box.from_pb2(dynamic) == a.Box.from_pb2(dynamic.build()) == expected


def test_a_struct_brings_the_defaults_of_its_required_fields(outputs):
    a, b = Names(outputs[0], "java"), Names(outputs[1], "rust")
    assert a.Bill.fromPb2(b.Bill()).toByteArray() == b"\x08\x00"


def test_a_client_refuses_the_request_before_it_calls(outputs):
    a, b = (Names(each, "rust") for each in outputs)
    client = outputs[0].module("rust.shop.shop_client").ShopClient

    async def call():
        async with grpc.aio.insecure_channel(f"unix:{outputs[0].folder}/no") as channel:
            await client.new(channel).wrap(b.item)

    with pytest.raises(TypeError, match=r"Item\.from_pb2") as raised:
        asyncio.run(call())
    check_names_both_outputs(str(raised.value), a, b)
