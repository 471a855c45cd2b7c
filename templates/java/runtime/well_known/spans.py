"""What `Timestamps` and `Durations` share: both count nanoseconds."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, TypeVar

from ..lang.arguments import wrong_type
from ..lang.comparator import Comparator as Comparator
from ..lang.exceptions import (
    ArithmeticException,
    IllegalArgumentException,
    ParseException,
)

MICROSECOND, MILLISECOND = 10**3, 10**6

T = TypeVar("T")


def parts_of(cls: Any, value: Any) -> tuple[int, int]:
    """The seconds and the nanos of a message or builder of the class `cls`."""
    if not isinstance(value, cls | cls.Builder):
        raise wrong_type(value, cls.__qualname__, cls)
    return value.getSeconds(), value.getNanos()


def scaled(count: int, unit: int) -> int:
    """The nanoseconds in `count` units."""
    try:
        return operator.index(count) * unit
    except TypeError:
        raise wrong_type(count, "int") from None


def as_long(number: int) -> int:
    """`number`, if Java's `long` holds it."""
    if not -(1 << 63) <= number < 1 << 63:
        raise ArithmeticException(f"{number} overflows a long")
    return number


def unchecked(parse: Callable[[str], T], text: str) -> T:
    """`parse`, with the exception of `parseUnchecked`."""
    try:
        return parse(text)
    except ParseException as error:
        raise IllegalArgumentException(str(error)) from error
