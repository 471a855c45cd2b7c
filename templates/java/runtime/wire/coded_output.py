"""CodedOutputStream, which writes the wire format one value at a time."""

from __future__ import annotations

import struct
from typing import Any, Final, Protocol, overload, runtime_checkable

from ..._shared.upb.wire import Writable, write_all
from ..lang.arguments import Bytes, wrong_type
from ..lang.byte_arrays import encode_utf8, signed, view_of
from ..lang.exceptions import (
    IllegalArgumentException,
    IllegalStateException,
    IOException,
    UnsupportedOperationException,
)
from . import encoding as values
from .encoding import Serializable
from .wire_format import (
    END_GROUP,
    FIXED32,
    FIXED64,
    LENGTH_DELIMITED,
    START_GROUP,
    VARINT,
)


@runtime_checkable
class _Deterministic(Protocol):
    """A message, whose usual bytes may not be Java's."""

    def _deterministic_bytes(self) -> bytes: ...


class CodedOutputStream:
    """Encodes and writes fields, to a stream or to a buffer of fixed size.

    An integer may be given as its true value or as Java's signed view of it.
    """

    DEFAULT_BUFFER_SIZE: Final = 4096
    LITTLE_ENDIAN_32_SIZE: Final = 4

    class OutOfSpaceException(IOException):
        """The buffer is too small for what is written to it."""

    def __init__(self, target: Writable | memoryview) -> None:
        self._target = target
        self._written = 0
        self._is_deterministic = False

    @overload
    @staticmethod
    def newInstance(
        target: Writable | bytearray | memoryview, bufferSize: int = ..., /
    ) -> CodedOutputStream: ...
    @overload
    @staticmethod
    def newInstance(
        target: bytearray | memoryview, offset: int, length: int, /
    ) -> CodedOutputStream: ...
    @staticmethod
    def newInstance(target: Any, /, *rest: int) -> CodedOutputStream:
        """Writes to a binary stream, or over a bytearray or a range of one."""
        if hasattr(target, "write"):
            if rest and rest[0] < 0:
                raise IllegalArgumentException("bufferSize must be >= 0")
            return CodedOutputStream(target)
        if not isinstance(target, Bytes):
            raise wrong_type(target, "a bytearray or a binary stream")
        try:
            view = view_of(target, *rest) if len(rest) > 1 else view_of(target)
        except IndexError as error:
            raise IllegalArgumentException(f"Array range is invalid. {error}") from None
        if view.readonly:
            raise IllegalArgumentException("The buffer is read-only; use a bytearray")
        return CodedOutputStream(view)

    def useDeterministicSerialization(self) -> None:
        """Writes each message that follows with exactly the bytes that Java gives."""
        self._is_deterministic = True

    def flush(self) -> None:
        """Has no effect: every write is handed on at once."""

    def getTotalBytesWritten(self) -> int:
        return self._written

    def spaceLeft(self) -> int:
        """Returns how many more bytes fit in the buffer."""
        if not isinstance(self._target, memoryview):
            raise UnsupportedOperationException(
                "spaceLeft() can only be called on CodedOutputStreams that are"
                " writing to a flat array or ByteBuffer."
            )
        return len(self._target) - self._written

    def checkNoSpaceLeft(self) -> None:
        if self.spaceLeft():
            raise IllegalStateException("Did not write as much data as expected.")

    def writeRawByte(self, value: int) -> None:
        self._write(bytes([value & 0xFF]))

    def writeRawBytes(
        self, value: Bytes, offset: int = 0, length: int | None = None, /
    ) -> None:
        """Writes bytes, or a range of them, with no tag and no length."""
        self._write(bytes(view_of(value, offset, length)))

    def write(
        self, value: Bytes | int, offset: int = 0, length: int | None = None, /
    ) -> None:
        if isinstance(value, int):
            self.writeRawByte(value)
        else:
            self.writeRawBytes(value, offset, length)

    def writeTag(self, fieldNumber: int, wireType: int) -> None:
        self._write(values.tag(fieldNumber, wireType))

    def writeInt32(self, fieldNumber: int, value: int) -> None:
        self._field(fieldNumber, VARINT, values.int32(value))

    def writeInt32NoTag(self, value: int) -> None:
        self._write(values.int32(value))

    def writeUInt32(self, fieldNumber: int, value: int) -> None:
        self._field(fieldNumber, VARINT, values.varint(value, 32))

    def writeUInt32NoTag(self, value: int) -> None:
        self._write(values.varint(value, 32))

    def writeSInt32(self, fieldNumber: int, value: int) -> None:
        self._field(fieldNumber, VARINT, values.varint(values.zigzag(value, 32), 32))

    def writeSInt32NoTag(self, value: int) -> None:
        self._write(values.varint(values.zigzag(value, 32), 32))

    def writeFixed32(self, fieldNumber: int, value: int) -> None:
        self._field(fieldNumber, FIXED32, values.fixed(value, 32))

    def writeFixed32NoTag(self, value: int) -> None:
        self._write(values.fixed(value, 32))

    def writeInt64(self, fieldNumber: int, value: int) -> None:
        self._field(fieldNumber, VARINT, values.varint(value, 64))

    def writeInt64NoTag(self, value: int) -> None:
        self._write(values.varint(value, 64))

    def writeSInt64(self, fieldNumber: int, value: int) -> None:
        self._field(fieldNumber, VARINT, values.varint(values.zigzag(value, 64), 64))

    def writeSInt64NoTag(self, value: int) -> None:
        self._write(values.varint(values.zigzag(value, 64), 64))

    def writeFixed64(self, fieldNumber: int, value: int) -> None:
        self._field(fieldNumber, FIXED64, values.fixed(value, 64))

    def writeFixed64NoTag(self, value: int) -> None:
        self._write(values.fixed(value, 64))

    def writeFloat(self, fieldNumber: int, value: float) -> None:
        self._field(fieldNumber, FIXED32, values.float32(value))

    def writeFloatNoTag(self, value: float) -> None:
        self._write(values.float32(value))

    def writeDouble(self, fieldNumber: int, value: float) -> None:
        self._field(fieldNumber, FIXED64, struct.pack("<d", value))

    def writeDoubleNoTag(self, value: float) -> None:
        self._write(struct.pack("<d", value))

    def writeBool(self, fieldNumber: int, value: bool) -> None:
        self._field(fieldNumber, VARINT, b"\x01" if value else b"\x00")

    def writeBoolNoTag(self, value: bool) -> None:
        self._write(b"\x01" if value else b"\x00")

    def writeString(self, fieldNumber: int, value: str) -> None:
        self._field(fieldNumber, LENGTH_DELIMITED, values.delimited(encode_utf8(value)))

    def writeStringNoTag(self, value: str) -> None:
        self._write(values.delimited(encode_utf8(value)))

    def writeBytes(self, fieldNumber: int, value: Bytes) -> None:
        self._field(fieldNumber, LENGTH_DELIMITED, values.delimited(view_of(value)))

    def writeBytesNoTag(self, value: Bytes) -> None:
        self._write(values.delimited(view_of(value)))

    def writeMessage(self, fieldNumber: int, value: Serializable) -> None:
        self._field(
            fieldNumber, LENGTH_DELIMITED, values.delimited(self._serialized(value))
        )

    def writeMessageNoTag(self, value: Serializable) -> None:
        self._write(values.delimited(self._serialized(value)))

    def writeByteArray(
        self, fieldNumber: int, value: Bytes, offset: int = 0, length: int | None = None
    ) -> None:
        self.writeBytes(fieldNumber, view_of(value, offset, length))

    def writeGroup(self, fieldNumber: int, value: Serializable) -> None:
        end = values.tag(fieldNumber, END_GROUP)
        self._field(fieldNumber, START_GROUP, self._serialized(value) + end)

    def writeGroupNoTag(self, value: Serializable) -> None:
        self._write(self._serialized(value))

    def writeMessageSetExtension(self, fieldNumber: int, value: Serializable) -> None:
        self._write(values.message_set_item(fieldNumber, self._serialized(value)))

    def writeRawMessageSetExtension(self, fieldNumber: int, value: Bytes) -> None:
        self._write(values.message_set_item(fieldNumber, view_of(value)))

    # Types that are encoded alike.
    writeEnum = writeInt32
    writeEnumNoTag = writeInt32NoTag
    writeUInt64 = writeInt64
    writeUInt64NoTag = writeInt64NoTag
    writeSFixed32 = writeFixed32
    writeSFixed32NoTag = writeFixed32NoTag
    writeSFixed64 = writeFixed64
    writeSFixed64NoTag = writeFixed64NoTag
    writeByteArrayNoTag = writeBytesNoTag
    writeByteBuffer = writeBytes
    writeLazy = writeRawBytes
    writeRawVarint32 = writeUInt32NoTag
    writeRawVarint64 = writeInt64NoTag
    writeRawLittleEndian32 = writeFixed32NoTag
    writeRawLittleEndian64 = writeFixed64NoTag

    # `computeXSize` counts a field with its tag, and `computeXSizeNoTag` without.

    @staticmethod
    def encodeZigZag32(n: int) -> int:
        return signed(values.zigzag(n, 32), 32)

    @staticmethod
    def encodeZigZag64(n: int) -> int:
        return signed(values.zigzag(n, 64), 64)

    @staticmethod
    def computeTagSize(fieldNumber: int) -> int:
        return _tag_size(fieldNumber)

    @staticmethod
    def computeInt32Size(fieldNumber: int, value: int) -> int:
        return _tag_size(fieldNumber) + CodedOutputStream.computeInt32SizeNoTag(value)

    @staticmethod
    def computeInt32SizeNoTag(value: int) -> int:
        return len(values.int32(value))

    @staticmethod
    def computeUInt32Size(fieldNumber: int, value: int) -> int:
        return _tag_size(fieldNumber) + CodedOutputStream.computeUInt32SizeNoTag(value)

    @staticmethod
    def computeUInt32SizeNoTag(value: int) -> int:
        return len(values.varint(value, 32))

    @staticmethod
    def computeSInt32Size(fieldNumber: int, value: int) -> int:
        return _tag_size(fieldNumber) + CodedOutputStream.computeSInt32SizeNoTag(value)

    @staticmethod
    def computeSInt32SizeNoTag(value: int) -> int:
        return len(values.varint(values.zigzag(value, 32), 32))

    @staticmethod
    def computeFixed32Size(fieldNumber: int, value: int) -> int:
        return _tag_size(fieldNumber) + 4

    @staticmethod
    def computeFixed32SizeNoTag(value: int) -> int:
        return 4

    @staticmethod
    def computeInt64Size(fieldNumber: int, value: int) -> int:
        return _tag_size(fieldNumber) + CodedOutputStream.computeInt64SizeNoTag(value)

    @staticmethod
    def computeInt64SizeNoTag(value: int) -> int:
        return len(values.varint(value, 64))

    @staticmethod
    def computeSInt64Size(fieldNumber: int, value: int) -> int:
        return _tag_size(fieldNumber) + CodedOutputStream.computeSInt64SizeNoTag(value)

    @staticmethod
    def computeSInt64SizeNoTag(value: int) -> int:
        return len(values.varint(values.zigzag(value, 64), 64))

    @staticmethod
    def computeFixed64Size(fieldNumber: int, value: int) -> int:
        return _tag_size(fieldNumber) + 8

    @staticmethod
    def computeFixed64SizeNoTag(value: int) -> int:
        return 8

    @staticmethod
    def computeFloatSize(fieldNumber: int, value: float) -> int:
        return _tag_size(fieldNumber) + 4

    @staticmethod
    def computeFloatSizeNoTag(value: float) -> int:
        return 4

    @staticmethod
    def computeDoubleSize(fieldNumber: int, value: float) -> int:
        return _tag_size(fieldNumber) + 8

    @staticmethod
    def computeDoubleSizeNoTag(value: float) -> int:
        return 8

    @staticmethod
    def computeBoolSize(fieldNumber: int, value: bool) -> int:
        return _tag_size(fieldNumber) + 1

    @staticmethod
    def computeBoolSizeNoTag(value: bool) -> int:
        return 1

    @staticmethod
    def computeStringSize(fieldNumber: int, value: str) -> int:
        return _tag_size(fieldNumber) + CodedOutputStream.computeStringSizeNoTag(value)

    @staticmethod
    def computeStringSizeNoTag(value: str) -> int:
        return len(values.delimited(encode_utf8(value)))

    @staticmethod
    def computeBytesSize(fieldNumber: int, value: Bytes) -> int:
        return _tag_size(fieldNumber) + CodedOutputStream.computeBytesSizeNoTag(value)

    @staticmethod
    def computeBytesSizeNoTag(value: Bytes) -> int:
        return len(values.delimited(view_of(value)))

    @staticmethod
    def computeMessageSize(fieldNumber: int, value: Serializable) -> int:
        return _tag_size(fieldNumber) + CodedOutputStream.computeMessageSizeNoTag(value)

    @staticmethod
    def computeMessageSizeNoTag(value: Serializable) -> int:
        return len(values.delimited(values.serialized(value)))

    @staticmethod
    def computeGroupSize(fieldNumber: int, value: Serializable) -> int:
        return 2 * _tag_size(fieldNumber) + CodedOutputStream.computeGroupSizeNoTag(
            value
        )

    @staticmethod
    def computeGroupSizeNoTag(value: Serializable) -> int:
        return len(values.serialized(value))

    @staticmethod
    def computeMessageSetExtensionSize(fieldNumber: int, value: Serializable) -> int:
        return len(values.message_set_item(fieldNumber, values.serialized(value)))

    @staticmethod
    def computeRawMessageSetExtensionSize(fieldNumber: int, value: Bytes) -> int:
        return len(values.message_set_item(fieldNumber, view_of(value)))

    # Types that are encoded alike.
    computeEnumSize = computeInt32Size
    computeEnumSizeNoTag = computeInt32SizeNoTag
    computeUInt64Size = computeInt64Size
    computeUInt64SizeNoTag = computeInt64SizeNoTag
    computeSFixed32Size = computeFixed32Size
    computeSFixed32SizeNoTag = computeFixed32SizeNoTag
    computeSFixed64Size = computeFixed64Size
    computeSFixed64SizeNoTag = computeFixed64SizeNoTag
    computeByteArraySize = computeBytesSize
    computeByteArraySizeNoTag = computeBytesSizeNoTag
    computeByteBufferSize = computeBytesSize
    computeByteBufferSizeNoTag = computeBytesSizeNoTag
    computeRawVarint32Size = computeUInt32SizeNoTag
    computeRawVarint64Size = computeInt64SizeNoTag

    def _serialized(self, message: Serializable) -> bytes:
        if self._is_deterministic and isinstance(message, _Deterministic):
            return message._deterministic_bytes()
        return values.serialized(message)

    def _field(self, number: int, wire_type: int, encoded: bytes) -> None:
        self._write(values.tag(number, wire_type) + encoded)

    def _write(self, data: bytes) -> None:
        end = self._written + len(data)
        if not isinstance(self._target, memoryview):
            write_all(self._target, data)
        elif end <= len(self._target):
            self._target[self._written : end] = data
        else:
            raise CodedOutputStream.OutOfSpaceException(
                "CodedOutputStream was writing to a flat byte array and ran out of"
                f" space.: Pos: {self._written}, limit: {len(self._target)},"
                f" len: {len(data)}"
            )
        self._written = end


def _tag_size(number: int) -> int:
    return len(values.tag(number, 0))
