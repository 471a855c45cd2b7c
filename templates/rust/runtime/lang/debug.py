"""The text of Rust's `{:?}` and, where `pretty` is set, of `{:#?}`."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import Any

from google.protobuf.unknown_fields import UnknownFieldSet

from ..._shared.scalars import long_text

_RAW_KEYWORDS = frozenset("""
    abstract as async await become box break const continue do dyn else enum false
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref
    return static struct trait true try type typeof unsafe unsized use virtual where
    while yield
    """.split())  # noqa: SIM905
_SUFFIXED_KEYWORDS = frozenset({"Self", "crate", "extern", "self", "super"})

_ESCAPES = {'"': r"\"", "\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t", "\0": r"\0"}
_NOT_PLAIN = re.compile(r"[^ !#-\[\]-~]")
# Unicode's Other_Grapheme_Extend, which Rust escapes like the combining marks.
_OTHER_EXTENDERS = frozenset(
    "\u09be\u09d7\u0b3e\u0b57\u0bbe\u0bd7\u0cc0\u0cc2\u0cc7\u0cc8\u0cca\u0ccb\u0cd5"
    "\u0cd6\u0d3e\u0d57\u0dcf\u0ddf\u1715\u1734\u1b35\u1b3b\u1b3d\u1b43\u1b44\u1baa"
    "\u1bf2\u1bf3\u302e\u302f\ua953\ua9c0\uff9e\uff9f\U000111c0\U00011235\U0001133e"
    "\U0001134d\U00011357\U000113b8\U000113c2\U000113c5\U000113c7\U000113c8\U000113c9"
    "\U000113cf\U000114b0\U000114bd\U000115af\U000116b6\U00011930\U0001193d\U00011f41"
    "\U00016ff0\U00016ff1\U0001d165\U0001d166\U0001d16d\U0001d16e\U0001d16f\U0001d170"
    "\U0001d171\U0001d172"
)
_SPACING_SINCE_UNICODE_16 = "\U0001171e"
_EXPONENT_PADDING = re.compile(r"(?<=e)\+0*|(?<=e-)0+")


def identifier(python_name: str) -> str:
    """How Rust spells a name: `r#type` for `type`, and `None` for `None_`."""
    name = python_name.rstrip("_")
    if name in _RAW_KEYWORDS:
        return f"r#{name}"
    return f"{name}_" if name in _SUFFIXED_KEYWORDS else name


def f64(value: float) -> str:
    """The fewest digits that read back as the same `f64`."""
    text = repr(value)
    mantissa, _, exponent = text.partition("e")
    places = len(mantissa.partition(".")[2]) - int(exponent or 0)
    # Halfway between two such texts, Python takes the even one and Rust the larger.
    if math.isfinite(value) and places > 0:
        numerator, denominator = abs(value).as_integer_ratio()
        digits = int(mantissa.replace(".", "").lstrip("-"))
        if 2 * numerator * 10**places == (2 * digits + 1) * denominator:
            larger = f"{mantissa[:-1]}{digits % 10 + 1}{text[len(mantissa):]}"
            text = larger if float(larger) == value else text
    return "NaN" if value != value else _EXPONENT_PADDING.sub("", text)


def f32(value: float) -> str:
    """The fewest digits that read back as the same `f32`."""
    if not value or not math.isfinite(value):
        return f64(value)
    import decimal

    # The numbers that round to it. Below a power of two, floats are twice as dense.
    size = abs(value)
    fraction, exponent = math.frexp(size)
    reach = math.ldexp(1, max(exponent, -125) - 25)
    below = reach / 2 if fraction == 0.5 and exponent > -125 else reach
    low = decimal.Decimal.from_float(size - below)
    high = decimal.Decimal.from_float(size + reach)
    is_even = size / reach % 4 == 0
    for precision in range(1, 10):
        for rounding in (decimal.ROUND_HALF_UP, decimal.ROUND_UP):
            context = decimal.Context(precision, rounding, traps=[])
            near = context.create_decimal_from_float(size)
            if low < near < high or (is_even and near in (low, high)):
                return f64(math.copysign(float(near), value))
    raise ValueError(f"{value} is not an f32")


def string(value: str) -> str:
    """A string in quotes."""
    return f'"{long_text.sub(_NOT_PLAIN, _escape, value)}"'


def _escape(match: re.Match[str]) -> str:
    character = match[0]
    if character in _ESCAPES:
        return _ESCAPES[character]
    is_mark = unicodedata.category(character) in ("Mn", "Me")
    extends = is_mark or character in _OTHER_EXTENDERS
    if character == _SPACING_SINCE_UNICODE_16 or (
        character.isprintable() and not extends
    ):
        return character
    return f"\\u{{{ord(character):x}}}"


def enclose(opening: str, items: Iterable[str], closing: str, pretty: bool) -> str:
    """Items between brackets, on one line or on a line each."""
    separator = ",\n" if pretty else ", "
    if isinstance(items, list):
        text = separator.join(items)
    else:
        text = long_text.join(separator, items)
    if not pretty or not text:
        return f"{opening}{text}{closing}"
    lines = text.replace("\n", "\n    ")
    return f"{opening}\n    {lines},\n{closing}"


def variant(name: str, payload: str, pretty: bool) -> str:
    """`Some(3)`."""
    return enclose(f"{name}(", [payload], ")", pretty)


def byte_list(value: bytes, pretty: bool) -> str:
    """`[0, 97]`."""
    return enclose("[", map(str, value), "]", pretty)


def struct(name: str, items: list[str], pretty: bool) -> str:
    """`Name { a: 1 }`, or the bare name if there are no items."""
    if not items:
        return name
    if pretty:
        return enclose(f"{name} {{", items, "}", pretty)
    return enclose(f"{name} {{ ", items, " }", pretty)


def unknown_fields(pb: Any, pretty: bool) -> list[str]:
    """The last item of a struct, if it has unknown fields: their values by number."""
    fields: Any = UnknownFieldSet(pb)
    return [f"_unknown_fields: {_unknown(fields, pretty)}"] if len(fields) else []


def _unknown(data: Any, pretty: bool) -> str:
    if isinstance(data, int):
        return str(data)
    if isinstance(data, bytes):
        return byte_list(data, pretty)
    number_of = attrgetter("field_number")
    items = (
        f"{n}: {enclose('[', (_unknown(f.data, pretty) for f in fields), ']', pretty)}"
        for n, fields in groupby(sorted(data, key=number_of), number_of)
    )
    return enclose("{", items, "}", pretty)
