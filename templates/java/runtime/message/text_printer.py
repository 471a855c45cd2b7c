"""Prints messages in the text format, exactly as Java's `toString()` does."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from json.encoder import encode_basestring_ascii
from typing import Any

from google.protobuf.descriptor import FieldDescriptor as Field
from google.protobuf.message import DecodeError

from ..._shared.loading import pool
from ..._shared.loading.tables import Table, by_descriptor
from ..._shared.scalars import long_text
from ..._shared.upb import bad_keys, reflection
from ..descriptors.type_registry import type_name_in
from ..lang.byte_arrays import encode_utf8
from ..lang.escaping import escape_bytes, escape_keeping_unicode
from ..lang.float_text import double_text, float_text
from ..unknown import entries
from ..unknown.field_set import UnknownFieldSet
from ..unknown.printer import Block, Lines, lay_out, unknown_lines
from ..wire.strings import text
from .field_order import java_key_order


@dataclass(frozen=True)
class TextPrinter:
    """The options of a printer. The defaults are those of `toString()`."""

    single_line: bool = False
    escape_non_ascii: bool = True
    short_lists: bool = False
    # Gives the upb descriptor for the type name in an Any, or None to leave it packed.
    find_type: Callable[[str, Any], Any] | None = None

    def print_message(self, pb: Any) -> str:
        return lay_out(self.line_makers().message(pb), self.single_line)

    def print_fields(self, fields: Iterable[tuple[Any, list[Any]]]) -> str:
        """Each field comes with its elements, its keys and values, or its one value."""
        makers = self.line_makers()
        lines = (line for each in fields for line in makers.values(*each))
        return lay_out(lines, self.single_line)

    def print_unknown_fields(self, fields: UnknownFieldSet) -> str:
        return lay_out(
            self.line_makers().unknown(entries.of_set(fields)), self.single_line
        )

    def print_value(self, field: Any, value: Any) -> str:
        if field.cpp_type == Field.CPPTYPE_MESSAGE:
            return self.print_message(value)
        return _speller(field, self.escape_non_ascii)(value)

    def hides(self, field: Any) -> bool:
        """Whether a marker is printed in the place of the field's values."""
        return False

    def line_makers(self) -> LineMakers:
        return _line_makers(self)


_Rule = tuple[str, Callable[[Any], str] | None, bool, bool]
"""A field's heading, its speller unless it holds messages, is it repeated, is it a map.

A named tuple would be slower to unpack.
"""


class LineMakers:
    """Makes the lines of messages, under one set of options."""

    def __init__(self, options: TextPrinter) -> None:
        self._options = options
        self._rules: Table[Any, _Rule] = Table(self._rule)

    def _rule(self, field: Any) -> _Rule:
        name, shape = field_name(field), (field.is_repeated, reflection.is_map(field))
        if field.cpp_type == Field.CPPTYPE_MESSAGE:
            return name, None, *shape
        return f"{name}: ", _speller(field, self._options.escape_non_ascii), *shape

    def message(self, pb: Any) -> Lines:
        if self._options.find_type and (packed := self.unpack(pb)) is not None:
            yield f"[{text(pb.type_url)}]", self.message(packed)
            return
        # upb lists the fields by number, with the extensions among them.
        for field, value in pb.ListFields():
            start, spell, is_repeated, is_map = self._rules[field]
            if is_map:
                yield from self._entries(field, bad_keys.all_items(pb, field, value))
                continue
            if is_repeated:
                if len(value) > 1 or self._options.short_lists:
                    yield from self.values(field, value)
                    continue
                value = value[0]
            yield start + spell(value) if spell else (start, self.message(value))
        if unknown := entries.of_message(pb):
            yield from unknown_lines(unknown)

    def values(self, field: Any, values: Any) -> Iterable[str | Block]:
        """The lines of a field's elements, or of its keys and values."""
        start, spell, is_repeated, is_map = self._rules[field]
        if is_map:
            return self._entries(field, values)
        if len(values) <= long_text.BATCH:
            values = values[:]  # Quicker, as upb ends a loop by raising.
        if spell is None:
            return ((start, self.message(value)) for value in values)
        if is_repeated and self._options.short_lists:
            return [f"{start}[{long_text.join(', ', map(spell, values))}]"]
        return (start + spell(value) for value in values)

    def unknown(self, fields: entries.Entries) -> Lines:
        return unknown_lines(fields)

    def _entries(self, field: Any, items: list[tuple[Any, Any]]) -> Lines:
        key_field, value_field = map(field.message_type.fields_by_number.get, (1, 2))
        name, spell_key = self._rules[field][0], self._rules[key_field][1] or str
        start, spell, _, _ = self._rules[value_field]
        if len(items) > 1:
            items = sorted(items, key=lambda item: java_key_order(key_field, item[0]))
        for key, value in items:
            line = start + spell(value) if spell else (start, self.message(value))
            yield name, iter((f"key: {spell_key(key)}", line))

    def unpack(self, pb: Any) -> Any:
        find_type = self._options.find_type
        if find_type is None or not is_any(pb.DESCRIPTOR):
            return None
        name = type_name_in(text(pb.type_url))
        descriptor = None if name is None else find_type(name, pb.DESCRIPTOR)
        if descriptor is None:
            return None
        try:
            return pool.message_class(descriptor).FromString(pb.value)
        except DecodeError:
            return None


# Keyed by the options, since Java's programs make a new printer for each call.
_line_makers = functools.lru_cache(maxsize=32)(LineMakers)


def is_any(descriptor: Any) -> bool:
    """Whether a type is `Any`. Another type of that name is a message like the rest."""
    if descriptor.full_name != "google.protobuf.Any":
        return False
    from ..._shared.proto_json import well_known

    return well_known.is_standard(descriptor)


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
    # JSON's encoder is the quickest way to see that nothing needs an escape.
    if type(value) is str and "'" not in value:
        quoted = encode_basestring_ascii(value)
        if len(quoted) == len(value) + 2:
            return quoted
    return f'"{escape_bytes(encode_utf8(text(value)))}"'


def _unicode_string(value: Any) -> str:
    return f'"{escape_keeping_unicode(text(value))}"'


def to_text(pb: Any) -> str:
    """Returns what Java's `toString()` gives for a upb message."""
    return TextPrinter().print_message(pb)


@by_descriptor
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
