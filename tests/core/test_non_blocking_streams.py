"""A stream that is not ready is an error, never a lost part or an early end."""

import io
import os

import pytest

from generated.java.com.example import showcase as java
from generated.java.com.google import protobuf
from generated.rust import showcase as rust

LABEL = "x" * 3_000_000
JAVA, RUST = java.Parcel.newBuilder().setLabel(LABEL).build(), rust.Parcel(label=LABEL)


def write_coded(stream):
    coded = protobuf.CodedOutputStream.newInstance(stream)
    JAVA.writeTo(coded)
    coded.flush()


WRITERS = [
    JAVA.writeTo,
    JAVA.writeDelimitedTo,
    JAVA.toByteString().writeTo,
    write_coded,
    RUST.encode,
    RUST.encode_length_delimited,
]


@pytest.fixture
def pipe():
    ends = os.pipe()
    for end in ends:
        os.set_blocking(end, False)
    with io.FileIO(ends[0], "r") as reader, io.FileIO(ends[1], "w") as writer:
        yield reader, writer


@pytest.mark.parametrize("write", WRITERS)
def test_writing_to_a_full_pipe_raises(pipe, write):
    reader, writer = pipe
    with pytest.raises(BlockingIOError, match="blocking stream") as caught:
        write(writer)
    assert caught.value.characters_written == len(reader.read()) > 0


@pytest.mark.parametrize("write", WRITERS)
def test_a_stream_that_takes_a_part_at_a_time_gets_it_all(write):
    class Slow(io.BytesIO):
        def write(self, data):
            return super().write(data[:70_001])

    slow, whole = Slow(), io.BytesIO()
    write(slow)
    write(whole)
    assert slow.getvalue() == whole.getvalue()
    assert whole.getvalue().endswith(LABEL.encode())


@pytest.mark.parametrize("sent", [b"", b"\x0a\x01a"])
@pytest.mark.parametrize(
    "read",
    [
        java.Parcel.parseFrom,
        java.Parcel.parseDelimitedFrom,
        lambda stream: java.Parcel.newBuilder().mergeFrom(stream),
        lambda stream: java.Parcel.parseFrom(
            protobuf.CodedInputStream.newInstance(stream)
        ),
        protobuf.ByteString.readFrom,
        protobuf.UnknownFieldSet.parseFrom,
        rust.Parcel.decode,
        rust.Parcel.decode_length_delimited,
    ],
)
def test_a_pipe_that_is_still_open_has_not_ended(pipe, read, sent):
    reader, writer = pipe
    writer.write(sent)
    with pytest.raises(BlockingIOError, match="blocking stream"):
        read(reader)


def test_a_text_stream_that_does_not_block_is_refused(pipe):
    reader, writer = map(io.TextIOWrapper, pipe)
    with pytest.raises(BlockingIOError, match="blocking stream"):
        protobuf.TextFormat.printer().print(JAVA, writer)
    pipe[1].write(b"grams: 12")
    with pytest.raises(BlockingIOError, match="blocking stream"):
        protobuf.TextFormat.merge(reader, java.Parcel.newBuilder())
