"""Prints messages in the text format, exactly as Java's `toString()` does."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple

from google.protobuf.descriptor import FieldDescriptor as Field
from google.protobuf.message import DecodeError

from ..._shared.loading import pool
from ..._shared.scalars import long_text
from ..._shared.upb import bad_keys, reflection
from ..._shared.upb.tables import Table
from ..descriptors.type_registry import type_name_in
from ..lang.byte_arrays import encode_utf8
from ..lang.escaping import escape_bytes, escape_keeping_unicode
from ..lang.float_text import double_text, float_text
from ..unknown import entries
from ..unknown.field_set import UnknownFieldSet
from ..unknown.printer import Block, Lines, lay_out, unknown_lines
from ..wire.strings import text
from .field_order import java_key_order

_needs_escape = re.compile(r"""[^ -~]|["'\\]""").search


@dataclass(frozen=True)
class TextPrinter:
    """The options of a printer. The defaults are those of `toString()`."""

    single_line: bool = False
    escape_non_ascii: bool = True
    short_lists: bool = False
    # Gives the upb descriptor for the type name in an Any, or None to leave it packed.
    find_type: Callable[[str], Any] | None = None

    def print_message(self, pb: Any) -> str:
        return lay_out(_line_makers(self).message(pb), self.single_line)

    def print_fields(self, fields: Iterable[tuple[Any, list[Any]]]) -> str:
        """Each field comes with its elements, its keys and values, or its one value."""
        makers = _line_makers(self)
        lines = (line for each in fields for line in makers.values(*each))
        return lay_out(lines, self.single_line)

    def print_unknown_fields(self, fields: UnknownFieldSet) -> str:
        return lay_out(unknown_lines(entries.of_set(fields)), self.single_line)

    def print_value(self, field: Any, value: Any) -> str:
        if field.cpp_type == Field.CPPTYPE_MESSAGE:
            return self.print_message(value)
        return _speller(field, self.escape_non_ascii)(value)


class _Rule(NamedTuple):
    """How a field is printed."""

    # A message's heading, or what comes before a scalar.
    start: str
    # None for a message.
    spell: Callable[[Any], str] | None
    is_repeated: bool
    is_map: bool


class _LineMakers:
    """Makes the lines of messages, under one set of options."""

    def __init__(self, options: TextPrinter) -> None:
        self._options = options
        self._rules: Table[Any, _Rule] = Table(self._rule)

    def _rule(self, field: Any) -> _Rule:
        name, shape = field_name(field), (field.is_repeated, reflection.is_map(field))
        if field.cpp_type == Field.CPPTYPE_MESSAGE:
            return _Rule(name, None, *shape)
        spell = _speller(field, self._options.escape_non_ascii)
        return _Rule(f"{name}: ", spell, *shape)

    def message(self, pb: Any) -> Lines:
        if self._options.find_type and (packed := self._unpack(pb)) is not None:
            yield f"[{pb.type_url}]", self.message(packed)
            return
        # upb lists the fields by number, with the extensions among them.
        for field, value in pb.ListFields():
            start, spell, is_repeated, is_map = self._rules[field]
            if not is_repeated:
                yield start + spell(value) if spell else (start, self.message(value))
            elif is_map:
                yield from self.values(field, bad_keys.all_items(pb, field, value))
            else:
                yield from self.values(field, value)
        if unknown := entries.of_message(pb):
            yield from unknown_lines(unknown)

    def values(self, field: Any, values: Any) -> Iterable[str | Block]:
        """The lines of a field's elements, or of its keys and values."""
        start, spell, is_repeated, is_map = self._rules[field]
        if is_map:
            return self._entries(start, field.message_type, values)
        if len(values) <= long_text.BATCH:
            values = values[:]  # Quicker, as upb ends a loop by raising.
        if spell is None:
            return zip(repeat(start), map(self.message, values))
        if is_repeated and self._options.short_lists:
            return [f"{start}[{long_text.join(', ', map(spell, values))}]"]
        return map(start.__add__, map(spell, values))

    def _entries(self, name: str, entry: Any, items: list[tuple[Any, Any]]) -> Lines:
        key_field, value_field = entry.fields_by_number[1], entry.fields_by_number[2]
        if len(items) > 1:
            items = sorted(items, key=lambda item: java_key_order(key_field, item[0]))
        for key, value in items:
            yield name, iter(
                (self._line(key_field, key), self._line(value_field, value))
            )

    def _line(self, field: Any, value: Any) -> str | Block:
        start, spell, _, _ = self._rules[field]
        return start + spell(value) if spell else (start, self.message(value))

    def _unpack(self, pb: Any) -> Any:
        find_type = self._options.find_type
        if find_type is None or pb.DESCRIPTOR.full_name != "google.protobuf.Any":
            return None
        name = type_name_in(pb.type_url)
        descriptor = None if name is None else find_type(name)
        if descriptor is None:
            return None
        try:
            return pool.message_class(descriptor).FromString(pb.value)
        except DecodeError:
            return None


# Keyed by the options, since Java's programs make a new printer for each call.
_line_makers = functools.lru_cache(maxsize=32)(_LineMakers)


def _speller(field: Any, escape_non_ascii: bool) -> Callable[[Any], str]:
    match field.type:
        case Field.TYPE_STRING:
            return _ascii_string if escape_non_ascii else _unicode_string
        case Field.TYPE_BYTES:
            return lambda data: f'"{escape_bytes(data)}"'
        case Field.TYPE_BOOL:
            return lambda flag: "true" if flag else "false"
        case Field.TYPE_FLOAT:
            return float_text
        case Field.TYPE_DOUBLE:
            return double_text
        case Field.TYPE_ENUM:
            names = reflection.enum_names(field.enum_type)
            return lambda value: names.get(value) or str(value)
        case _:
            return str


def _ascii_string(value: Any) -> str:
    if type(value) is str and not _needs_escape(value):
        return f'"{value}"'
    return f'"{escape_bytes(encode_utf8(text(value)))}"'


def _unicode_string(value: Any) -> str:
    return f'"{escape_keeping_unicode(text(value))}"'


def to_text(pb: Any) -> str:
    """Returns what Java's `toString()` gives for a upb message."""
    return TextPrinter().print_message(pb)


@functools.cache
def field_name(field: Any) -> str:
    """How the text format spells a field."""
    message = field.message_type
    if field.is_extension:
        if reflection.is_set_item(field):
            return f"[{message.full_name}]"
        return f"[{field.full_name}]"
    name = pool.declared_name(field)
    is_like_proto2_group = (
        field.type == Field.TYPE_GROUP
        and message.name.lower() == name
        and message.containing_type is field.containing_type
    )
    return str(message.name) if is_like_proto2_group else name
