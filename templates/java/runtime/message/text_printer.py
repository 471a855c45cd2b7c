"""Prints messages in the text format, exactly as Java's `toString()` does."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from google.protobuf.descriptor import FieldDescriptor as Field
from google.protobuf.message import DecodeError

from ..._shared.loading import pool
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
from .field_order import java_key_order, set_fields


@dataclass(frozen=True)
class TextPrinter:
    """The options of a printer. The defaults are those of `toString()`."""

    single_line: bool = False
    escape_non_ascii: bool = True
    short_lists: bool = False
    # Gives the upb descriptor for the type name in an Any, or None to leave it packed.
    find_type: Callable[[str], Any] | None = None

    def print_message(self, pb: Any) -> str:
        return lay_out(self._message(pb), self.single_line)

    def print_fields(self, fields: Iterable[tuple[Any, list[Any]]]) -> str:
        """Each field comes with its elements, its keys and values, or its one value."""
        lines = (
            line for field, values in fields for line in self._values(field, values)
        )
        return lay_out(lines, self.single_line)

    def print_unknown_fields(self, fields: UnknownFieldSet) -> str:
        return lay_out(unknown_lines(entries.of_set(fields)), self.single_line)

    def print_value(self, field: Any, value: Any) -> str:
        if field.cpp_type == Field.CPPTYPE_MESSAGE:
            return self.print_message(value)
        return self._scalar(field, value)

    def _message(self, pb: Any) -> Lines:
        if (packed := self._unpack(pb)) is not None:
            yield Block(f"[{pb.type_url}]", self._message(packed))
            return
        for field, value in set_fields(pb):
            if reflection.is_map(field):
                value = bad_keys.all_items(pb, field, value)
            yield from self._values(field, value if field.is_repeated else [value])
        yield from unknown_lines(entries.of_message(pb))

    def _values(self, field: Any, values: Any) -> Lines:
        name = field_name(field)
        if reflection.is_map(field):
            key_field = field.message_type.fields_by_number[1]
            for item in sorted(
                values, key=lambda item: java_key_order(key_field, item[0])
            ):
                yield Block(name, self._map_entry(field.message_type, *item))
        elif self.short_lists and field.is_repeated and field.message_type is None:
            shown = (self._scalar(field, each) for each in values)
            yield f"{name}: [{long_text.join(', ', shown)}]"
        else:
            for value in values:
                yield self._field(name, field, value)

    def _unpack(self, pb: Any) -> Any:
        if self.find_type is None or pb.DESCRIPTOR.full_name != "google.protobuf.Any":
            return None
        name = type_name_in(pb.type_url)
        descriptor = None if name is None else self.find_type(name)
        if descriptor is None:
            return None
        try:
            return pool.message_class(descriptor).FromString(pb.value)
        except DecodeError:
            return None

    def _map_entry(self, entry: Any, key: Any, value: Any) -> Lines:
        yield self._field("key", entry.fields_by_number[1], key)
        yield self._field("value", entry.fields_by_number[2], value)

    def _field(self, name: str, field: Any, value: Any) -> str | Block:
        if field.cpp_type == Field.CPPTYPE_MESSAGE:
            return Block(name, self._message(value))
        return f"{name}: {self._scalar(field, value)}"

    def _scalar(self, field: Any, value: Any) -> str:
        match field.type:
            case Field.TYPE_STRING:
                string = text(value)
                if self.escape_non_ascii:
                    return f'"{escape_bytes(encode_utf8(string))}"'
                return f'"{escape_keeping_unicode(string)}"'
            case Field.TYPE_BYTES:
                return f'"{escape_bytes(value)}"'
            case Field.TYPE_BOOL:
                return "true" if value else "false"
            case Field.TYPE_FLOAT:
                return float_text(value)
            case Field.TYPE_DOUBLE:
                return double_text(value)
            case Field.TYPE_ENUM if not isinstance(value, str):
                return reflection.enum_names(field.enum_type).get(value) or str(value)
            case _:
                return str(value)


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
