"""CodedInputStream, which reads the wire format one value at a time."""

from __future__ import annotations

import struct
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, overload

from ..._shared.upb.wire import Readable, read_some
from ..lang import wire_errors
from ..lang.arguments import Bytes, check_registry, wrong_type
from ..lang.byte_arrays import decode_utf8, signed, view_of
from ..lang.exceptions import IllegalArgumentException, InvalidProtocolBufferException
from . import wire_format
from .byte_string import ByteString
from .coded_output import CodedOutputStream

if TYPE_CHECKING:
    from ...com.google.protobuf import ExtensionRegistryLite

_M = TypeVar("_M", covariant=True)

_INT_MAX = 2**31 - 1
_CHUNK_SIZE = 1 << 16
_MAX_VARINT_SIZE = 10


class _Parser(Protocol[_M]):
    def parsePartialFrom(self, source: CodedInputStream, /) -> _M: ...


class _Builder(Protocol):
    def mergeFrom(self, source: CodedInputStream, /) -> object: ...


class CodedInputStream:
    """Reads and decodes fields. Unsigned types and tags give their true value.

    A stream is asked only for the bytes that are needed, so a pipe or a socket does
    not block early, and in chunks, so a false length allocates nothing.
    """

    def __init__(self, data: bytes, stream: Readable | None = None) -> None:
        self._buffer = data
        self._next = 0  # the index in the buffer of the next byte
        self._stream = stream
        self._total = 0  # bytes read since the size counter was reset
        self._limit = len(data) if stream is None else None  # compared with _total
        self._size_limit = _INT_MAX
        self._last_tag = 0
        self._depth = 0
        self._recursion_limit = 100

    @overload
    @staticmethod
    def newInstance(
        source: Bytes | Readable | Iterable[Bytes], /
    ) -> CodedInputStream: ...
    @overload
    @staticmethod
    def newInstance(source: Readable, bufferSize: int, /) -> CodedInputStream: ...
    @overload
    @staticmethod
    def newInstance(source: Bytes, offset: int, length: int, /) -> CodedInputStream: ...
    @staticmethod
    def newInstance(source: Any, /, *rest: int) -> CodedInputStream:
        """Reads from bytes, a range of them, several buffers, or a binary stream."""
        if hasattr(source, "read"):
            if rest and rest[0] <= 0:
                raise IllegalArgumentException("bufferSize must be > 0")
            return CodedInputStream(b"", source)
        if isinstance(source, bytes) and not rest:
            return CodedInputStream(source)
        if isinstance(source, Bytes):
            return CodedInputStream(bytes(view_of(source, *rest)))
        if isinstance(source, str) or not isinstance(source, Iterable):
            raise wrong_type(source, "bytes or a binary stream")
        return CodedInputStream(b"".join(map(view_of, source)))

    @staticmethod
    def decodeZigZag32(n: int) -> int:
        return ((n & 0xFFFF_FFFF) >> 1) ^ -(n & 1)

    @staticmethod
    def decodeZigZag64(n: int) -> int:
        return ((n & 0xFFFF_FFFF_FFFF_FFFF) >> 1) ^ -(n & 1)

    def enableAliasing(self, enabled: bool) -> None:
        """Has no effect: what is read never shares memory with a mutable input."""

    def setRecursionLimit(self, limit: int) -> int:
        """Sets how deep messages may nest; returns the old limit."""
        if limit < 0:
            raise IllegalArgumentException(
                f"Recursion limit cannot be negative: {limit}"
            )
        old, self._recursion_limit = self._recursion_limit, limit
        return old

    def checkRecursionLimit(self) -> None:
        if self._depth >= self._recursion_limit:
            raise InvalidProtocolBufferException(wire_errors.TOO_DEEP)

    def readTag(self) -> int:
        """Reads a field's number and wire type; returns 0 at the end of the input."""
        if self.isAtEnd():
            self._last_tag = 0
            return 0
        self._last_tag = self.readUInt32()
        if self._last_tag >> 3 == 0:
            raise InvalidProtocolBufferException(wire_errors.INVALID_TAG)
        return self._last_tag

    def getLastTag(self) -> int:
        return self._last_tag

    def checkLastTagWas(self, value: int) -> None:
        if self._last_tag != value & 0xFFFF_FFFF:
            raise InvalidProtocolBufferException(wire_errors.INVALID_END_TAG)

    def checkValidEndTag(self) -> None:
        """Raises unless a group is open, so that an end-group tag may come."""
        if self._depth == 0:
            self.checkLastTagWas(0)

    def skipField(self, tag: int, output: CodedOutputStream | None = None) -> bool:
        """Skips a field, or copies it to `output`; returns False at a group's end."""
        number, wire_type = (tag & 0xFFFF_FFFF) >> 3, tag & 7
        if wire_type == wire_format.END_GROUP:
            self.checkValidEndTag()
            return False
        if wire_type == wire_format.START_GROUP:
            if output is not None:
                output.writeTag(number, wire_format.START_GROUP)
            self._skip_group(number, output)
            if output is not None:
                output.writeTag(number, wire_format.END_GROUP)
        elif wire_type == wire_format.VARINT:
            value = self._read_varint()
            if output is not None:
                output.writeUInt64(number, value)
        elif wire_type == wire_format.LENGTH_DELIMITED:
            if output is None:
                self.skipRawBytes(self.readInt32())
            else:
                output.writeBytes(number, self.readByteArray())
        elif wire_type in (wire_format.FIXED32, wire_format.FIXED64):
            data = self.readRawBytes(4 if wire_type == wire_format.FIXED32 else 8)
            if output is not None:
                output.writeTag(number, wire_type)
                output.writeRawBytes(data)
        else:
            raise InvalidProtocolBufferException(wire_errors.INVALID_WIRE_TYPE)
        return True

    def skipMessage(self, output: CodedOutputStream | None = None) -> None:
        """Skips fields, or copies them, up to the end of the input or of a group."""
        while (tag := self.readTag()) and self.skipField(tag, output):
            pass

    def readDouble(self) -> float:
        return float(struct.unpack("<d", self.readRawBytes(8))[0])

    def readFloat(self) -> float:
        return float(struct.unpack("<f", self.readRawBytes(4))[0])

    def readUInt64(self) -> int:
        return self._read_varint()

    def readUInt32(self) -> int:
        return self._read_varint() & 0xFFFF_FFFF

    def readInt64(self) -> int:
        return signed(self._read_varint(), 64)

    def readInt32(self) -> int:
        return signed(self._read_varint(), 32)

    def readSInt64(self) -> int:
        return self.decodeZigZag64(self._read_varint())

    def readSInt32(self) -> int:
        return self.decodeZigZag32(self._read_varint())

    def readFixed64(self) -> int:
        return int.from_bytes(self.readRawBytes(8), "little")

    def readFixed32(self) -> int:
        return int.from_bytes(self.readRawBytes(4), "little")

    def readSFixed64(self) -> int:
        return signed(self.readFixed64(), 64)

    def readSFixed32(self) -> int:
        return signed(self.readFixed32(), 32)

    def readBool(self) -> bool:
        return self._read_varint() != 0

    readEnum = readInt32
    readRawVarint64 = readInt64
    readRawLittleEndian32 = readSFixed32
    readRawLittleEndian64 = readSFixed64

    def readRawVarint32(
        self: CodedInputStream | int, stream: Readable | None = None, /
    ) -> int:
        """Reads a varint.

        Called on the class with a first byte and a stream, it reads the varint's
        other bytes from that stream, and no more.
        """
        if isinstance(self, int):
            return CodedInputStream(bytes([self & 0xFF]), stream).readInt32()
        return self.readInt32()

    def readByteArray(self) -> bytes:
        return self.readRawBytes(self.readInt32())

    def readBytes(self) -> ByteString:
        return ByteString(self.readByteArray())

    def readByteBuffer(self) -> memoryview:
        return memoryview(self.readByteArray())

    def readString(self) -> str:
        """Reads a string, with U+FFFD in place of what is not UTF-8."""
        return decode_utf8(self.readByteArray())

    def readStringRequireUtf8(self) -> str:
        try:
            return self.readByteArray().decode()
        except UnicodeDecodeError:
            raise InvalidProtocolBufferException(wire_errors.INVALID_UTF8) from None

    @overload
    def readMessage(
        self, parser: _Parser[_M], registry: ExtensionRegistryLite, /
    ) -> _M: ...
    @overload
    def readMessage(
        self, builder: _Builder, registry: ExtensionRegistryLite, /
    ) -> None: ...
    def readMessage(self, target: Any, registry: ExtensionRegistryLite, /) -> Any:
        """Reads a length and a message: with a parser, or into a builder."""
        check_registry(registry)
        self.checkRecursionLimit()
        return self._parse_nested(self.readByteArray(), target, registry)

    @overload
    def readGroup(
        self, fieldNumber: int, parser: _Parser[_M], registry: ExtensionRegistryLite, /
    ) -> _M: ...
    @overload
    def readGroup(
        self, fieldNumber: int, builder: _Builder, registry: ExtensionRegistryLite, /
    ) -> None: ...
    def readGroup(
        self, fieldNumber: int, target: Any, registry: ExtensionRegistryLite, /
    ) -> Any:
        """Reads a group after its start tag: with a parser, or into a builder."""
        check_registry(registry)
        return self._parse_nested(self._read_group_body(fieldNumber), target, registry)

    def readUnknownGroup(self, fieldNumber: int, builder: _Builder) -> None:
        self._parse_nested(self._read_group_body(fieldNumber), builder)

    def _read_group_body(self, number: int) -> bytes:
        body = ByteString.newOutput()
        self._skip_group(number, CodedOutputStream.newInstance(body))
        return body.getvalue()

    def _skip_group(self, number: int, output: CodedOutputStream | None) -> None:
        self._enter_group()
        self.skipMessage(output)
        self._leave_group(number)

    def _enter_group(self) -> None:
        self.checkRecursionLimit()
        self._depth += 1

    def _leave_group(self, number: int) -> None:
        self._depth -= 1
        self.checkLastTagWas(number << 3 | wire_format.END_GROUP)

    def _parse_nested(self, data: bytes, target: Any, *registry: object) -> Any:
        nested = CodedInputStream(data)
        nested._recursion_limit = self._recursion_limit - self._depth - 1
        if hasattr(target, "parsePartialFrom"):
            return target.parsePartialFrom(nested, *registry)
        if not hasattr(target, "mergeFrom"):
            raise wrong_type(target, "a parser or a builder")
        target.mergeFrom(nested, *registry)
        return None

    # Limits and raw bytes.

    def pushLimit(self, byteLimit: int) -> int:
        """Makes the input end after `byteLimit` more bytes.

        Returns the value to give to `popLimit` afterwards.
        """
        self._check_room(byteLimit)
        old, self._limit = self._limit, self._total + byteLimit
        return _INT_MAX if old is None else old

    def popLimit(self, oldLimit: int) -> None:
        """Goes back to the limit that `pushLimit` returned."""
        self._limit = None if oldLimit == _INT_MAX else oldLimit

    def getBytesUntilLimit(self) -> int:
        """Returns how many bytes are left before the limit, or -1 without one."""
        return -1 if self._limit is None else self._limit - self._total

    def setSizeLimit(self, limit: int) -> int:
        """Sets how many bytes may be read from a stream; returns the old limit."""
        if limit < 0:
            raise IllegalArgumentException(f"Size limit cannot be negative: {limit}")
        old, self._size_limit = self._size_limit, limit
        return old

    def resetSizeCounter(self) -> None:
        """Starts the count of bytes, and so the size limit, afresh."""
        if self._limit is not None:
            self._limit -= self._total
        self._total = 0

    def getTotalBytesRead(self) -> int:
        return self._total

    def isAtEnd(self) -> bool:
        """Tells whether the limit, or else the end of the input, is reached."""
        if self._limit is not None and self._total >= self._limit:
            return True
        if self._fill():
            return False
        if self._limit is not None:
            raise InvalidProtocolBufferException(wire_errors.TRUNCATED)
        return True

    def readRawByte(self) -> int:
        """Reads one byte as Java's signed value."""
        return signed(self.readRawBytes(1)[0], 8)

    def readRawBytes(self, size: int) -> bytes:
        """Reads exactly `size` bytes."""
        self._check_room(size)
        data = self._take(size)
        if len(data) < size:
            raise InvalidProtocolBufferException(wire_errors.TRUNCATED)
        return data

    def streamRawBytes(
        self, target: bytearray | memoryview, offset: int, length: int
    ) -> int:
        """Reads up to `length` bytes into `target`; returns how many, -1 at the end."""
        view = view_of(target, offset, length)
        if length == 0:
            return 0
        if self.isAtEnd():
            return -1
        left = self.getBytesUntilLimit()
        data = self._take(length if left < 0 else min(length, left))
        view[: len(data)] = data
        return len(data)

    def skipRawBytes(self, size: int) -> None:
        self._check_room(size)
        for start in range(0, size, _CHUNK_SIZE):
            self.readRawBytes(min(size - start, _CHUNK_SIZE))

    def _read_rest(self) -> bytes:
        """Reads everything up to the limit, or else to the end of the input."""
        self._last_tag = 0
        if self._limit is not None:
            return self.readRawBytes(self._limit - self._total)
        return self._take(max(self._size_limit - self._total, 0) + 1)

    def _read_varint(self) -> int:
        """Reads a varint as an unsigned 64-bit number."""
        value = 0
        for shift in range(0, 7 * _MAX_VARINT_SIZE, 7):
            byte = self.readRawBytes(1)[0]
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value & 0xFFFF_FFFF_FFFF_FFFF
        raise InvalidProtocolBufferException(wire_errors.MALFORMED_VARINT)

    def _check_room(self, size: int) -> None:
        if size < 0:
            raise InvalidProtocolBufferException(wire_errors.NEGATIVE_SIZE)
        if self._limit is not None and self._total + size > self._limit:
            raise InvalidProtocolBufferException(wire_errors.TRUNCATED)

    def _fill(self) -> bool:
        """Looks one byte ahead, and tells whether there is one."""
        if self._next == len(self._buffer) and self._stream is not None:
            self._buffer, self._next = read_some(self._stream, 1), 0
        return self._next < len(self._buffer)

    def _take(self, size: int) -> bytes:
        """Consumes `size` bytes, or fewer if the input ends."""
        data = self._buffer[self._next : self._next + size]
        self._next += len(data)
        self._total += len(data)
        if self._stream is None:
            return data
        chunks = [data]
        missing = size - len(data)
        while missing and self._total <= self._size_limit:
            chunk = read_some(self._stream, min(missing, _CHUNK_SIZE))
            if not chunk:
                break
            chunks.append(chunk)
            self._total += len(chunk)
            missing -= len(chunk)
        if self._total > self._size_limit:
            raise InvalidProtocolBufferException(wire_errors.TOO_LARGE)
        return b"".join(chunks)
