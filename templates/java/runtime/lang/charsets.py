"""Encodes and decodes text as Java's charsets do, bad input included."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

from ..._shared.scalars import long_text
from .arguments import wrong_type
from .byte_arrays import decode_utf8, join_surrogates
from .charset_names import CODECS
from .exceptions import IllegalArgumentException, UnsupportedEncodingException

_LEGAL_NAME = re.compile("[A-Za-z0-9][A-Za-z0-9+:_.-]*")
_SURROGATE = re.compile("[\ud800-\udfff]")
# In UTF-16, a high surrogate that lacks its partner takes the next unit with it.
_BROKEN_PAIR = re.compile("[\ud800-\udbff].?|[\udc00-\udfff]", re.DOTALL)
_MARK = "\ufeff"
_REPLACEMENT = "\ufffd"
_LAST_CODE_POINT = 0x10FFFF


class _Wide(NamedTuple):
    """A form of UTF-16 or UTF-32."""

    codec: str
    """What it writes, and what it reads where no mark says otherwise."""
    writes_mark: bool
    marked_codecs: tuple[str, ...]
    """Those whose byte order mark it obeys and drops."""


_BOTH_16 = ("utf-16-be", "utf-16-le")
_WIDE = {
    "utf-16": _Wide("utf-16-be", True, _BOTH_16),
    "utf-16-be": _Wide("utf-16-be", False, ()),
    "utf-16-le": _Wide("utf-16-le", False, ()),
    "utf-16-le-bom": _Wide("utf-16-le", True, _BOTH_16),
    "utf-32": _Wide("utf-32-be", False, ("utf-32-be", "utf-32-le")),
    "utf-32-be": _Wide("utf-32-be", False, ("utf-32-be",)),
    "utf-32-le": _Wide("utf-32-le", False, ("utf-32-le",)),
    "utf-32-be-bom": _Wide("utf-32-be", True, ("utf-32-be",)),
    "utf-32-le-bom": _Wide("utf-32-le", True, ("utf-32-le",)),
}

# These codecs agree with Java only on valid text, and not on the characters given.
_DISPUTED = {
    "big5": "\u02cd\u2574\uffe3\uff0f\uff3c",
    "cp949": "",
    "euc_jp": "\u2015",
    "gb2312": "",
    "gbk": "\u2295",
    "shift_jis": "\u2015",
}


def encode(text: str, charset: str) -> bytes:
    """Java's `text.getBytes(charset)`."""
    codec, text = _codec_of(charset), join_surrogates(text)
    if wide := _WIDE.get(codec):
        mark = _MARK if wide.writes_mark and text else ""
        text = long_text.sub(_SURROGATE, lambda _: _REPLACEMENT, text)
        return (mark + text).encode(wide.codec)
    if codec in _DISPUTED:
        _require_agreement(text, codec, charset)
    return text.encode(codec, "replace")


def decode(data: bytes, charset: str) -> str:
    """Java's `new String(data, Charset.forName(charset))`."""
    if isinstance(charset, str) and not _LEGAL_NAME.fullmatch(charset):
        raise IllegalArgumentException(f"Illegal charset name: {charset!r}")
    codec = _codec_of(charset)
    if codec == "utf-8":
        return decode_utf8(data)
    if wide := _WIDE.get(codec):
        return _decode_wide(data, wide)
    text = data.decode(codec, "replace")
    if codec in _DISPUTED:
        _require_agreement(text, codec, charset)
    return text


def _codec_of(charset: str) -> str:
    if not isinstance(charset, str):
        raise wrong_type(charset, "the name of a charset")
    if not charset.isascii() or charset.lower() not in CODECS:
        raise UnsupportedEncodingException(
            f"{charset} (for a codec of Python's, use str.encode or bytes.decode)"
        )
    return CODECS[charset.lower()]


def _require_agreement(text: str, codec: str, charset: str) -> None:
    """Raises unless Java is known to give the same result as `codec`."""
    for char in dict.fromkeys(text):
        if char in _DISPUTED[codec] or not char.encode(codec, "ignore"):
            raise UnsupportedEncodingException(
                f"{charset} may treat {char!r} differently in Java; for Python's "
                f"result, use str.encode or bytes.decode with {codec!r}"
            )


def _decode_wide(data: bytes, wide: _Wide) -> str:
    codec = wide.codec
    for marked in wide.marked_codecs:
        if data.startswith(mark := _MARK.encode(marked)):
            codec, data = marked, data.removeprefix(mark)
            break
    try:
        return data.decode(codec)
    except UnicodeDecodeError:
        repair = _repair_utf16 if codec in _BOTH_16 else _repair_utf32
        return repair(data, ">" if codec.endswith("be") else "<")


def _units(data: bytes, layout: str) -> Iterator[int]:
    whole = len(data) - len(data) % struct.calcsize(layout)
    return (unit for (unit,) in struct.iter_unpack(layout, data[:whole]))


def _repair_utf16(data: bytes, order: str) -> str:
    units = long_text.join("", map(chr, _units(data, f"{order}H")))
    odd_byte = _REPLACEMENT * (len(data) % 2)
    return long_text.sub(_BROKEN_PAIR, _join_or_replace, units + odd_byte)


def _join_or_replace(units: re.Match[str]) -> str:
    joined = join_surrogates(units[0])
    return joined if len(joined) < len(units[0]) else _REPLACEMENT


def _repair_utf32(data: bytes, order: str) -> str:
    """Java lets the code of a surrogate through."""
    codes = _units(data, f"{order}I")
    chars = (chr(code) if code <= _LAST_CODE_POINT else _REPLACEMENT for code in codes)
    text = join_surrogates(long_text.join("", chars))
    return text + _REPLACEMENT * (len(data) % 4 > 0)
