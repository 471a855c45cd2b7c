"""Prints unknown fields in the text format, and lays out the lines of any text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from google.protobuf.message import DecodeError

from ..lang.escaping import escape_bytes
from .field_set import UnknownFieldSet

_64_BITS = (1 << 64) - 1
_32_BITS = (1 << 32) - 1
_UNKNOWN_DEPTH_LIMIT = 2000


class Block(NamedTuple):
    """`heading { ... }`. Its body is lazy, so that depth costs no Python stack."""

    heading: str
    body: Iterator[str | Block]


Lines = Iterator[str | Block]


def lay_out(top: Lines, single_line: bool) -> str:
    """The text of the lines, with each block indented or all on one line."""
    indent = "" if single_line else "  "
    lines: list[str] = []
    open_blocks = [top]
    while open_blocks:
        margin = indent * (len(open_blocks) - 1)
        for line in open_blocks[-1]:
            if isinstance(line, Block):
                lines.append(f"{margin}{line.heading} {{")
                open_blocks.append(line.body)
                break
            lines.append(margin + line)
        else:
            open_blocks.pop()
            if open_blocks:
                lines.append(indent * (len(open_blocks) - 1) + "}")
    return " ".join(lines) if single_line else "\n".join([*lines, ""])


def _as_fields(data: bytes, depth: int) -> UnknownFieldSet | None:
    """Without a limit, 200 KB could print as gigabytes of indentation."""
    try:
        return UnknownFieldSet.parseFrom(data) if depth < _UNKNOWN_DEPTH_LIMIT else None
    except DecodeError:
        return None


def unknown_lines(fields: UnknownFieldSet, depth: int = 0) -> Lines:
    """The lines of the fields. Bytes that parse are shown as a message."""
    for number, field in fields._fields.items():
        for value in field.getVarintList():
            yield f"{number}: {value & _64_BITS}"
        for value in field.getFixed32List():
            yield f"{number}: 0x{value & _32_BITS:08x}"
        for value in field.getFixed64List():
            yield f"{number}: 0x{value & _64_BITS:016x}"
        for data in field.getLengthDelimitedList():
            if (nested := _as_fields(data, depth)) is None:
                yield f'{number}: "{escape_bytes(data)}"'
            else:
                yield Block(f"{number}:", unknown_lines(nested, depth + 1))
        for group in field.getGroupList():
            yield Block(str(number), unknown_lines(group, depth + 1))
