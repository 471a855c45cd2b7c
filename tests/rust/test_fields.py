"""Fields that hold one value."""

import pytest

from generated.rust.showcase import Parcel, Priority, Scalars, Waybill, waybill
from generated.rust.showcase.geo import Address

SCALARS = [
    ("a_double", 0.0, 1.5, "09000000000000f83f"),
    ("a_float", 0.0, 1.5, "150000c03f"),
    ("an_int32", 0, -1, "18ffffffffffffffffff01"),
    ("an_int64", 0, 2**35, "20808080808001"),
    ("a_uint32", 0, 2**32 - 1, "28ffffffff0f"),
    ("a_uint64", 0, 2**64 - 1, "30ffffffffffffffffff01"),
    ("a_sint32", 0, -1, "3801"),
    ("a_sint64", 0, -2, "4003"),
    ("a_fixed32", 0, 1, "4d01000000"),
    ("a_fixed64", 0, 1, "510100000000000000"),
    ("an_sfixed32", 0, -1, "5dffffffff"),
    ("an_sfixed64", 0, -1, "61ffffffffffffffff"),
    ("a_bool", False, True, "6801"),
    ("a_string", "", "é", "7202c3a9"),
    ("some_bytes", b"", b"\xff", "7a01ff"),
]


@pytest.mark.parametrize(("name", "default", "value", "wire"), SCALARS)
def test_scalars(name, default, value, wire):
    assigned = Scalars()
    assert repr(getattr(assigned, name)) == repr(default)
    setattr(assigned, name, value)
    chained = getattr(Scalars.new(), f"set_{name}")(value)
    for message in (assigned, chained, Scalars(**{name: value})):
        assert message.encode_to_vec().hex() == wire
    assert getattr(Scalars.decode(bytes.fromhex(wire)), name) == value


def test_bytes_take_any_buffer_but_not_a_size():
    assert Scalars(some_bytes=bytearray(b"a")).some_bytes == b"a"
    assert Scalars(some_bytes=memoryview(b"a")).some_bytes == b"a"
    with pytest.raises(TypeError):
        Scalars(some_bytes=3)


def test_a_typo_in_a_field_name_raises():
    with pytest.raises(AttributeError):
        Parcel().lable = "x"
    with pytest.raises(TypeError):
        Parcel(lable="x")


@pytest.mark.parametrize("name", ["label", "priority", "tags", "items", "fees"])
def test_none_is_only_for_an_option(name):
    with pytest.raises(TypeError):
        Parcel(**{name: None})


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("grams", 0),
        ("note", ""),
        ("upgrade", Priority.Unspecified),
        ("sender", Address()),
        ("insured_cents", 0),
    ],
)
def test_an_option_tells_a_default_value_from_none(name, value):
    parcel = Parcel()
    assert getattr(parcel, name) is None
    assert getattr(parcel, f"set_{name}")(value) is parcel
    assert getattr(Parcel.decode(parcel.encode_to_vec()), name) == value
    assert parcel == Parcel(**{name: value}) != Parcel()

    set_or_clear = getattr(parcel, f"set_or_clear_{name}")
    assert set_or_clear(None) == Parcel()
    assert getattr(set_or_clear(value), name) == value
    with pytest.raises(TypeError):
        getattr(parcel, f"set_{name}")(None)
    setattr(parcel, name, None)
    assert parcel == Parcel()


def test_or_default_gives_the_declared_default():
    bill = Waybill()
    assert (bill.copies, bill.currency, bill.payer) == (None, None, None)
    assert (bill.copies_or_default(), bill.currency_or_default()) == (3, "EUR")
    assert bill.payer_or_default() is waybill.Payer.Receiver
    assert bill.set_copies(0).copies_or_default() == 0
    assert Parcel(upgrade=99).upgrade_or_default() is Priority.Unspecified


def test_a_wrapper_is_a_bare_scalar_wherever_it_is(generate):
    schema = """
        syntax = "proto3";
        import "google/protobuf/wrappers.proto";
        import "google/protobuf/empty.proto";
        message M {
          repeated google.protobuf.BytesValue list = 1;
          map<int32, google.protobuf.FloatValue> map = 2;
          google.protobuf.Empty unit = 3;
          oneof o { google.protobuf.BoolValue flag = 4; }
        }"""
    cls = generate(schema, "rust").module("rust").M
    message = cls(list=[b"a"], map={1: 0.1}, unit=()).set_flag(False)
    assert (message.list, message.flag()) == ([b"a"], False)
    assert repr(message) == (
        "M { list: [[97]], map: {1: 0.1}, unit: Some(()), o: Some(Flag(false)) }"
    )
    assert Parcel(insured_cents=5).encode_to_vec().hex() == "ba01020805"


def test_a_group_is_a_nested_message():
    bill = Waybill(number="1", receipt=waybill.Receipt(signed_by="A"))
    assert bill.encode_to_vec().hex() == "0a0131" + "33" + "3a0141" + "34"
    assert Waybill.decode(bill.encode_to_vec()).receipt.signed_by == "A"


def test_bad_utf8_in_proto2_still_reads_as_text():
    bill = Waybill.decode(b"\x0a\x01\xff\x1a\x01\xff")
    assert bill.number == bill.currency == bill.currency_or_default() == "\ufffd"


@pytest.fixture(scope="module")
def required(generate):
    schema = """
        syntax = "proto2";
        message Leaf { required int32 n = 1 [default = 7]; }
        message Tree {
          required Leaf leaf = 1;
          repeated Leaf list = 2;
          map<int32, Leaf> map = 3;
        }
        message Endless { required Endless next = 1; }"""
    return generate(schema, "rust").module("rust")


def test_a_required_field_is_never_absent(required):
    tree = required.Tree.decode(b"")
    assert repr(tree) == "Tree { leaf: Leaf { n: 7 }, list: [], map: {} }"
    assert tree == required.Tree(leaf=required.Leaf(n=7))
    tree.leaf.n = 8
    assert tree.leaf.n == 8 and tree != required.Tree()


def test_required_fields_are_always_encoded(required):
    tree = required.Tree(list=[required.Leaf()], map={1: required.Leaf()})
    assert tree.encode_to_vec().hex() == "0a020807" + "12020807" + "1a06080112020807"
    assert tree.encoded_len() == 16


def test_a_type_that_requires_itself_has_an_end(required):
    assert repr(required.Endless()) == "Endless { next: Endless { .. } }"
    assert required.Endless().encode_to_vec() == b""
