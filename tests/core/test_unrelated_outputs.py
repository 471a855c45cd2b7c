"""Values of one output, given to another that has its own runtime and pool."""

import asyncio
import enum
import importlib
import io
import sys

import grpc
import pydantic
import pytest
from protostyle.doors import cli

from tests.core.refused_lines import COPIABLE, NOT_COPIABLE, OF_ONE_STYLE, WELL_KNOWN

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
