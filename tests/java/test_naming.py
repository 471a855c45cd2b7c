"""protoc's names, and what happens where javac would refuse them."""

import pytest
from protostyle.styles.java import casing, inherited, library

from generated.java import _runtime
from generated.java.com.example.showcase import Priority, Waybill
from tests.support import check_quality

SCHEMA = """
syntax = "proto2";
package names;
option java_multiple_files = true;

message Clashes {
  optional int32 class = 1;
  repeated int32 item = 15;
  optional int32 item_count = 16;
  optional string s = 2;
  optional int32 s_bytes = 3;
  optional int32 descriptor = 4;
  repeated int32 row = 5;
  repeated int32 row_count = 6;
  oneof kind_of { int32 optB = 7; }
  message Builder {}
  message Type {}
  optional .names.Type type = 8;
}
message Type {}
message super {}
message build {}
message buildPartial { optional build b = 1; }
message Overloads {
  optional string field = 1;
  optional string extension = 2;
  optional Type from = 3;
  extensions 10 to 20;
}
extend Overloads { optional int32 for = 10; }
enum Words { None = 0; mro = 1; _x_ = 2; }
"""


@pytest.fixture(scope="module")
def output(generate):
    return generate({"foo-bar_2x.v1.proto": SCHEMA}, "java")


@pytest.fixture
def names(output):
    return output.module("java.names")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("foo2bar", "Foo2Bar"),
        ("foo_2_baz", "Foo2Baz"),
        ("_lead", "Lead"),
        ("dbl__us", "DblUs"),
        ("camelCase", "CamelCase"),
        ("HTTP_url", "HTTPUrl"),
        ("_1st", "1St"),
    ],
)
def test_pascal_case(name, expected):
    assert casing.pascal(name) == expected


def test_javas_own_renames(names):
    builder = names.Clashes.newBuilder().setClass_(1).addItem15(2).setItemCount16(3)
    assert builder.build().toByteArray() == b"\x08\x01\x78\x02\x80\x01\x03"
    assert builder.getKindOfCase().name() == "KINDOF_NOT_SET"
    assert builder.setOptB(1).getKindOfCase().name() == "OPTB"
    assert names.FooBar2XV1.for_.getNumber() == names.FooBar2XV1.FOR_FIELD_NUMBER == 10


def test_where_javac_would_refuse(names):
    builder = names.Clashes.newBuilder().setS("a").setSBytes3(1).setDescriptor_(2)
    assert builder.build().toByteArray() == b"\x12\x01a\x18\x01\x20\x02"
    assert names.Clashes.Builder_.getDescriptor().getName() == "Builder"
    assert [each.name() for each in names.Words] == ["None", "mro", "_x_"]
    assert list(names.Words) == [names.Words.None_, names.Words.mro_, names.Words._x__]


def test_two_fields_overload_one_name(names):
    clashes = names.Clashes.newBuilder().addRow(1).addRowCount(7).build()
    assert (clashes.getRowCount(), clashes.getRowCount(0)) == (1, 7)


def test_a_field_does_not_hide_an_inherited_method(names):
    field = names.Overloads.getDescriptor().findFieldByName("extension")
    builder = names.Overloads.newBuilder().setField("a").setField(field, "b")
    builder.setExtension(names.FooBar2XV1.for_, 5)
    assert (builder.getField(), builder.getField(field)) == ("a", "b")
    assert builder.getExtension() == "b"
    assert builder.getExtension(names.FooBar2XV1.for_) == 5
    builder.mergeFrom(names.Type.getDefaultInstance()).mergeFrom(b"\x0a\x01c")
    assert (builder.hasFrom(), builder.getField()) == (True, "c")


def test_the_type_checkers_accept_it(output):
    check_quality(output.folder)


def test_the_generator_knows_every_inherited_name():
    def members(cls):
        return {name for name in dir(cls) if not name.startswith("__")}

    own = members(Waybill) - members(_runtime.ExtendableMessage)
    names = members(_runtime.ExtendableMessage) | {n for n in own if n[0] == "_"}
    names |= {n for n in members(_runtime.ExtendableBuilder) if n[0] != "_"}
    assert names | {"mro", "newBuilder"} == {
        *library.MESSAGE_MEMBERS,
        *library.BUILDER_METHODS,
        *inherited.IN_EXTENDABLE_MESSAGES,
        *inherited.MERGES,
    }
    of_enums = {name for cls in Priority.__mro__[1:3] for name in vars(cls)}
    assert {n for n in of_enums if not n.endswith("_")} <= library.ENUM_MEMBERS
