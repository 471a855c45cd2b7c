"""Turns a upb message into a dict of plain values, with a key for every field."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from ..loading import pool
from ..upb import bad_keys, reflection
from ..upb.tables import Table

Decode = Callable[[bytes], str]
"""Reads a proto2 string that is not UTF-8, which upb hands over as bytes."""

_Convert = Callable[[Any], Any]


def to_dict(pb: Any, decode: Decode = bad_keys.readable) -> dict[str, Any]:
    """The fields by their names in the schema, then the extensions that are set."""
    values: dict[str, Any] = _converters(decode).messages[pb.DESCRIPTOR](pb)
    return values


def key_of(field: Any) -> str:
    """A field's key in a dict."""
    return f"[{field.full_name}]" if field.is_extension else pool.declared_name(field)


class _Converters:
    """The function that converts each type and each field."""

    def __init__(self, decode: Decode) -> None:
        self._decode = decode
        self.messages: Table[Any, _Convert] = Table(self._message)
        self._fields: Table[Any, tuple[str, _Convert | None, bool]] = Table(self._field)

    def _message(self, descriptor: Any) -> _Convert:
        fields, table = descriptor.fields, self._fields
        unset = {key_of(field): self._unset(field) for field in fields}
        containers = [
            (key_of(field), dict if reflection.is_map(field) else list)
            for field in fields
            if field.is_repeated
        ]
        list_fields = pool.message_class(descriptor).ListFields

        def convert_message(pb: Any) -> dict[str, Any]:
            values = unset.copy()
            for key, empty in containers:
                values[key] = empty()
            for field, value in list_fields(pb):
                key, convert, is_map = table[field]
                if is_map:
                    value = bad_keys.all_items(pb, field, value)
                values[key] = convert(value) if convert else value
            return values

        return convert_message

    def _unset(self, field: Any) -> Any:
        if field.has_presence or field.is_repeated:
            return None
        convert = self._element(field)
        return convert(field.default_value) if convert else field.default_value

    def _field(self, field: Any) -> tuple[str, _Convert | None, bool]:
        """A field's key, its converter if it needs one, and whether it is a map."""
        if reflection.is_map(field):
            return key_of(field), self._map(field), True
        convert = self._element(field)
        return key_of(field), _list(convert) if field.is_repeated else convert, False

    def _map(self, field: Any) -> _Convert:
        convert = self._element(field.message_type.fields_by_number[2]) or _same
        decode = self._decode

        def convert_map(items: list[tuple[Any, Any]]) -> dict[Any, Any]:
            entries = {
                decode(key) if type(key) is bytes else key: convert(value)
                for key, value in items
            }
            if len(entries) < len(items):
                name = reflection.declared_full_name(field)
                raise ValueError(f"Two keys of {name} are not UTF-8, and read alike.")
            return entries

        return convert_map

    def _element(self, field: Any) -> _Convert | None:
        if field.message_type is not None:
            return self.messages[field.message_type]
        if field.enum_type is not None:
            names = reflection.enum_names(field.enum_type)
            return lambda number: names.get(number, number)
        if field.type == field.TYPE_STRING:
            decode = self._decode
            return lambda text: text if type(text) is str else decode(text)
        return None


_converters = functools.cache(_Converters)


def _list(convert: _Convert | None) -> _Convert:
    # A slice is a list, and quicker than a loop, which upb ends by raising.
    if convert is None:
        return lambda stored: stored[:]
    return lambda stored: list(map(convert, stored[:]))


def _same(value: Any) -> Any:
    return value
