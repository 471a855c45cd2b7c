"""The fields and map keys of a upb message, in an order that never varies."""

from __future__ import annotations

from typing import Any

from ..lang.byte_arrays import signed
from ..wire.strings import text


def set_fields(pb: Any) -> list[tuple[Any, Any]]:
    """Each field that is set, with its value, by number and extensions among them."""
    return sorted(pb.ListFields(), key=lambda pair: pair[0].number)


def java_key_order(field: Any, key: Any) -> Any:
    """Sorts map keys as Java does: strings by UTF-16 unit, and integers as signed."""
    if field.type == field.TYPE_STRING:
        return text(key).encode("utf-16-be")
    return signed(key, 32 if field.cpp_type == field.CPPTYPE_UINT32 else 64)
