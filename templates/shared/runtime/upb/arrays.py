"""Repeated fields as numpy arrays. Only numpy's own calls lead here, so it is there."""

from __future__ import annotations

from collections.abc import Collection
from importlib import import_module
from typing import Any, NoReturn

from google.protobuf.descriptor import FieldDescriptor

_NUMBER_DTYPES = {
    FieldDescriptor.CPPTYPE_INT32: "int32",
    FieldDescriptor.CPPTYPE_INT64: "int64",
    FieldDescriptor.CPPTYPE_UINT32: "uint32",
    FieldDescriptor.CPPTYPE_UINT64: "uint64",
    FieldDescriptor.CPPTYPE_FLOAT: "float32",
    FieldDescriptor.CPPTYPE_DOUBLE: "float64",
    FieldDescriptor.CPPTYPE_BOOL: "bool",
    FieldDescriptor.CPPTYPE_ENUM: "int32",
}


def holds_numbers(field: Any) -> bool:
    """Whether a field's values are numbers, bools or enums."""
    return field.cpp_type in _NUMBER_DTYPES


def to_array(field: Any, values: Collection[Any], dtype: Any, copy: bool | None) -> Any:
    """A new array that holds a field's values exactly, as `__array__` gives it.

    Numbers in upb's own list are copied in one piece. Without a `field`, the values
    tell the type.
    """
    if copy is False:
        raise ValueError("a field becomes an array only by a copy")
    array = _exact_array(field, values)
    return array if dtype is None else array.astype(dtype, copy=False)


def not_an_array() -> NoReturn:
    """The `ndim` or `dtype` of a list. `pandas.DataFrame` asks for them."""
    raise AttributeError(
        "A repeated field has no 'ndim' or 'dtype'. Give pandas `list(field)`, or for"
        " messages `[m.to_dict() for m in field]`, which in Java style is `toDict()`."
    )


def _exact_array(field: Any, values: Any) -> Any:
    numpy = import_module("numpy")
    if field is not None and holds_numbers(field):
        if hasattr(values, "__array__"):  # Not in protobuf 6.32.
            # No argument, since upb reads even `dtype=None` as float64.
            return values.__array__()
        return numpy.fromiter(values, _NUMBER_DTYPES[field.cpp_type], len(values))
    values = list(values)
    kinds = set(map(type, values))
    # numpy's own types for text and bytes drop the NULs at the end of a value.
    if kinds == {str} or (field is not None and field.type == field.TYPE_STRING):
        ends_in_nul = any(text.endswith("\0") for text in values)
        return numpy.array(values, object if ends_in_nul else str)
    if kinds == {int}:
        return numpy.array(values, "uint64" if max(values) >= 2**63 else "int64")
    if kinds in ({float}, {bool}):
        return numpy.array(values)
    return numpy.fromiter(values, object, len(values))
