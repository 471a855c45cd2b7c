"""Checks the values that a printer is handed, and converts them for `TextPrinter`."""

from __future__ import annotations

import struct
from collections.abc import Iterable
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from google.protobuf.descriptor import FieldDescriptor as Field

from ...._shared.upb.reflection import is_map
from ...descriptors.lookup import is_enum_value, upb_field
from ...lang.arguments import as_bytes, wrong_type
from ...lang.byte_arrays import signed
from ...lang.exceptions import IllegalArgumentException
from ...message.enums import EnumLite
from ...wire.encoding import bits_of, float32
from ...wire.strings import storable_text
from ..text_streams import readable_pb

if TYPE_CHECKING:
    from ...descriptors.field import FieldDescriptor

_UNSIGNED_WIDTHS = {Field.CPPTYPE_UINT32: 32, Field.CPPTYPE_UINT64: 64}


def field_values(field: FieldDescriptor, value: Any) -> tuple[Any, list[Any]]:
    """upb's field with its printable values, from what `getField` returns."""
    upb = upb_field(field)
    if not upb.is_repeated:
        return upb, [printable(upb, value)]
    if not isinstance(value, Iterable) or isinstance(value, str | bytes):
        raise wrong_type(value, "a list")
    values = [printable(upb, each) for each in value]
    return upb, [(each.key, each.value) for each in values] if is_map(upb) else values


def printable(field: Any, value: Any) -> Any:
    """One value or element. An unsigned one may be negative, as it is in Java."""
    match field.cpp_type:
        case Field.CPPTYPE_MESSAGE:
            return readable_pb(value)
        case Field.CPPTYPE_STRING if field.type == Field.TYPE_BYTES:
            return as_bytes(value)
        case Field.CPPTYPE_STRING:
            return storable_text(value)
        case Field.CPPTYPE_ENUM:
            return _enum(value)
        case Field.CPPTYPE_BOOL:
            if value not in (True, False):
                raise wrong_type(value, "bool")
            return value
        case Field.CPPTYPE_FLOAT | Field.CPPTYPE_DOUBLE:
            return _real(field, value)
        case _:
            return _integer(field, value)


def _enum(value: Any) -> str | int:
    """The name of a descriptor, which tells aliases apart, or else the number."""
    if is_enum_value(value):
        return value.getName() if value.getIndex() >= 0 else value.getNumber()
    number = value.getNumber() if isinstance(value, EnumLite) else value
    if not isinstance(number, Integral):
        raise wrong_type(value, "an EnumValueDescriptor")
    return int(number)


def _real(field: Any, value: Any) -> float:
    if not isinstance(value, Real):
        raise wrong_type(value, "float")
    number = float(value)
    if field.cpp_type == Field.CPPTYPE_FLOAT:
        (number,) = struct.unpack("<f", float32(number))
    return number


def _integer(field: Any, value: Any) -> int:
    if not isinstance(value, Integral):
        raise wrong_type(value, "int")
    number = int(value)
    if width := _UNSIGNED_WIDTHS.get(field.cpp_type):
        return bits_of(number, width)
    width = 32 if field.cpp_type == Field.CPPTYPE_INT32 else 64
    if number != signed(number, width):
        raise IllegalArgumentException(
            f"{number} is out of range for {field.full_name}"
        )
    return number
