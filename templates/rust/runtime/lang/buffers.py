"""prost's `Buf` and `BufMut`.

A binary stream advances as it is read. The length-delimited readers also take what they
have read off the front of a `bytearray`, like `&mut BytesMut`, unless they raise. Any
other read of bytes in memory leaves them as they are, like a slice passed by value.
"""

from __future__ import annotations

import io
from typing import TypeAlias

from ..._shared.upb import wire
from .arguments import wrong_type
from .errors import DecodeError, EncodeError

Buf: TypeAlias = bytes | bytearray | memoryview | wire.Readable
BufMut: TypeAlias = bytearray | memoryview | wire.Writable

_LONGEST_VARINT = 10
_LARGEST_LENGTH = 2**64 - 1


def read_rest(buf: Buf) -> bytes:
    """All that is left in a buffer."""
    if isinstance(buf, bytes | bytearray | memoryview):
        return bytes(buf)
    return wire.read_all(_stream(buf))


def read_delimited(buf: Buf) -> tuple[bytes, int]:
    """The next value that has its length in front, and the size to `consume` for it."""
    if isinstance(buf, bytes | bytearray | memoryview):
        with memoryview(buf) as view, view.cast("B") as data:
            head = io.BytesIO(data[:_LONGEST_VARINT])
            end = _read_length(head) + head.tell()
            if end > len(data):
                raise DecodeError("buffer underflow")
            return bytes(data[head.tell() : end]), end
    try:
        return wire.read_exactly(buf, _read_length(_stream(buf))), 0
    except wire.Truncated:
        raise DecodeError("buffer underflow") from None


def consume(buf: Buf, size: int) -> None:
    """Drop the front of a `bytearray`, which Python does without moving the rest."""
    if isinstance(buf, bytearray):
        del buf[:size]


def write(buf: BufMut, data: bytes) -> None:
    """Append to a `bytearray` or a stream, or fill a `memoryview` from its start."""
    if isinstance(buf, bytearray):
        buf.extend(data)
    elif isinstance(buf, memoryview):
        if len(data) > buf.nbytes:
            sizes = f"required: {len(data)}, remaining: {buf.nbytes}"
            cause = f"insufficient buffer capacity ({sizes})"
            raise EncodeError(cause, len(data), buf.nbytes)
        buf.cast("B")[: len(data)] = data
    elif hasattr(buf, "write"):
        wire.write_all(buf, data)
    else:
        kind = type(buf).__name__
        raise TypeError(f"expected a bytearray or a binary stream, got {kind}")


def encode_length_delimiter(length: int, buf: BufMut) -> None:
    """Write the length that goes in front of a message."""
    write(buf, _delimiter(length))


def length_delimiter_len(length: int) -> int:
    """How many bytes a length takes, from 1 to 10."""
    return len(_delimiter(length))


def decode_length_delimiter(buf: Buf) -> int:
    """Read the length in front of a message. A `bytearray` or a stream advances."""
    if not isinstance(buf, bytes | bytearray | memoryview):
        return _read_length(_stream(buf))
    head = io.BytesIO(buf[:_LONGEST_VARINT])
    length = _read_length(head)
    consume(buf, head.tell())
    return length


def _read_length(stream: wire.Readable) -> int:
    try:
        length = wire.read_varint(stream)
    except wire.WireError:
        length = None
    if length is None or length > _LARGEST_LENGTH:
        raise DecodeError("invalid varint")
    return length


def _delimiter(length: int) -> bytes:
    if not 0 <= length <= _LARGEST_LENGTH:
        raise ValueError(f"not a length: {length}")
    return wire.encode_varint(length)


def _stream(buf: wire.Readable) -> wire.Readable:
    if isinstance(buf, io.TextIOBase) or not hasattr(buf, "read"):
        raise wrong_type(buf, "bytes or a binary stream")
    return buf
