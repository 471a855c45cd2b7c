"""Repeated fields as numpy arrays. Only numpy's own calls lead here, so it is there."""

from __future__ import annotations

from collections.abc import Collection
from importlib import import_module
from typing import Any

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

    Numbers in upb's own list are copied in one piece.
    """
    if copy is False:
        raise ValueError("a field becomes an array only by a copy")
    array = _exact_array(field, values)
    return array if dtype is None else array.astype(dtype, copy=False)


def _exact_array(field: Any, values: Any) -> Any:
    if holds_numbers(field) and hasattr(values, "__array__"):  # Not in protobuf 6.32.
        # No argument, since upb reads even `dtype=None` as float64.
        return values.__array__()
    numpy = import_module("numpy")
    if holds_numbers(field):
        return numpy.fromiter(values, _NUMBER_DTYPES[field.cpp_type], len(values))
    # numpy's own types for text and bytes drop the NULs at the end of a value.
    if field.type == FieldDescriptor.TYPE_STRING:
        texts = list(values)
        ends_in_nul = any(text.endswith("\0") for text in texts)
        return numpy.array(texts, object if ends_in_nul else str)
    return numpy.fromiter(values, object, len(values))
