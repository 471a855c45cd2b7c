"""Built files and dynamic messages, where upb's pools could show through.

`tests/lines/java/dynamic.txt` has Java's own answers.
"""

import gc
import pickle
import weakref

import pytest

from generated.java._shared.loading import pool, tables
from generated.java.com.example.showcase import Parcel, Waybill
from generated.java.com.google.protobuf import (
    Any,
    DescriptorProtos,
    Descriptors,
    DiscardUnknownFieldsParser,
    DynamicMessage,
    ExtensionRegistry,
    MapEntry,
    TextFormat,
    Timestamp,
    TypeRegistry,
)
from generated.java.com.google.protobuf.util import JsonFormat
from generated.java.java.lang import UnsupportedOperationException

TIMES = Timestamp.getDescriptor().getFile()
BASE = """name: 'base.proto' package: 'p' message_type {
    name: 'M' extension_range { start: 10 end: 20 }
    field { name: 'child' number: 1 type_name: 'M' }
    field { name: 'kids' number: 2 type_name: 'M' label: LABEL_REPEATED }
    field { name: 'size' number: 3 type: TYPE_INT32 } }"""
MORE = """name: 'more.proto' package: 'p'
    extension { name: 'more' number: 10 type: %s extendee: 'M' }"""


def build(text, *dependencies):
    proto = TextFormat.parse(text, DescriptorProtos.FileDescriptorProto)
    return Descriptors.FileDescriptor.buildFrom(proto, dependencies)


def one_field(declaration, *dependencies, name="a"):
    field = f"field {{ name: 'x' number: 1 {declaration} }}"
    text = f"name: '{name}' package: '{name}' message_type {{ name: 'M' {field} }}"
    return build(text, *dependencies).getMessageType(0)


def registry_of(extension):
    registry = ExtensionRegistry.newInstance()
    registry.add(extension)
    return registry


def test_two_versions_of_a_file_live_side_by_side():
    old, new = one_field("type: TYPE_INT32"), one_field("type: TYPE_SINT32")
    texts = [str(DynamicMessage.parseFrom(each, b"\x08\x03")) for each in (old, new)]
    assert texts == ["x: 3\n", "x: -2\n"]
    with pytest.raises(KeyError):
        pool.POOL.FindMessageTypeByName("a.M")


def test_a_built_type_with_a_generated_name_is_another_type():
    text = """name: 'showcase/parcel.proto' package: 'showcase'
        message_type { name: 'Parcel' }"""
    message = DynamicMessage.parseFrom(build(text).getMessageType(0), b"\x0a\x01a")
    assert str(message) == '1: "a"\n'
    assert message != Parcel.parseFrom(b"\x0a\x01a")
    with pytest.raises(ValueError, match="same type"):
        Parcel.newBuilder().mergeFrom(message)
    for value in (message, message.getDescriptorForType()):
        with pytest.raises(TypeError, match="cannot pickle"):
            pickle.dumps(value)


def test_two_versions_of_an_extension_live_side_by_side():
    base = build(BASE)
    for kind, expected in (("TYPE_INT32", 3), ("TYPE_SINT32", -2)) * 2:
        more = build(MORE % kind, base).getExtension(0)
        message = DynamicMessage.parseFrom(
            base.getMessageType(0), b"\x50\x03", registry_of(more)
        )
        assert dict(message.getAllFields()) == {more: expected}
    assert (
        str(DynamicMessage.parseFrom(base.getMessageType(0), b"\x50\x03")) == "10: 3\n"
    )


def test_an_import_may_be_built_again_for_each_file_that_has_it():
    def user(name):
        times = Descriptors.FileDescriptor.buildFrom(TIMES.toProto(), [])
        return one_field("type_name: '.google.protobuf.Timestamp'", times, name=name)

    first, second = user("first"), user("second")
    outer = one_field("type_name: '.second.M'", first.getFile(), second.getFile())
    message = DynamicMessage.parseFrom(outer, b"\x0a\x04\x0a\x02\x08\x07")
    time = message.getField(outer.getField(0)).getField(second.getField(0))
    assert time.getField(second.getField(0).getMessageType().getField(0)) == 7


def test_equal_messages_of_two_pools_have_one_hash():
    outer = one_field("type_name: '.showcase.Parcel'", Parcel.getDescriptor().getFile())
    parcel = Parcel.newBuilder().putFees("a", 1).putFees("b", 2).build()
    builder = DynamicMessage.newBuilder(outer).setField(outer.getField(0), parcel)
    inner = builder.getField(outer.getField(0))
    assert len({parcel, inner, DynamicMessage.newBuilder(parcel).build()}) == 1


def test_child_builders_stay_attached_when_an_extension_comes():
    base = build(BASE)
    child, kids, size = base.getMessageType(0).getFields()
    more = build(MORE % "TYPE_INT32", base).getExtension(0)
    root = DynamicMessage.newBuilder(base.getMessageType(0))
    root.addRepeatedField(kids, root.build())
    kid, before = root.getRepeatedFieldBuilder(kids, 0), root.getField(kids)
    grandchild = root.getFieldBuilder(child).getFieldBuilder(child)
    grandchild.setField(more, 1)
    kid.setField(size, 2)
    assert TextFormat.shortDebugString(root.build()) == (
        "child { child { [p.more]: 1 } } kids { size: 2 }"
    )
    assert [str(each) for each in before] == [""]
    assert root.getRepeatedFieldBuilder(kids, 0) is kid


def test_a_generated_builder_names_the_way_to_a_built_extension():
    text = """extension {
        name: 'x' number: 150 type: TYPE_BOOL extendee: 'showcase.Waybill' }"""
    field = build(text, Waybill.getDescriptor().getFile()).getExtension(0)
    builder = Waybill.newBuilder().setNumber("n")
    with pytest.raises(TypeError, match=r"DynamicMessage\.newBuilder"):
        builder.setField(field, True)
    written = DynamicMessage.newBuilder(builder.build()).setField(field, True).build()
    assert builder.mergeFrom(written).getField(field) is True


FLAG = b"\xb0\x09\x01"  # Field 150 is true.


def built_flag(extendee):
    name = extendee.getDescriptor().getFullName()
    text = f"extension {{ name: 'flag' number: %d type: TYPE_BOOL extendee: '{name}' }}"
    number = 150 if extendee is Waybill else 1500
    return registry_of(
        build(text % number, extendee.getDescriptor().getFile()).getExtension(0)
    )


def test_a_generated_message_prints_the_built_extension_of_its_registry():
    data, registry = b"\x0a\x01n" + FLAG + b"\xf8\x7f\x02", built_flag(Waybill)
    message = Waybill.parseFrom(data, registry)
    text = 'number: "n"\n[flag]: true\n'
    assert TextFormat.printer().printToString(message) == text + "2047: 2\n"
    assert '"[flag]": true' in JsonFormat.printer().print(message)
    discarding = DiscardUnknownFieldsParser.wrap(Waybill.parser())
    known = discarding.parseFrom(data, registry)
    assert (str(known), known.toByteArray()) == (text, b"\x0a\x01n" + FLAG)


def test_a_generated_builder_refuses_to_parse_a_built_extension():
    builder, registry = Waybill.newBuilder(), built_flag(Waybill)
    with pytest.raises(UnsupportedOperationException, match=r"DynamicMessage\.parse"):
        builder.mergeFrom(b"\x0a\x01n" + FLAG, registry)
    assert not builder.hasNumber()
    assert builder.mergeFrom(b"\x0a\x01n", registry).getNumber() == "n"


def test_a_generated_message_refuses_a_built_extension_below_it():
    registry = built_flag(DescriptorProtos.FileOptions)
    options = b"\x42\x03\xe0\x5d\x01"  # Field 1500 of `options` is true.
    with pytest.raises(UnsupportedOperationException, match=r"DynamicMessage\.parse"):
        DescriptorProtos.FileDescriptorProto.parseFrom(options, registry)


def test_an_entry_of_a_built_map_has_the_built_descriptor():
    proto = Parcel.getDescriptor().getFile()
    built = Descriptors.FileDescriptor.buildFrom(
        proto.toProto(), proto.getDependencies()
    )
    fees = (
        built.findMessageTypeByName("Parcel").findFieldByName("fees").getMessageType()
    )
    key, value = (field.getLiteType() for field in fees.getFields())
    entry = MapEntry.newDefaultInstance(fees, key, "a", value, 3)
    assert (entry.getDescriptorForType(), entry.getValue()) == (fees, 3)


def test_a_message_keeps_its_descriptors_alive():
    message = DynamicMessage.parseFrom(one_field("type: TYPE_INT32"), b"\x08\x03")
    gc.collect()
    assert [field.getFullName() for field in message.getAllFields()] == ["a.M.x"]


def use_all_of(base, more):
    descriptor = base.getMessageType(0)
    message = DynamicMessage.parseFrom(
        descriptor, b"\x0a\x02\x50\x03", registry_of(more)
    )
    types = TypeRegistry.newBuilder().add(descriptor).build()
    for each in (message, Any.pack(message)):
        text = JsonFormat.printer().usingTypeRegistry(types).print(each)
        JsonFormat.parser().usingTypeRegistry(types).merge(
            text, each.newBuilderForType()
        )
        TextFormat.printer().usingTypeRegistry(types).printToString(each)
    TextFormat.merge(str(message), message.toBuilder().clear())
    type(message).fromDict(message.toDict())
    return hash(message.toBuilder().setField(more, 1).build())


def test_dropped_files_are_freed_though_they_import_a_generated_one():
    for _ in range(3):
        gc.collect()
    before = len(tables._passing_pools)
    base = build(BASE + " options { java_string_check_utf8: true }", TIMES)
    use_all_of(base, build(MORE % "TYPE_INT32", base).getExtension(0))
    pb_class = weakref.ref(
        type(DynamicMessage.getDefaultInstance(base.getMessageType(0)).toPb2())
    )
    del base
    for _ in range(4):
        gc.collect()
    assert pb_class() is None
    assert len(tables._passing_pools) == before
