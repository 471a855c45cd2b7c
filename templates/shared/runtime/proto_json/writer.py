"""Writes a upb message as JSON text, in one pass over the fields that are set."""

from __future__ import annotations

import binascii
import functools
import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from json.encoder import encode_basestring
from typing import Any

from google.protobuf.descriptor import FieldDescriptor as Field
from google.protobuf.message import DecodeError

from ..loading import pool
from ..loading.tables import Table
from ..scalars import long_text
from ..scalars.floats import shortest_float32
from ..upb import bad_keys, reflection
from . import well_known
from .layout import COMPACT, Layout
from .names import key_of, keys_of
from .syntax import JsonError, OutOfRange

Write = Callable[[Any], str]
"""Gives the JSON text of a value, as upb holds it."""

_ListFields = Callable[[Any], list[tuple[Any, Any]]]
_number = operator.attrgetter("number")
_NOT_FINITE = {math.inf: '"Infinity"', -math.inf: '"-Infinity"'}


def _items_by_key(pb: Any, field: Any, stored: Any) -> list[tuple[Any, Any]]:
    keys = list(stored)
    if bad_keys.any_in(keys):
        raise JsonError(
            f"A key of {reflection.declared_full_name(field)} is not UTF-8."
        )
    return [(key, stored[key]) for key in sorted(keys)]


def _spell_float32(value: float) -> str:
    return repr(shortest_float32(value))


@dataclass(frozen=True)
class Writer:
    """The options of writing. None is a lambda, so that a writer pickles."""

    write_mask: Callable[[Any], str]
    write_time: Callable[[Any], str] = well_known.write_time
    layout: Layout = COMPACT
    declared_names: bool = False
    enums_as_numbers: bool = False
    # Otherwise by number. Extensions then come last.
    declaration_order: bool = False
    quote: Callable[[str], str] = encode_basestring
    spell_double: Callable[[float], str] = repr
    spell_float32: Callable[[float], str] = _spell_float32
    # Spells the number of a `Value`.
    spell_number: Callable[[float], str] = repr
    # Picks the fields that are written even when they are not set.
    writes_unset: Callable[[Any], bool] | None = None
    find_type: Callable[[str, Any], Any] = reflection.message_named
    map_items: Callable[[Any, Any, Any], list[tuple[Any, Any]]] = _items_by_key
    # upb hands over a proto2 string as bytes when it is not UTF-8.
    decode: Callable[[bytes], str] = operator.methodcaller("decode", errors="replace")

    def write(self, pb: Any) -> str:
        """Raises `JsonError` for a message that has no JSON form."""
        try:
            return _converters(self).messages[pb.DESCRIPTOR](pb)
        except RecursionError:
            raise JsonError("The message is nested too deep to write.") from None


class _Converters:
    """The function that writes each type and each field, under one set of options."""

    def __init__(self, options: Writer) -> None:
        self._options = options
        self._layout = options.layout
        self.messages: Table[Any, Write] = Table(self._message)
        self._listers: Table[Any, _ListFields] = Table(self._lister)
        self._members: Table[Any, tuple[str, Write, bool]] = Table(self._member)

    def _message(self, descriptor: Any) -> Write:
        options, name = self._options, descriptor.full_name
        if name not in well_known.SPECIAL:
            return self._object(descriptor)
        well_known.check(descriptor)
        if name == well_known.ANY:
            return self._any
        if name == well_known.MASK:
            return lambda pb: options.quote(options.write_mask(pb))
        if name in well_known.TIMES:
            return lambda pb: f'"{options.write_time(pb)}"'
        if name == well_known.VALUE:
            return self._value
        return self._only_field(descriptor.fields[0])

    def _object(self, descriptor: Any) -> Callable[..., str]:
        list_fields, table = self._listers[descriptor], self._members
        join, close = self._layout.between_members.join, self._layout.close_object
        map_items, quote = self._options.map_items, self._options.quote

        def write_object(pb: Any, first_member: str = "") -> str:
            members = [first_member] if first_member else []
            for field, value in list_fields(pb):
                key, write, is_map = table[field]
                if type(value) is str:
                    members.append(key + quote(value))
                elif is_map:
                    members.append(key + write(map_items(pb, field, value)))
                else:
                    members.append(key + write(value))
            return close(join(members))

        return write_object

    def _lister(self, descriptor: Any) -> _ListFields:
        """What gives the fields to write and their values, in order."""
        options, fields = self._options, list(descriptor.fields)
        list_set: _ListFields = pool.message_class(descriptor).ListFields
        always = list(filter(options.writes_unset or _never, fields))
        if reflection.is_map_entry(descriptor):
            always = fields
        order = _declaration_order if options.declaration_order else _number
        is_in_order = sorted(fields, key=order) == sorted(fields, key=_number)
        if is_in_order and not always and not descriptor.extension_ranges:
            return list_set
        places = Table(order)

        def list_fields(pb: Any) -> list[tuple[Any, Any]]:
            pairs = list_set(pb)
            if always:
                unset = set(always).difference(field for field, _ in pairs)
                pairs += [(field, getattr(pb, field.name)) for field in unset]
            if len(pairs) > 1:
                pairs.sort(key=lambda pair: places[pair[0]])
            return pairs

        return list_fields

    def _member(self, field: Any) -> tuple[str, Write, bool]:
        """A field's key, what writes its value, and whether that takes map items."""
        key = key_of(field, self._options.declared_names)
        if field.is_extension and key in keys_of(field.containing_type):
            name = field.containing_type.full_name
            raise JsonError(f'Two fields of {name} would have the key "{key}".')
        return self._key(key), self._field(field), reflection.is_map(field)

    def _key(self, key: str) -> str:
        return self._options.quote(key) + self._layout.colon

    def _only_field(self, field: Any) -> Write:
        """A wrapper, a `ListValue` or a `Struct` is written as its field is."""
        write, get = self._field(field), reflection.getter(field)
        if reflection.is_map(field):
            return lambda pb: write(self._options.map_items(pb, field, get(pb)))
        return lambda pb: write(get(pb))

    def _any(self, pb: Any) -> str:
        if not pb.type_url and not pb.value:
            return "{}"
        if type(type_url := pb.type_url) is bytes:
            type_url = self._options.decode(type_url)
        _, slash, name = type_url.rpartition("/")
        if not slash:
            raise JsonError(f"Invalid type url found: {type_url}")
        if (descriptor := self._options.find_type(name, pb.DESCRIPTOR)) is None:
            raise JsonError(f"Cannot find type for url: {type_url}")
        try:
            packed = pool.message_class(descriptor).FromString(pb.value)
        except DecodeError as error:
            raise JsonError(str(error)) from None
        url = self._key("@type") + self._options.quote(type_url)
        write: Any = self.messages[descriptor]
        if name in well_known.SPECIAL:
            members = url, self._key("value") + write(packed)
            return self._layout.close_object(self._layout.between_members.join(members))
        return str(write(packed, url))

    def _value(self, pb: Any) -> str:
        for field, value in pb.ListFields():
            if type(value) is not float:
                return self._members[field][1](value)
            if not math.isfinite(value):
                raise OutOfRange(
                    "google.protobuf.Value cannot encode double values for infinity or"
                    " nan, because they would be parsed as a string."
                )
            return self._options.spell_number(value)
        return "null"

    def _field(self, field: Any) -> Write:
        if reflection.is_map(field):
            return self._map(field)
        write = self._element(field)
        return self._list(write) if field.is_repeated else write

    def _list(self, write: Write) -> Write:
        comma, close = self._layout.between_elements, self._layout.close_array

        def write_list(stored: Any) -> str:
            if (count := len(stored)) == 1:
                return close(write(stored[0]))
            if count > long_text.BATCH:
                return close(long_text.join(comma, map(write, stored)))
            # A slice is quicker, as upb ends a loop by raising.
            return close(comma.join(map(write, stored[:])))

        return write_list

    def _map(self, field: Any) -> Write:
        key_field, value_field = map(field.message_type.fields_by_number.get, (1, 2))
        is_text = key_field.type == Field.TYPE_STRING
        key = self._element(key_field) if is_text else _quoted_lower_case
        write, colon = self._element(value_field), self._layout.colon
        join, close = self._layout.between_members.join, self._layout.close_object

        def write_map(items: list[tuple[Any, Any]]) -> str:
            return close(join([key(k) + colon + write(value) for k, value in items]))

        def write_map_with_bad_keys(items: list[tuple[Any, Any]]) -> str:
            # Keys that are not UTF-8 can read alike, and then the last one stays.
            members = {key(k): write(value) for k, value in items}
            return close(join(map(colon.join, members.items())))

        return write_map_with_bad_keys if bad_keys.are_possible(field) else write_map

    def _element(self, field: Any) -> Write:
        options = self._options
        match field.cpp_type:
            case Field.CPPTYPE_MESSAGE:
                return self.messages[field.message_type]
            case Field.CPPTYPE_STRING if field.type == Field.TYPE_BYTES:
                return _base64
            case Field.CPPTYPE_STRING:
                quote, decode = options.quote, options.decode
                return lambda text: quote(text if type(text) is str else decode(text))
            case Field.CPPTYPE_INT64 | Field.CPPTYPE_UINT64:
                return '"%d"'.__mod__
            case Field.CPPTYPE_BOOL:
                return ("false", "true").__getitem__
            case Field.CPPTYPE_FLOAT:
                return _real(options.spell_float32)
            case Field.CPPTYPE_DOUBLE:
                return _real(options.spell_double)
            case Field.CPPTYPE_ENUM if field.enum_type.full_name == well_known.NULL:
                well_known.check(field.enum_type)
                return lambda number: "null"
            case Field.CPPTYPE_ENUM if not options.enums_as_numbers:
                names = reflection.enum_names(field.enum_type)
                quoted = {number: f'"{name}"' for number, name in names.items()}
                return lambda number: quoted.get(number) or repr(number)
            case _:
                return repr


# Keyed by the options, since Java's programs make a new printer for each call.
_converters = functools.lru_cache(maxsize=32)(_Converters)


def _never(field: Any) -> bool:
    return False


def _declaration_order(field: Any) -> int:
    declared = len(field.containing_type.fields)
    return int(declared + field.number if field.is_extension else field.index)


def _quoted_lower_case(key: int) -> str:
    return f'"{key}"'.lower()


def _base64(data: bytes) -> str:
    return f'"{binascii.b2a_base64(data, newline=False).decode()}"'


def _real(spell: Write) -> Write:
    def write_real(value: float) -> str:
        return spell(value) if math.isfinite(value) else _NOT_FINITE.get(value, '"NaN"')

    return write_real
