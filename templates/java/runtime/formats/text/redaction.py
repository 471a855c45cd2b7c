"""Prints the text format without what `debug_redact` marks, or unknown values."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import Any

from google.protobuf.descriptor import FieldDescriptor as Field

from ...._shared.upb import bad_keys, reflection
from ...descriptors.lookup import describe
from ...message.text_printer import LineMakers, TextPrinter, field_name
from ...unknown import entries
from ...unknown.printer import Block, Lines, unknown_lines

_MARKER = "[REDACTED]"


class RedactingPrinter(TextPrinter):
    """The options of a printer that redacts."""

    def print_value(self, field: Any, value: Any) -> str:
        if not _is_sensitive(field):
            return super().print_value(field, value)
        is_message = field.cpp_type == Field.CPPTYPE_MESSAGE
        return _MARKER + "\n" * (is_message and not self.single_line)

    def hides(self, field: Any) -> bool:
        return _is_sensitive(field)

    def line_makers(self) -> LineMakers:
        return _RedactingLineMakers(self)


class _RedactingLineMakers(LineMakers):
    def message(self, pb: Any) -> Lines:
        if self.unpack(pb) is not None:
            yield from super().message(pb)
            return
        for field, value in pb.ListFields():
            if reflection.is_map(field):
                yield from self.values(field, bad_keys.all_items(pb, field, value))
            else:
                yield from self.values(field, value if field.is_repeated else [value])
        yield from self.unknown(entries.of_message(pb))

    def values(self, field: Any, values: Any) -> Iterable[str | Block]:
        if not _is_sensitive(field):
            return super().values(field, values)
        name, markers = field_name(field), [_MARKER] * len(values)
        if field.cpp_type == Field.CPPTYPE_MESSAGE:
            return [(name, iter([marker])) for marker in markers]
        if field.is_repeated and self._options.short_lists:
            return [f"{name}: [{', '.join(markers)}]"]
        return [f"{name}: {marker}" for marker in markers]

    def unknown(self, fields: entries.Entries) -> Lines:
        return _without_values(unknown_lines(fields))


def _without_values(lines: Lines) -> Lines:
    for line in lines:
        if isinstance(line, str):
            number, _, value = line.partition(": ")
            yield f"{number}: UNKNOWN_{_kind_of(value)} {_MARKER}"
        else:
            yield line[0], _without_values(line[1])


def _kind_of(printed: str) -> str:
    if printed.startswith("0x"):
        return f"FIXED{4 * len(printed[2:])}"
    return "STRING" if printed.startswith('"') else "VARINT"


@functools.lru_cache(maxsize=4096)
def _is_sensitive(field: Any) -> bool:
    options = describe(field).getOptions()
    return bool(options.getDebugRedact()) or _has_marked_enum(options)


def _has_marked_enum(options: Any) -> bool:
    """Whether an option holds, at any depth, an enum value with `debug_redact`."""
    for field, value in options.getAllFields().items():
        values = value if field.isRepeated() else [value]
        kind = field.getJavaType().name()
        if kind == "ENUM" and any(v.getOptions().getDebugRedact() for v in values):
            return True
        if kind == "MESSAGE" and any(map(_has_marked_enum, values)):
            return True
    return False
