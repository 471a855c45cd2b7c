"""Wire bytes: varints, length-prefixed streams, and copies of upb messages."""

from __future__ import annotations

import errno
import io
from typing import Any, Protocol

# A claimed length is read in pieces, so a false claim allocates next to nothing.
_READ_SIZE = 1 << 20
_LONGEST_VARINT = 10
_LENGTH_DELIMITED = 2


class Readable(Protocol):
    """A binary stream to read from."""

    def read(self, size: int = ..., /) -> bytes | None: ...


class Writable(Protocol):
    """A binary stream to write to."""

    def write(self, data: bytes, /) -> object: ...


class WireError(ValueError):
    """Bytes that break the wire format. Each style turns it into its own exception."""


class Truncated(WireError):
    """The input ended inside a value."""

    received = b""
    """What `read_exactly` had read of it."""


class BadVarint(WireError):
    """A varint went on for more than ten bytes."""


def encode_varint(value: int) -> bytes:
    """The varint of a number that is not negative."""
    encoded = bytearray()
    while value > 0x7F:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    encoded.append(value)
    return bytes(encoded)


def encode_delimited_field(number: int, data: bytes) -> bytes:
    """A field of strings, bytes or messages: its tag, the length, and `data`."""
    tag = number << 3 | _LENGTH_DELIMITED
    return encode_varint(tag) + encode_varint(len(data)) + data


def read_some(stream: Readable, size: int) -> bytes:
    """Up to `size` bytes, and none only at the end of the stream."""
    data = stream.read(size)
    if data is None:
        raise _would_block("has no more data yet", "collect the bytes first")
    if isinstance(data, str):
        raise TypeError("expected a binary stream, got a text stream")
    return data


def read_all(stream: Readable) -> bytes:
    """All bytes up to the end of the stream."""
    pieces = []
    while piece := read_some(stream, _READ_SIZE):
        pieces.append(piece)
    return b"".join(pieces)


def read_varint(stream: Readable) -> int | None:
    """The next varint, or `None` at a clean end. Reads no further than it must."""
    value = 0
    for position in range(_LONGEST_VARINT):
        byte = read_some(stream, 1)
        if not byte:
            if position:
                raise Truncated("the input ended inside a varint")
            return None
        value |= (byte[0] & 0x7F) << 7 * position
        if byte[0] < 0x80:
            return value
    raise BadVarint("a varint is longer than ten bytes")


def read_exactly(stream: Readable, size: int) -> bytes:
    """The next `size` bytes, however few each read returns."""
    pieces: list[bytes] = []
    while size > 0:
        piece = read_some(stream, min(size, _READ_SIZE))
        if not piece:
            error = Truncated(f"the input ended {size} bytes early")
            error.received = b"".join(pieces)
            raise error
        pieces.append(piece)
        size -= len(piece)
    return b"".join(pieces)


def write_all(stream: Writable, data: bytes) -> None:
    """Write everything, though a raw stream may take only a part at a time."""
    done = 0
    rest: Any = data
    while rest:
        written = stream.write(rest)
        if written is None and isinstance(stream, io.RawIOBase):
            written = 0
        if type(written) is not int:
            return  # A writer that returns no count has taken everything.
        if written == 0:
            error = _would_block(
                f"took only {done} of {len(data)} bytes", "send the bytes yourself"
            )
            error.characters_written = done
            raise error
        done += written
        rest = memoryview(data)[done:]


def _would_block(problem: str, way_out: str) -> BlockingIOError:
    return BlockingIOError(
        errno.EAGAIN, f"The stream {problem}. Use a blocking stream, or {way_out}."
    )


def serialize(pb: Any) -> bytes:
    """The bytes of a upb message, the same in every process.

    Required fields are not checked: each style has its own rule for them.
    """
    data: bytes = pb.SerializePartialToString(deterministic=True)
    return data


def copy_of(pb: Any) -> Any:
    """A deep copy that shares no memory with `pb`.

    Copy first before storing a message into another: upb crashes if it is told to
    copy a message into its own descendant.
    """
    copy = type(pb)()
    copy.CopyFrom(pb)
    return copy


def unknown_bytes(pb: Any) -> bytes:
    """The unknown fields as upb writes them, after all others."""
    rest = copy_of(pb)
    for field, _ in pb.ListFields():
        if field.is_extension:
            rest.ClearExtension(field)
        else:
            rest.ClearField(field.name)
    return serialize(rest)
