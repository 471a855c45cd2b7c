import io

import pytest

# The type, the field number, the value, and the bytes that Java writes.
FIELDS = [
    ("Int32", 1, -1, "08ffffffffffffffffff01"),
    ("UInt32", 2, 2**32 - 1, "10ffffffff0f"),
    ("SInt32", 3, -2, "1803"),
    ("Fixed32", 4, 2**32 - 1, "25ffffffff"),
    ("SFixed64", 5, -2, "29feffffffffffffff"),
    ("SInt64", 6, -(2**63), "30ffffffffffffffffff01"),
    ("Float", 7, 0.10000000149011612, "3dcdcccc3d"),
    ("Double", 8, -0.0, "410000000000000080"),
    ("Bool", 9, True, "4801"),
    ("String", 10, "é?", "5203c3a93f"),
    ("Enum", 2**29 - 1, -3, "f8ffffff0ffdffffffffffffffff01"),
]


class Trickle(io.BytesIO):
    """Moves one byte a call, and refuses a request that would allocate much."""

    def read(self, size):
        assert 0 < size <= 1 << 20
        return super().read(1)

    def write(self, data):
        return super().write(data[:1])


@pytest.fixture(params=[bytes, Trickle])
def reader(request, protobuf):
    return lambda digits: protobuf.CodedInputStream.newInstance(
        request.param(bytes.fromhex(digits))
    )


@pytest.mark.parametrize(("kind", "number", "value", "encoded"), FIELDS)
def test_writes_counts_and_reads(protobuf, reader, kind, number, value, encoded):
    stream = Trickle()
    output = protobuf.CodedOutputStream.newInstance(stream)
    getattr(output, f"write{kind}")(number, value)
    assert stream.getvalue().hex() == encoded
    assert getattr(output, f"compute{kind}Size")(number, value) == len(encoded) // 2

    source = reader(encoded)
    assert source.readTag() >> 3 == number
    assert getattr(source, f"read{kind}")() == value
    assert source.readTag() == 0


def test_an_unsigned_number_may_be_given_as_java_holds_it(protobuf):
    buffer = bytearray(5)
    output = protobuf.CodedOutputStream.newInstance(buffer)
    with pytest.raises(ValueError, match="does not fit in 32 bits"):
        output.writeUInt32NoTag(2**32)
    output.writeUInt32NoTag(-1)
    output.checkNoSpaceLeft()
    assert buffer.hex() == "ffffffff0f"


def test_a_buffer_never_grows(protobuf):
    buffer = bytearray(4)
    output = protobuf.CodedOutputStream.newInstance(buffer, 1, 2)
    output.writeRawByte(7)
    with pytest.raises(protobuf.CodedOutputStream.OutOfSpaceException):
        output.writeRawBytes(b"ab")
    assert (buffer.hex(), output.spaceLeft()) == ("00070000", 1)


@pytest.mark.parametrize(
    ("encoded", "cause"),
    [
        ("08", "ended unexpectedly"),
        ("0a0361", "ended unexpectedly"),
        ("0affffffff0761", "ended unexpectedly"),
        ("0affffffff0f", "negative size"),
        ("08" + "80" * 11, "malformed varint"),
        ("00", "invalid tag"),
        ("0e", "invalid wire type"),
        ("0c", "end-group tag"),
        ("0b", "end-group tag"),
        ("0b14", "end-group tag"),
        ("0b" * 101, "too many levels"),
    ],
)
def test_bad_input_raises(protobuf, reader, encoded, cause):
    with pytest.raises(protobuf.InvalidProtocolBufferException, match=cause):
        reader(encoded).skipMessage()
    with pytest.raises(protobuf.InvalidProtocolBufferException, match=cause):
        protobuf.UnknownFieldSet.parseFrom(reader(encoded))


def test_a_limit_ends_the_message(library, reader):
    source = reader("0268012a")
    outer = source.pushLimit(source.readRawVarint32())
    assert library.Old.parseFrom(source).getBig() == 1
    assert source.isAtEnd()
    source.popLimit(outer)
    assert (source.readRawByte(), source.getTotalBytesRead()) == (42, 4)


def test_input_that_ends_before_its_limit_raises(library, protobuf, reader):
    source = reader("6801")
    with pytest.raises(protobuf.InvalidProtocolBufferException):
        source.pushLimit(4)
        library.Old.parseFrom(source)


def test_the_size_limit_stops_a_stream(protobuf):
    source = protobuf.CodedInputStream.newInstance(io.BytesIO(b"abcdefg"))
    source.setSizeLimit(2)
    assert source.readRawBytes(2) == b"ab"
    source.resetSizeCounter()
    with pytest.raises(protobuf.InvalidProtocolBufferException, match="too large"):
        source.readRawBytes(3)


def test_reads_the_rest_of_a_varint_from_a_stream(protobuf):
    stream = io.BytesIO(b"\x02rest")
    assert protobuf.CodedInputStream.readRawVarint32(0xAC, stream) == 300
    assert stream.read() == b"rest"


def test_messages_and_groups(library, protobuf, reader):
    message = library.Old.newBuilder().setBig(1).build()
    stream = io.BytesIO()
    output = protobuf.CodedOutputStream.newInstance(stream)
    output.writeMessage(1, message)
    output.writeGroup(2, message)
    assert stream.getvalue().hex() == "0a026801" "13680114"

    registry = protobuf.ExtensionRegistry.getEmptyRegistry()
    source, builder = reader(stream.getvalue().hex()), library.Old.newBuilder()
    source.readTag()
    assert source.readMessage(library.Old.parser(), registry) == message
    source.readGroup(source.readTag() >> 3, builder, registry)
    assert builder.build() == message and source.isAtEnd()


def test_deterministic_bytes_nest_deeper_than_pythons_stack(library, protobuf):
    top = builder = library.Need.newBuilder()
    for _ in range(1500):
        builder = builder.getNextBuilder()
    message = top.buildPartial()
    written = bytearray(message.getSerializedSize())
    output = protobuf.CodedOutputStream.newInstance(written)
    output.useDeterministicSerialization()
    output.writeGroupNoTag(message)
    assert written == message.toByteArray()
