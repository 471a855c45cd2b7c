"""Prints unknown fields in the text format, and lays out the lines of any text."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from google.protobuf.message import DecodeError

from ..._shared.scalars import long_text
from ..lang.escaping import escape_bytes
from ..wire import wire_format
from .entries import Entries, of_bytes

_64_BITS = (1 << 64) - 1
_32_BITS = (1 << 32) - 1
_UNKNOWN_DEPTH_LIMIT = 2000

Lines = Iterator["str | Block"]
Block = tuple[str, Lines]
"""`heading { body }`. The body is lazy, so that depth costs no Python stack."""


def lay_out(top: Lines, single_line: bool) -> str:
    """The text of the lines, with each block indented or all on one line."""
    if single_line:
        return long_text.join(" ", _flattened(top, ""))
    return long_text.join("\n", chain(_flattened(top, "  "), [""]))


def _flattened(top: Lines, indent: str) -> Iterator[str]:
    outer: list[Lines] = []
    lines, margin = top, ""
    while True:
        for line in lines:
            if isinstance(line, str):
                yield margin + line
                continue
            outer.append(lines)
            heading, lines = line
            yield f"{margin}{heading} {{"
            margin += indent
            break
        else:
            if not outer:
                return
            lines = outer.pop()
            margin = indent * len(outer)
            yield margin + "}"


def _as_fields(data: bytes | memoryview, depth: int) -> Entries | None:
    """Without a limit, 200 KB could print as gigabytes of indentation."""
    try:
        return of_bytes(data) if depth < _UNKNOWN_DEPTH_LIMIT else None
    except DecodeError:
        return None


def unknown_lines(entries: Entries, depth: int = 0) -> Lines:
    """The lines of the fields. Bytes that parse are shown as a message."""
    for number, wire_type, value in entries:
        if wire_type == wire_format.VARINT:
            yield f"{number}: {value & _64_BITS}"
        elif wire_type == wire_format.FIXED32:
            yield f"{number}: 0x{value & _32_BITS:08x}"
        elif wire_type == wire_format.FIXED64:
            yield f"{number}: 0x{value & _64_BITS:016x}"
        elif wire_type == wire_format.START_GROUP:
            yield str(number), unknown_lines(value, depth + 1)
        elif (nested := _as_fields(value, depth)) is None:
            yield f'{number}: "{escape_bytes(bytes(value))}"'
        else:
            yield f"{number}:", unknown_lines(nested, depth + 1)
