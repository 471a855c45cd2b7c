"""The lower half of CodedInputStream: raw bytes, varints and limits."""

from __future__ import annotations

from .._shared.wire import Readable, read_some
from .byte_ranges import signed, view_of
from .exceptions import IllegalArgumentException, InvalidProtocolBufferException

_INT_MAX = 2**31 - 1
_CHUNK_SIZE = 1 << 16
_MAX_VARINT_SIZE = 10

_TRUNCATED = (
    "While parsing a protocol message, the input ended unexpectedly in the middle of"
    " a field.  This could mean either that the input has been truncated or that an"
    " embedded message misreported its own length."
)
_MALFORMED_VARINT = "CodedInputStream encountered a malformed varint."
_NEGATIVE_SIZE = (
    "CodedInputStream encountered an embedded string or message which claimed to have"
    " negative size."
)
_TOO_LARGE = (
    "Protocol message was too large.  May be malicious.  Use"
    " CodedInputStream.setSizeLimit() to increase the size limit. If reading multiple"
    " messages, consider resetting the counter between each message using"
    " CodedInputStream.resetSizeCounter()."
)


class CodedSource:
    """Reads from bytes or from a stream, never past the current limit.

    A stream is asked only for the bytes that are needed, so a pipe or a socket does
    not block early, and in chunks, so a false length allocates nothing.
    """

    def __init__(self, data: bytes, stream: Readable | None) -> None:
        self._buffer = data
        self._next = 0  # the index in the buffer of the next byte
        self._stream = stream
        self._total = 0  # bytes read since the size counter was reset
        self._limit = len(data) if stream is None else None  # compared with _total
        self._size_limit = _INT_MAX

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
            raise InvalidProtocolBufferException(_TRUNCATED)
        return True

    def readRawByte(self) -> int:
        """Reads one byte as Java's signed value."""
        return signed(self.readRawBytes(1)[0], 8)

    def readRawBytes(self, size: int) -> bytes:
        """Reads exactly `size` bytes."""
        self._check_room(size)
        data = self._take(size)
        if len(data) < size:
            raise InvalidProtocolBufferException(_TRUNCATED)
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
        raise InvalidProtocolBufferException(_MALFORMED_VARINT)

    def _check_room(self, size: int) -> None:
        if size < 0:
            raise InvalidProtocolBufferException(_NEGATIVE_SIZE)
        if self._limit is not None and self._total + size > self._limit:
            raise InvalidProtocolBufferException(_TRUNCATED)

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
            raise InvalidProtocolBufferException(_TOO_LARGE)
        return b"".join(chunks)
