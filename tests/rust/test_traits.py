"""prost's `Message` and `Name`, `Debug`, and Python's own protocols."""

import copy
import io
import math
import pickle
import sys

import pytest
from google.protobuf import duration_pb2, timestamp_pb2

from generated.rust import prost
from generated.rust.google.protobuf import Any, Empty, Timestamp
from generated.rust.showcase import Parcel, Priority, Scalars
from generated.rust.showcase.parcel import Item
from generated.rust.tensorflow import AttrValue, DataType
from tests.support import ROOT, run


def test_name():
    assert issubclass(Item, prost.Name)
    assert (Item.NAME, Item.PACKAGE) == ("Item", "showcase")
    assert Item.full_name() == "showcase.Parcel.Item"
    assert Item.type_url() == "/showcase.Parcel.Item"


def test_a_field_and_an_associated_function_share_a_name():
    assert Any.type_url() == "type.googleapis.com/google.protobuf.Any"
    packed = Any(type_url="/a")
    packed.type_url += ".B"
    assert packed.type_url == "/a.B"


def test_length_delimiters():
    buf = bytearray()
    prost.encode_length_delimiter(300, buf)
    assert buf == b"\xac\x02"
    assert prost.length_delimiter_len(300) == 2
    assert prost.decode_length_delimiter(buf) == 300


@pytest.mark.parametrize("buffer", [bytes, bytearray, memoryview, io.BytesIO])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "invalid varint"),
        (b"\x80", "invalid varint"),
        (b"\xff" * 11, "invalid varint"),
        (b"\x03\x10\x01", "buffer underflow"),
        (b"\xff\xff\xff\xff\x7f", "buffer underflow"),
    ],
)
def test_a_bad_length(buffer, data, cause):
    with pytest.raises(prost.DecodeError) as caught:
        Item.decode_length_delimited(buffer(data))
    assert str(caught.value) == f"failed to decode Protobuf message: {cause}"


@pytest.mark.parametrize("wrong", ["text", 3, None, io.StringIO("")])
def test_only_buffers_are_decoded(wrong):
    with pytest.raises(TypeError, match="expected bytes or a binary stream"):
        Item.decode(wrong)


def test_a_failed_merge_keeps_what_it_read():
    parcel = Parcel()
    tags = parcel.tags
    with pytest.raises(prost.DecodeError):
        parcel.merge(b"\x4a\x01a\xff")
    assert tags == parcel.tags == ["a"]


def test_unknown_fields_are_kept_compared_and_shown_last():
    item = Item.decode(b"\x10\x01\x48\x07")
    assert item.encode_to_vec() == b"\x10\x01\x48\x07"
    assert item != Item(quantity=1)
    assert repr(item) == 'Item { name: "", quantity: 1, _unknown_fields: {9: [7]} }'
    item.discard_unknown_fields()
    assert item == Item(quantity=1)


def test_equality():
    assert Scalars(a_double=math.nan) == Scalars(a_double=math.nan)
    assert Scalars(a_double=-0.0) != Scalars()
    assert Item() != Parcel()
    with pytest.raises(TypeError):
        hash(Item())


@pytest.mark.parametrize(
    ("field", "value", "text"),
    [
        ("a_double", 1.0, "1.0"),
        ("a_double", -0.0, "-0.0"),
        ("a_double", 0.0001, "0.0001"),
        ("a_double", 1e-5, "1e-5"),
        ("a_double", 1e15, "1000000000000000.0"),
        ("a_double", 1.5e16, "1.5e16"),
        ("a_double", math.nan, "NaN"),
        ("a_double", -math.inf, "-inf"),
        ("a_float", 0.1, "0.1"),
        ("a_float", 123456789, "123456790.0"),
        ("a_float", 3.4028234e38, "3.4028235e38"),
        ("a_bool", True, "true"),
        ("a_string", "\"\\\n\t\r\0'é日😀", '"\\"\\\\\\n\\t\\r\\0\'é日😀"'),
        ("a_string", "\x01\x7f\xa0\u0301", r'"\u{1}\u{7f}\u{a0}\u{301}"'),
        ("some_bytes", b"\0a\xff", "[0, 97, 255]"),
    ],
)
def test_debug_of_scalars(field, value, text):
    shown = repr(Scalars(**{field: value})).removesuffix(" }") + ","
    assert f" {field}: {text}," in shown


def test_debug_puts_oneofs_last():
    parcel = Parcel(offered=[1, 99], fees={"b": 2, "a": 1}, insured_cents=3)
    assert repr(parcel.set_hold_until(Priority.Express)).endswith(
        'offered: [Standard, 99], items: [], contents: [], fees: {"a": 1, "b": 2}, '
        "priority_by_leg: {}, pockets: {}, sent_at: None, insured_cents: Some(3), "
        "customs: None, destination: Some(HoldUntil(Express)) }"
    )
    assert repr(Empty()) == f"{Empty():#?}" == "Empty"


def test_pretty_debug_opens_every_bracket():
    assert f"{AttrValue().set_type(DataType.DtBool):#?}".split("\n") == [
        "AttrValue {",
        "    value: Some(",
        "        Type(",
        "            DtBool,",
        "        ),",
        "    ),",
        "}",
    ]
    assert f"{Parcel(fees={'a': 1}).fees:#?}" == '{\n    "a": 1,\n}'


def test_debug_reaches_the_deepest_message_that_decodes():
    parcel = Parcel()
    for _ in range(100):
        parcel = Parcel(contents=[parcel])
    assert repr(Parcel.decode(parcel.encode_to_vec())).count("Parcel {") == 101


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
@pytest.mark.parametrize("name", ["", "pen"])
def test_copies_share_nothing(duplicate, name):
    parcel = Parcel(items=[Item(name=name)])
    assert duplicate(parcel.items[0]) == Item(name=name)
    duplicate(parcel).items[0].name = "changed"
    assert parcel.items == [Item(name=name)]


def test_a_pickle_holds_a_public_name_and_opens_in_a_fresh_process():
    data = pickle.dumps(Item(name="pen"))
    assert b"generated.rust.showcase.parcel" in data and b"_protos" not in data
    script = f"import pickle; print(pickle.loads({data!r}))"
    result = run(sys.executable, "-c", script, cwd=ROOT)
    assert result.stdout == 'Item { name: "pen", quantity: 0 }\n'


def test_crossing_to_and_from_pb2():
    theirs = timestamp_pb2.Timestamp(seconds=1, nanos=2)
    assert Timestamp.from_pb2(theirs) == Timestamp(seconds=1, nanos=2)
    assert Timestamp(seconds=1, nanos=2).to_pb2(timestamp_pb2.Timestamp) == theirs
    with pytest.raises(TypeError):
        Timestamp().to_pb2(duration_pb2.Duration)
