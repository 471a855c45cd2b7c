"""Reads the value of a scalar field from a JSON value."""

from __future__ import annotations

import base64
import math
import re
from decimal import Decimal, InvalidOperation
from typing import Any

from google.protobuf.descriptor import FieldDescriptor as Field

from ..scalars import floats
from .syntax import JsonError, Number, shown

_INTEGERS = {
    Field.CPPTYPE_INT32: ("int32", -(2**31), 2**31),
    Field.CPPTYPE_ENUM: ("int32", -(2**31), 2**31),
    Field.CPPTYPE_INT64: ("int64", -(2**63), 2**63),
    Field.CPPTYPE_UINT32: ("uint32", 0, 2**32),
    Field.CPPTYPE_UINT64: ("uint64", 0, 2**64),
}
_NOT_FINITE = {"NaN": math.nan, "Infinity": math.inf, "-Infinity": -math.inf}
_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?", re.ASCII)
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_scalar(field: Any, value: Any) -> Any:
    """The value of a field that holds no message. An enum is read as a number."""
    if field.cpp_type in _INTEGERS:
        return _integer(value, *_INTEGERS[field.cpp_type])
    match field.type:
        case Field.TYPE_BOOL:
            if not isinstance(value, bool):
                raise JsonError(f"Invalid bool value: {shown(value)}")
            return value
        case Field.TYPE_STRING:
            return read_string(value)
        case Field.TYPE_BYTES:
            return _bytes(value)
        case _:
            return _real(value, "float" if field.type == Field.TYPE_FLOAT else "double")


def read_string(value: Any) -> str:
    """A string that UTF-8 can hold."""
    if not isinstance(value, str):
        raise JsonError(f"Not a string value: {shown(value)}")
    if not value.isascii() and _SURROGATE.search(value):
        raise JsonError(f"Unpaired surrogate in string value: {shown(value)}")
    return value


def _digits(value: Any) -> str | None:
    """The text of a number, with or without quotes."""
    if isinstance(value, Number):
        return value.text
    if type(value) is int:
        return str(value)
    return value if isinstance(value, str) and _NUMBER.fullmatch(value) else None


def _integer(value: Any, kind: str, least: int, end: int) -> int:
    if type(value) is int and least <= value < end:
        return value
    try:
        number = Decimal(_digits(value) or "NaN")
    except InvalidOperation:
        number = Decimal("NaN")
    # The range is checked first: `int` of 1e999999999 would fill the memory.
    if number.is_finite() and not least <= number < end:
        raise JsonError(f"Out of range {kind} value: {shown(value)}")
    if not number.is_finite() or number != int(number):
        raise JsonError(f"Not an {kind} value: {shown(value)}")
    return int(number)


def _real(value: Any, kind: str) -> float:
    if isinstance(value, str) and value in _NOT_FINITE:
        return _NOT_FINITE[value]
    if (digits := _digits(value)) is None:
        raise JsonError(f"Not a {kind} value: {shown(value)}")
    number = floats.to_float32(float(digits)) if kind == "float" else float(digits)
    if math.isinf(number):
        raise JsonError(f"Out of range {kind} value: {shown(value)}")
    return number


def _bytes(value: Any) -> bytes:
    """Either alphabet of base64, with or without padding."""
    text = read_string(value).rstrip("=")
    try:
        return base64.b64decode(text + "=" * (-len(text) % 4), b"-_", validate=True)
    except ValueError:
        raise JsonError(f"Not a base64 value: {shown(value)}") from None
