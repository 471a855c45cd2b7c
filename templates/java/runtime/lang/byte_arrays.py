"""Java's view of byte arrays: checked ranges, signed bytes and UTF-8."""

from __future__ import annotations

import re

from ..._shared.scalars import long_text
from .arguments import Bytes, wrong_type
from .exceptions import IndexOutOfBoundsException

# Java replaces an encoded surrogate as a whole, where Python replaces each byte.
_ENCODED_SURROGATE = re.compile(r"\xed[\xa0-\xbf][\x80-\xbf]?")


def view_of(data: Bytes, offset: int = 0, length: int | None = None) -> memoryview:
    """Returns a range of `data` without copying. Unlike a slice, it never clamps."""
    try:
        view = memoryview(data).cast("B")
    except TypeError:
        raise wrong_type(data, "bytes") from None
    end = len(view) if length is None else offset + length
    if not 0 <= offset <= end <= len(view):
        raise IndexOutOfBoundsException(
            f"Range [{offset}, {end}) out of bounds for length {len(view)}"
        )
    return view[offset:end]


def signed(value: int, bits: int) -> int:
    """Returns the low bits of `value` as a two's complement number."""
    half = 1 << (bits - 1)
    return ((value + half) & (2 * half - 1)) - half


def decode_utf8(data: bytes) -> str:
    """Decodes as Java does, with U+FFFD for each malformed sequence."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        text = long_text.sub(
            _ENCODED_SURROGATE, lambda _: "\xff", data.decode("latin-1")
        )
        return text.encode("latin-1").decode(errors="replace")


def encode_utf8(text: str) -> bytes:
    """Encodes as Java does, with `?` for a lone surrogate."""
    if not isinstance(text, str):
        raise wrong_type(text, "str")
    try:
        return text.encode()
    except UnicodeEncodeError:
        return join_surrogates(text).encode(errors="replace")


def join_surrogates(text: str) -> str:
    """Makes one character of each surrogate pair, which is what it is in Java."""
    return text.encode("utf-16-be", "surrogatepass").decode(
        "utf-16-be", "surrogatepass"
    )
