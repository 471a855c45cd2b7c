"""Finding why bytes were refused, where no line of Java or Rust can show it."""

import importlib
import io
import pickle
import tracemalloc

import pytest
from google.protobuf import descriptor_pb2, descriptor_pool

from generated.java._shared.upb.wire import encode_delimited_field
from generated.java.com.example import showcase as java
from generated.java.com.google.protobuf import (
    CodedInputStream,
    InvalidProtocolBufferException,
)
from generated.rust import showcase as rust
from generated.rust.prost import DecodeError
from tests.support import ROOT

DOORS = [
    (java.Parcel.parseFrom, InvalidProtocolBufferException),
    (rust.Parcel.decode, DecodeError),
]


def nested(data, levels):
    for _ in range(levels):
        data = encode_delimited_field(4, data)
    return data


def refusal(parse, kind, source):
    with pytest.raises(kind) as caught:
        parse(source)
    return caught.value


@pytest.mark.parametrize(("parse", "kind"), DOORS)
def test_the_fault_is_found_at_the_deepest_level_and_not_below(parse, kind):
    assert "invalid tag" in str(refusal(parse, kind, nested(b"\0", 100)))
    assert "recursion" in str(refusal(parse, kind, nested(b"\0", 101)))


@pytest.mark.parametrize(("parse", "kind"), DOORS)
def test_no_level_keeps_a_copy_of_the_input(parse, kind):
    refusal(parse, kind, b"\0")
    data = nested(encode_delimited_field(10, bytes(1_000_000)) + b"\0", 99)
    tracemalloc.start()
    try:
        refusal(parse, kind, data)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 4 * len(data)


@pytest.mark.parametrize(("parse", "kind"), DOORS)
@pytest.mark.parametrize("buffer", [bytes, bytearray, memoryview, io.BytesIO])
def test_a_tag_that_only_upb_finds_too_long(parse, kind, buffer):
    padded_tag = b"\x90\x80\x80\x80\x80\x00"
    assert "varint" in str(refusal(parse, kind, buffer(padded_tag + b"\x01")))


def test_a_recursion_limit_above_that_of_upb_is_not_advised():
    source = CodedInputStream.newInstance(nested(b"", 101))
    source.setRecursionLimit(200)
    assert "cannot raise" in str(refusal(*DOORS[0], source))


def test_an_error_pickles_with_its_unfinished_message():
    error = pickle.loads(pickle.dumps(refusal(*DOORS[0], b"\x0a\x01a\0")))
    assert "invalid tag" in error.getMessage()
    assert error.getUnfinishedMessage().getLabel() == "a"


def test_a_bytearray_can_grow_while_its_error_is_kept():
    buffer = bytearray(b"\x02\x0a\x01a")
    error = refusal(rust.Parcel.decode_length_delimited, DecodeError, buffer)
    buffer += b"more"
    assert buffer == b"\x02\x0a\x01amore" and "length exceeded" in str(error)


def test_rust_names_an_extension():
    error = refusal(rust.Waybill.decode, DecodeError, b"\xa2\x06\x05a")
    assert str(error).endswith(": Waybill.[showcase.route]: buffer underflow")


def test_a_type_of_another_pool_is_walked_by_its_own_fields():
    """It has the name of one of ours, whose field 1 is a string and 2 an enum."""
    file = descriptor_pb2.FileDescriptorProto(name="a", package="showcase")
    message = file.message_type.add(name="Parcel")
    message.extension_range.add(start=2, end=3)
    message.field.add(name="text", number=1, label=1, type="TYPE_STRING")
    file.extension.add(
        name="inner", number=2, label=1, extendee="Parcel", type_name="Parcel"
    )
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    refusals = importlib.import_module("generated.java._runtime.message.refusals")
    data = b"\x0a\x01\xff\x12\x01\x0e"
    walker = refusals._Walker(data, 100, is_stream=False)
    words = walker.find(pool.FindMessageTypeByName("showcase.Parcel"), len(data))
    assert words == "Protocol message tag had invalid wire type."
    assert walker.levels[0].field.name == "inner"


def test_a_fault_in_an_item_of_a_message_set(generate):
    output = generate(ROOT / "tests" / "lines" / "schemas" / "ledger", "java")
    kind = output.module("java.com.google.protobuf").InvalidProtocolBufferException
    item = b"\x0b\x10\x64\x1a\x01\x0e\x0c"
    error = refusal(output.module("java.ledger").Bag.parseFrom, kind, item)
    assert error.getMessage() == "Protocol message tag had invalid wire type."
