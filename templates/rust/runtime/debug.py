"""The text of Rust's `{:?}` and, where `pretty` is set, of `{:#?}`."""

from __future__ import annotations

import re
import unicodedata
from typing import Any

from google.protobuf.unknown_fields import UnknownFieldSet

_RAW_KEYWORDS = frozenset("""
    abstract as async await become box break const continue do dyn else enum false
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref
    return static struct trait true try type typeof unsafe unsized use virtual where
    while yield
    """.split())  # noqa: SIM905
_SUFFIXED_KEYWORDS = frozenset({"Self", "crate", "extern", "self", "super"})

_ESCAPES = {'"': r"\"", "\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t", "\0": r"\0"}
_NOT_PLAIN = re.compile(r"[^ !#-\[\]-~]")
_EXPONENT_PADDING = re.compile(r"(?<=e)\+0*|(?<=e-)0+")


def identifier(python_name: str) -> str:
    """How Rust spells a name: `r#type` for `type`, and `None` for `None_`."""
    name = python_name.rstrip("_")
    if name in _RAW_KEYWORDS:
        return f"r#{name}"
    return f"{name}_" if name in _SUFFIXED_KEYWORDS else name


def number(value: float) -> str:
    """A float, with Python's digits and Rust's exponent."""
    return "NaN" if value != value else _EXPONENT_PADDING.sub("", repr(value))


def string(value: str) -> str:
    """A string in quotes."""
    return f'"{_NOT_PLAIN.sub(_escape, value)}"'


def _escape(match: re.Match[str]) -> str:
    character = match[0]
    if character in _ESCAPES:
        return _ESCAPES[character]
    if character.isprintable() and unicodedata.category(character) not in ("Mn", "Me"):
        return character
    return f"\\u{{{ord(character):x}}}"


def enclose(opening: str, items: list[str], closing: str, pretty: bool) -> str:
    """Items between brackets, on one line or on a line each."""
    if not pretty or not items:
        return f"{opening}{', '.join(items)}{closing}"
    lines = ",\n".join(items).replace("\n", "\n    ")
    return f"{opening}\n    {lines},\n{closing}"


def variant(name: str, payload: str, pretty: bool) -> str:
    """`Some(3)`."""
    return enclose(f"{name}(", [payload], ")", pretty)


def byte_list(value: bytes, pretty: bool) -> str:
    """`[0, 97]`."""
    return enclose("[", list(map(str, value)), "]", pretty)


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
    values: dict[int, list[str]] = {}
    for field in data:
        values.setdefault(field.field_number, []).append(_unknown(field.data, pretty))
    items = [f"{n}: {enclose('[', values[n], ']', pretty)}" for n in sorted(values)]
    return enclose("{", items, "}", pretty)
