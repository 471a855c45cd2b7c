"""What every Java object has, for values that are plain numbers and strings here.

Python has one `int` and one `float` where Java has two of each, so these functions take
upb's descriptor of the value's field. Without one, a number is a `double`, an `int` if
it fits, or else a `long`.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Iterable
from typing import Any

from .arguments import wrong_type
from .byte_arrays import signed
from .float_text import double_text, float_text


def text_of(value: Any, field: Any = None) -> str:
    """Java's `String.valueOf(value)`."""
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return float_text(value) if _is_float(field) else double_text(value)
    return str(value.toString() if hasattr(value, "toString") else value)


def hash_of(value: Any, field: Any = None) -> int:
    """Java's `Objects.hashCode(value)`."""
    if value is None:
        return 0
    if isinstance(value, bool):
        return 1231 if value else 1237
    if isinstance(value, int):
        is_int = not _is_long(field) and value == signed(value, 32)
        return value if is_int else hash_of_long(value)
    if isinstance(value, float):
        layout = ">f" if _is_float(field) else ">d"
        bits = struct.pack(layout, math.nan if math.isnan(value) else value)
        return hash_of_long(int.from_bytes(bits, "big"))
    if isinstance(value, str):
        return combined((unit for (unit,) in struct.iter_unpack(">H", utf16(value))), 0)
    return value.hashCode() if hasattr(value, "hashCode") else signed(hash(value), 32)


def hash_of_long(value: int) -> int:
    """Java's `Long.hashCode(value)`."""
    return signed(value ^ value >> 32, 32)


def combined(codes: Iterable[int], start: int = 1) -> int:
    """The hash of a sequence, from those of its elements."""
    for code in codes:
        start = (start * 31 + code) & 0xFFFFFFFF
    return signed(start, 32)


def equality_key(value: Any) -> Any:
    """Is `==` where Java's `equals` holds: NaN equals itself, and -0.0 is not 0.0."""
    return (float, value.hex()) if isinstance(value, float) else value


def utf16(text: str) -> bytes:
    """The units of a Java string, in bytes that sort as they do."""
    return text.encode("utf-16-be", "surrogatepass")


def not_null(value: Any) -> Any:
    """Java's `Objects.requireNonNull(value)`."""
    if value is None:
        raise wrong_type(value, "a value")
    return value


def _is_float(field: Any) -> bool:
    return field is not None and field.type == field.TYPE_FLOAT


def _is_long(field: Any) -> bool:
    return field is not None and field.cpp_type == field.CPPTYPE_INT64
