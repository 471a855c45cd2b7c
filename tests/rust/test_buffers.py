"""A `bytearray` is prost's `&mut BytesMut` for the length-delimited readers."""

import os
import time

import pytest

from generated.rust.prost import DecodeError, decode_length_delimiter
from generated.rust.showcase.parcel import Item

ONE, TWO = b"\x02\x10\x01", b"\x03\x0a\x01a"


def test_each_read_takes_its_bytes_off_the_front():
    buf = bytearray(ONE + TWO + b"\xac\x02rest")
    item = Item.decode_length_delimited(buf)
    assert item == Item(quantity=1)
    item.merge_length_delimited(buf)
    assert item == Item(name="a", quantity=1)
    assert (decode_length_delimiter(buf), buf) == (300, b"rest")


@pytest.mark.parametrize("data", [b"\x80", b"\xff" * 11, TWO[:-1], b"\x01\xff" + ONE])
def test_a_failed_read_takes_nothing(data):
    buf = bytearray(data)
    for read in (Item.decode_length_delimited, Item().merge_length_delimited):
        with pytest.raises(DecodeError):
            read(buf)
        assert buf == data


def test_a_read_can_be_tried_again_while_its_error_is_held():
    buf = bytearray(b"\x81")
    with pytest.raises(DecodeError) as no_length:
        decode_length_delimiter(buf)
    buf += b"\x01\x0a\x7f"
    with pytest.raises(DecodeError) as no_body:
        Item.decode_length_delimited(buf)
    buf += b"a" * 127
    assert (Item.decode_length_delimited(buf).name, buf) == ("a" * 127, b"")
    assert no_length.match("invalid varint") and no_body.match("buffer underflow")


def test_other_reads_leave_the_buffer_as_it_is():
    buf = bytearray(ONE[1:])
    Item.decode(buf).merge(buf)
    assert buf == ONE[1:]
    buf = bytearray(ONE)
    Item.decode_length_delimited(memoryview(buf))
    assert buf == ONE


def test_a_read_takes_no_longer_from_a_long_buffer():
    def seconds(size):
        buf = bytearray(ONE * 500) + bytes(size)
        start = time.process_time()
        for _ in range(500):
            Item.decode_length_delimited(buf)
        return time.process_time() - start

    # Moving 20 MB for each read would take hundreds of times as long.
    assert seconds(20_000_000) < 20 * seconds(0) + 0.02


@pytest.mark.parametrize("arrived", [b"", ONE[1:]])
def test_a_stream_that_would_block_has_not_ended(arrived):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    with open(reading, "rb", 0) as source, open(writing, "wb", 0) as sink:
        sink.write(arrived)
        with pytest.raises(BlockingIOError, match="blocking stream"):
            Item.decode(source)
