"""Reads the strings and numbers of the text format."""

from __future__ import annotations

import re

from ...lang.byte_arrays import encode_utf8
from ...lang.escaping import NAMED_ESCAPES
from .errors import InvalidEscapeSequenceException

_UNESCAPED = {letter.encode(): bytes([byte]) for byte, letter in NAMED_ESCAPES.items()}
_UNESCAPED[b"?"] = b"?"
_ESCAPE = re.compile(
    rb"\\([0-7]{1,3}|[xX][0-9a-fA-F]{1,2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.?)",
    re.DOTALL,
)
_INCOMPLETE = {
    b"": "at end of string.",
    b"x": "with no digits",
    b"u": "with too few hex chars",
    b"U": "with too few hex chars",
}
_INTEGER = re.compile(r"-?(?:0[xX]([0-9a-fA-F]+)|(0[0-7]*)|\+?([1-9][0-9]{0,99}))")
_REAL = re.compile(
    r"([+-]?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)[fd]?"
    r"|(-?(?:inf|infinity|nan))f?",
    re.ASCII | re.IGNORECASE,
)


def unescape(text: str) -> bytes:
    """The bytes that the contents of a quoted string stand for."""
    escaped = encode_utf8(text)
    # Not `sub`, which takes over 100 bytes for each escape.
    data, done = bytearray(), 0
    for match in _ESCAPE.finditer(escaped):
        data += escaped[done : match.start()] + _unescape_one(match)
        done = match.end()
    return bytes(data) + escaped[done:]


def _unescape_one(match: re.Match[bytes]) -> bytes:
    body = match[1]
    if body in _UNESCAPED:
        return _UNESCAPED[body]
    if b"0" <= body[:1] <= b"7":
        return bytes([int(body, 8) & 0xFF])
    if len(body) <= 1:
        fault = _INCOMPLETE.get(body, "")
    elif body[0] in b"xX":
        return bytes([int(body[1:], 16)])
    elif (code := int(body[1:], 16)) > 0x10FFFF:
        fault = "is not a valid code point value"
    elif 0xD800 <= code <= 0xDFFF:
        fault = "refers to a surrogate"
    else:
        return chr(code).encode()
    raise InvalidEscapeSequenceException(
        f"Invalid escape sequence: '\\{body.decode('latin-1')}' {fault}".rstrip()
    )


def parse_integer(text: str, bits: int, signed: bool) -> int:
    """A decimal, hexadecimal or octal integer, or `ValueError`."""
    if not (match := _INTEGER.fullmatch(text)):
        raise ValueError(f'For input string: "{text}"')
    hexadecimal, octal, decimal = match.groups()
    value = int(
        hexadecimal or octal or decimal, 16 if hexadecimal else 8 if octal else 10
    )
    if text[0] == "-":
        if not signed:
            raise ValueError(f"Number must be positive: {text}")
        value = -value
    if not -(1 << bits - 1) <= value < 1 << bits - signed:
        kind = "signed" if signed else "unsigned"
        raise ValueError(f"Number out of range for {bits}-bit {kind} integer: {text}")
    return value


def parse_real(text: str) -> float:
    """A decimal number, an infinity or NaN, or `ValueError`."""
    if not (match := _REAL.fullmatch(text)):
        raise ValueError(f'For input string: "{text}"')
    return float(match[1] or match[2])
