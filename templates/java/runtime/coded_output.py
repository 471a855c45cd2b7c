"""CodedOutputStream, which writes the wire format one value at a time."""

from __future__ import annotations

import struct
from typing import Any, Final, overload

from .._shared.wire import Writable, write_all
from . import coded_values as values
from .arguments import Bytes, wrong_type
from .byte_ranges import encode_utf8, view_of
from .coded_sizes import CodedSizes
from .coded_values import Serializable
from .exceptions import (
    IllegalArgumentException,
    IllegalStateException,
    IOException,
    UnsupportedOperationException,
)
from .message import Message
from .wire_format import (
    END_GROUP,
    FIXED32,
    FIXED64,
    LENGTH_DELIMITED,
    START_GROUP,
    VARINT,
)


class CodedOutputStream(CodedSizes):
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

    def _serialized(self, message: Serializable) -> bytes:
        if self._is_deterministic and isinstance(message, Message):
            from .deterministic import deterministic_bytes

            return deterministic_bytes(message._pb)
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
