"""Reads everyday JSON quickly, as the nested arguments of upb's constructor.

It decides nothing by itself. A value that is not in its field's usual form goes to the
`Reader`, and at an error, an extension or a dropped value it gives up, so that the
`Reader` starts again.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable
from types import NoneType
from typing import Any

from google.protobuf.descriptor import FieldDescriptor as Field
from google.protobuf.message import DecodeError

from ..loading import pool
from ..loading.tables import Table
from ..upb import reflection
from . import well_known
from .names import find_field, keys_of
from .reader import BOOLS, DEPTH_LIMIT, Reader, holds_null
from .scalars import read_scalar
from .syntax import Number

Convert = Callable[[Any, int], Any]
"""Takes a JSON value and the depth of its message, and gives what upb takes."""

# upb itself refuses an integer that is out of range, and a string that is not Unicode.
_TAKEN_AS_IS: dict[int, type] = {
    Field.TYPE_BOOL: bool,
    Field.TYPE_STRING: str,
    Field.TYPE_INT32: int,
    Field.TYPE_SINT32: int,
    Field.TYPE_SFIXED32: int,
    Field.TYPE_UINT32: int,
    Field.TYPE_FIXED32: int,
}
_is_integer = re.compile("-?[0-9]{1,20}").fullmatch
_SAFE_FLOAT = 3.4e38


class _Unusual(ValueError):
    """Only the `Reader` knows what to do here."""


def read(reader: Reader, value: Any, pb_class: Any) -> Any:
    """The message that `reader` would make of a JSON value, or None to let it try."""
    if pb_class.DESCRIPTOR.full_name in well_known.SPECIAL:
        return None
    try:
        return pb_class(**_converters(reader).objects[pb_class.DESCRIPTOR](value, -1))
    except (ValueError, OverflowError, DecodeError, RecursionError):
        return None


class _Converters:
    """The function that converts each type and each field, for one reader."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.objects: Table[Any, Convert] = Table(self._object)

    def _object(self, descriptor: Any) -> Convert:
        keys = keys_of(descriptor)
        table = Table(functools.partial(self._member, descriptor))
        oneofs = [{field.name for field in each.fields} for each in descriptor.oneofs]
        oneofs = [names for names in oneofs if len(names) > 1]
        ignore_unknown = self._reader.ignore_unknown

        def convert_object(members: Any, depth: int) -> dict[str, Any]:
            depth += 1
            if type(members) is not dict or depth > DEPTH_LIMIT:
                raise _Unusual
            if ignore_unknown and not members.keys() <= keys:
                members = {
                    k: v for k, v in members.items() if find_field(descriptor, k)
                }
            arguments = {}
            for key, value in members.items():
                name, as_is, convert = table[key]
                arguments[name] = (
                    value if type(value) is as_is else convert(value, depth)
                )
            if len(members) > 1:
                if len(arguments) < len(members):
                    raise _Unusual  # Both names of one field.
                for names in oneofs:
                    given = names.intersection(arguments)
                    if (
                        len(given) > 1
                        and sum(arguments[n] is not None for n in given) > 1
                    ):
                        raise _Unusual
            return arguments

        return convert_object

    def _member(self, descriptor: Any, key: str) -> tuple[str, type | None, Convert]:
        """A key's field name, the type that needs no converting, and the converter.

        upb's constructor leaves out a field that is None.
        """
        field = find_field(descriptor, key)
        if field is None or field.is_extension:
            raise _Unusual
        if reflection.is_map(field):
            return field.name, NoneType, self._map(field.message_type)
        if field.is_repeated:
            return field.name, NoneType, self._list(field)
        convert = self._element(field)
        if field.type in _TAKEN_AS_IS:
            return field.name, _TAKEN_AS_IS[field.type], _unless_null(convert)
        return field.name, None if holds_null(field) else NoneType, convert

    def _list(self, field: Any) -> Convert:
        convert, as_is = self._element(field), _TAKEN_AS_IS.get(field.type)

        def convert_list(elements: Any, depth: int) -> list[Any]:
            if type(elements) is not list:
                raise _Unusual
            return [e if type(e) is as_is else convert(e, depth) for e in elements]

        return convert_list

    def _map(self, entry: Any) -> Convert:
        key_field = entry.fields_by_number[1]
        convert = self._element(entry.fields_by_number[2])
        is_text = key_field.type == Field.TYPE_STRING
        bools = BOOLS if key_field.type == Field.TYPE_BOOL else {}

        def convert_map(members: Any, depth: int) -> dict[Any, Any]:
            if type(members) is not dict:
                raise _Unusual
            if is_text:
                return {key: convert(value, depth) for key, value in members.items()}
            entries = {
                read_scalar(key_field, bools.get(key, key)): convert(value, depth)
                for key, value in members.items()
            }
            if len(entries) < len(members):
                raise _Unusual
            return entries

        return convert_map

    def _element(self, field: Any) -> Convert:
        if field.message_type is None:
            return _scalar(field, self._reader)
        if field.message_type.full_name not in well_known.SPECIAL:
            return self.objects[field.message_type]
        reader, pb_class = self._reader, pool.message_class(field.message_type)

        def convert_well_known(value: Any, depth: int) -> Any:
            if reader.skips(value, field) or (value is None and not holds_null(field)):
                raise _Unusual
            pb = pb_class()
            reader.merge(value, pb, depth + 1)
            return pb

        return convert_well_known


_converters = functools.lru_cache(maxsize=32)(_Converters)


def _unless_null(convert: Convert) -> Convert:
    return lambda value, depth: None if value is None else convert(value, depth)


def _scalar(field: Any, reader: Reader) -> Convert:
    def convert_any(value: Any, depth: int) -> Any:
        return reader.scalar(value, field)

    def convert_int64(value: Any, depth: int) -> Any:
        if type(value) is str and _is_integer(value):
            return int(value)
        return reader.scalar(value, field)

    def convert_real(value: Any, depth: int) -> Any:
        if type(value) is Number and abs(number := float(value.text)) < _SAFE_FLOAT:
            return number
        return reader.scalar(value, field)

    def convert_enum(value: Any, depth: int) -> Any:
        if (type(value) is str or type(value) is int) and value in numbers:
            return numbers[value]
        return reader.scalar(value, field)

    match field.cpp_type:
        case Field.CPPTYPE_INT64 | Field.CPPTYPE_UINT64:
            return convert_int64
        case Field.CPPTYPE_FLOAT | Field.CPPTYPE_DOUBLE:
            return convert_real
        case Field.CPPTYPE_ENUM:
            numbers = reflection.enum_numbers(field.enum_type)
            return convert_enum
        case _:
            return convert_any
