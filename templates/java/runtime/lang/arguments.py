"""Checks of arguments, with the exceptions that Java raises."""

from __future__ import annotations

import operator
from typing import Any, TypeAlias

from .exceptions import (
    ClassCastException,
    IllegalArgumentException,
    IndexOutOfBoundsException,
    NullPointerException,
)

Bytes: TypeAlias = bytes | bytearray | memoryview


class _Absent:
    def __repr__(self) -> str:
        return "..."


ABSENT: Any = _Absent()
"""The default of a parameter that an overload lacks. `None` would hide Java's null."""


class AnyRegistry:
    """The base of extension registries, which are on a later floor."""


def wrong_type(value: object, expected: str, cls: type | None = None) -> TypeError:
    """The exception for a value that is not what `expected` describes.

    `cls` is the class of the message or enum that was wanted, or their base.
    """
    if value is None:
        return NullPointerException(f"expected {expected}, got None")
    found = stranger(value, cls) or type(value).__qualname__
    return ClassCastException(f"expected {expected}, got {found}")


def stranger(value: object, expected: type | None = None) -> str | None:
    """What a refusal calls a value of another output or style. None for any other."""
    from ..._shared.bridges import origins

    return origins.stranger(value, expected)


def refused(error: Exception, field_name: str, *values: object) -> Exception:
    """Java's exception for upb's `error`, which one of `values` caused."""
    if any(value is None for value in values):
        return NullPointerException(f"{field_name} cannot hold None")
    if isinstance(error, TypeError):
        return ClassCastException(f"{field_name}: {error}")
    return IllegalArgumentException(f"{field_name}: {error}")


def checked_index(index: int, size: int, *, may_be_end: bool = False) -> int:
    """`index`, if it is in range. As in Java, no negative one is."""
    if type(index) is not int:
        index = as_int(index, "an index")
    if not 0 <= index < size + may_be_end:
        raise IndexOutOfBoundsException(f"Index: {index}, Size: {size}")
    return index


def as_int(value: Any, expected: str = "int") -> int:
    """The value of an integer of any type, such as numpy's. A bool is not one."""
    if type(value) is bool:
        raise wrong_type(value, expected)
    try:
        return operator.index(value)
    except TypeError:
        raise wrong_type(value, expected) from None


def check_registry(registry: object) -> None:
    """Raises unless this is an extension registry, or was left out."""
    if registry is not ABSENT and not isinstance(registry, AnyRegistry):
        raise wrong_type(registry, "an extension registry")


def as_bytes(value: Bytes) -> bytes:
    """The content of anything bytes-like."""
    if isinstance(value, bytes):
        return value
    if isinstance(value, bytearray | memoryview):
        return bytes(value)
    raise wrong_type(value, "bytes")
