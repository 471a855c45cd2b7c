"""String fields. Where UTF-8 is not enforced, upb gives `bytes` for invalid text."""

from __future__ import annotations

from ..lang.arguments import Bytes, as_bytes, wrong_type
from ..lang.byte_arrays import decode_utf8, encode_utf8
from ..lang.exceptions import IllegalArgumentException
from .byte_string import ByteString


def text(stored: str | bytes) -> str:
    """A stored string, with U+FFFD for each invalid sequence."""
    return stored if isinstance(stored, str) else decode_utf8(stored)


def utf8(stored: str | bytes) -> ByteString:
    """The bytes of a stored string, valid or not."""
    return ByteString(stored.encode() if isinstance(stored, str) else stored)


def checked_text(value: Bytes) -> str:
    """The text of bytes that must be valid UTF-8."""
    try:
        return as_bytes(value).decode()
    except UnicodeDecodeError:
        raise IllegalArgumentException("Byte string is not UTF-8.") from None


def storable_text(value: str) -> str:
    """`value` as Java writes it: a lone surrogate becomes `?`."""
    if not isinstance(value, str):
        raise wrong_type(value, "str")
    return value if value.isascii() else encode_utf8(value).decode()
