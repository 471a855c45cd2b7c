"""Turns a upb message into a dict of plain values, with a key for every field."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from typing import Any, Literal

from ..loading import pool
from ..loading.tables import Table
from ..upb import bad_keys, reflection

Decode = Callable[[bytes], str]
"""Reads a proto2 string that is not UTF-8, which upb hands over as bytes."""

_Convert = Callable[[Any], Any]
_Shape = Literal["whole", "list", "map", "bad keys"]

# A slice is a list, and quicker than a loop, which upb ends by raising.
_as_list = operator.itemgetter(slice(None))


def to_dict(pb: Any, decode: Decode = bad_keys.readable) -> dict[str, Any]:
    """The fields by their names in the schema, then the extensions that are set."""
    try:
        values: dict[str, Any] = _converters(decode).messages[pb.DESCRIPTOR](pb)
    except RecursionError:
        raise ValueError("The message is nested too deep for a dict.") from None
    return values


def key_of(field: Any) -> str:
    """A field's key in a dict."""
    return f"[{field.full_name}]" if field.is_extension else pool.declared_name(field)


class _Converters:
    """The function that converts each type and each field."""

    def __init__(self, decode: Decode) -> None:
        self._decode = decode
        self.messages: Table[Any, _Convert] = Table(self._message)
        self._fields = Table(self._field)

    def _message(self, descriptor: Any) -> _Convert:
        fields, table = descriptor.fields, self._fields
        unset = {key_of(field): self._unset(field) for field in fields}
        maps = [key_of(field) for field in fields if reflection.is_map(field)]
        lists = [key_of(f) for f in fields if f.is_repeated and key_of(f) not in maps]
        list_fields = pool.message_class(descriptor).ListFields

        def convert_message(pb: Any) -> dict[str, Any]:
            values = unset.copy()
            for key in lists:
                values[key] = []
            for key in maps:
                values[key] = {}
            for field, value in list_fields(pb):
                key, convert, shape = table[field]
                if type(value) is str or convert is None:
                    values[key] = value
                elif shape == "whole":
                    values[key] = convert(value)
                elif shape == "list":
                    elements = values[key] = []
                    for each in value[:]:
                        elements.append(each if type(each) is str else convert(each))
                elif shape == "map":
                    entries = values[key]
                    for each in sorted(value):
                        entries[each] = convert(value[each])
                else:
                    values[key] = self._map_with_bad_keys(pb, field, convert)
            return values

        return convert_message

    def _unset(self, field: Any) -> Any:
        if field.has_presence or field.is_repeated:
            return None
        convert = self._element(field)
        return convert(field.default_value) if convert else field.default_value

    def _field(self, field: Any) -> tuple[str, _Convert | None, _Shape]:
        """A field's key, its converter if it needs one, and what that is applied to."""
        key = key_of(field)
        if reflection.is_map(field):
            convert = self._element(field.message_type.fields_by_number[2]) or _same
            return key, convert, "bad keys" if bad_keys.are_possible(field) else "map"
        element = self._element(field)
        if not field.is_repeated:
            return key, element, "whole"
        return (key, element, "list") if element else (key, _as_list, "whole")

    def _map_with_bad_keys(self, pb: Any, field: Any, convert: _Convert) -> Any:
        items = bad_keys.all_items(pb, field, reflection.get(pb, field))
        entries = {
            self._decode(key) if type(key) is bytes else key: convert(value)
            for key, value in items
        }
        if len(entries) < len(items):
            name = reflection.declared_full_name(field)
            raise ValueError(f"Two keys of {name} are not UTF-8, and read alike.")
        return entries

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


def _same(value: Any) -> Any:
    return value
