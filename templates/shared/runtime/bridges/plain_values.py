"""Checks the value of a scalar field in a dict, more strictly than upb does."""

from __future__ import annotations

import enum
import math
from typing import Any

from google.protobuf.descriptor import FieldDescriptor as Field

from ..loading import pool
from ..scalars.floats import to_float32
from ..upb import reflection
from .origins import stranger

_NUMPY_SCALAR_KINDS = ("b", "i", "u", "f", "S", "U")


def plain_type(field: Any) -> type:
    """The type of a field's values in a dict. An enum's are names."""
    match field.cpp_type:
        case Field.CPPTYPE_STRING:
            return bytes if field.type == Field.TYPE_BYTES else str
        case Field.CPPTYPE_ENUM:
            return str
        case Field.CPPTYPE_BOOL:
            return bool
        case Field.CPPTYPE_FLOAT | Field.CPPTYPE_DOUBLE:
            return float
        case _:
            return int


def checked(field: Any, value: Any) -> Any:
    """What to store for a value, or `ValueError`. upb checks an integer's range."""
    if hasattr(value, "dtype") and _is_numpy_scalar(value):
        value = value.item()
    if field.enum_type is not None:
        return _enum_number(field.enum_type, value)
    expected = plain_type(field)
    if isinstance(value, bool) and expected is not bool:
        raise wrong_type(expected.__name__, value)
    if expected is float and isinstance(value, int | float):
        return _real(field, value)
    if expected is bytes and isinstance(value, bytearray | memoryview):
        return bytes(value)
    if not isinstance(value, expected):
        raise wrong_type(expected.__name__, value)
    return value


def wrong_type(expected: str, value: Any) -> ValueError:
    """The error for a value of another type."""
    if isinstance(value, float) and math.isnan(value):
        return ValueError(
            f"expected {expected}, got NaN. pandas keeps None with `dtype=object`"
        )
    found = "None" if value is None else type_name(value)
    return ValueError(f"expected {expected}, got {found}")


def type_name(value: Any, expected: type | None = None) -> str:
    """With its module, since two packages may have classes of one name."""
    cls = type(value)
    name = f"{cls.__module__}.{cls.__qualname__}".removeprefix("builtins.")
    return stranger(value, expected) or name


def _is_numpy_scalar(value: Any) -> bool:
    """Not of a date or a time, whose `item()` can be a bare number."""
    return value.ndim == 0 and getattr(value.dtype, "kind", "") in _NUMPY_SCALAR_KINDS


def _real(field: Any, value: float) -> float:
    try:
        number = float(value)
    except OverflowError:
        raise ValueError("the integer is too large for a float") from None
    if field.type == Field.TYPE_FLOAT:
        if math.isfinite(number) and math.isinf(to_float32(number)):
            raise ValueError(f"{number} is too large for a 32-bit float")
    elif isinstance(value, int) and number != value:
        raise ValueError(f"a double would round the integer {value}")
    return number


def _enum_number(descriptor: Any, value: Any) -> int:
    numbers = reflection.enum_numbers(descriptor)
    if isinstance(value, enum.Enum):
        if not pool.is_bound(descriptor) or type(value) is not pool.wrapper_class(
            descriptor
        ):
            raise wrong_type(descriptor.full_name, value)
        # A Rust-style member is its number, and a Java-style one has it.
        member: Any = value
        value = int(value) if isinstance(value, int) else member.getNumber()
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise wrong_type(f"a name or a number of {descriptor.full_name}", value)
    if value in numbers:
        return numbers[value]
    if isinstance(value, str) or descriptor.is_closed:
        raise ValueError(f"{descriptor.full_name} has no value {value!r}")
    return value
