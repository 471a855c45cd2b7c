"""`java.util.Comparator`."""

from __future__ import annotations

import functools
import math
import struct
from collections.abc import Callable
from numbers import Real
from typing import Any, Generic, TypeAlias, TypeVar, overload

from .arguments import ABSENT, wrong_type

T = TypeVar("T")

Order: TypeAlias = Callable[[T, T], int]
"""A `Comparator`, or a function in the place of its `compare`."""


class Comparator(Generic[T]):
    """An order. It is also a `key` for `sorted`, `min` and `max`."""

    _order: Order[Any] | None = None

    def __init__(
        self, key: Callable[[T], Any], order: Order[Any] | None = None
    ) -> None:
        """Orders values as `order` does their keys; by default, as Java does."""
        self._key = key
        self._order = None if order is None else _checked(order)

    @staticmethod
    def naturalOrder() -> Comparator[Any]:
        """Returns the order of `compareTo`."""
        return Comparator(_itself)

    @staticmethod
    def reverseOrder() -> Comparator[Any]:
        """Returns the opposite of `naturalOrder()`."""
        return Comparator.naturalOrder().reversed()

    @staticmethod
    def comparing(
        key: Callable[[Any], Any], order: Order[Any] | None = None, /
    ) -> Comparator[Any]:
        """Returns what orders values by their keys."""
        return Comparator(key, order)

    comparingInt = comparingLong = comparingDouble = comparing

    def compare(self, one: T, other: T, /) -> int:
        """Returns a number below, at or above 0 as `one` is before, at or after."""
        return (self._order or _compare)(self._key(one), self._key(other))

    def reversed(self) -> Comparator[T]:
        """Returns the opposite order."""
        return Comparator(_itself, functools.partial(_swapped, self))

    def thenComparing(
        self, then: Callable[..., Any], order: Order[Any] | None = None, /
    ) -> Comparator[T]:
        """Returns this order, with ties broken by another order or by a key."""
        if order is not None or not _takes_two(then):
            then = Comparator(then, order)
        return Comparator(_itself, functools.partial(_in_turn, self, _checked(then)))

    thenComparingInt = thenComparingLong = thenComparingDouble = thenComparing

    @overload
    def __call__(self, value: T, /) -> Any: ...
    @overload
    def __call__(self, value: T, other: T, /) -> int: ...
    def __call__(self, value: T, other: Any = ABSENT, /) -> Any:
        """Returns the sort key of one value, or compares two."""
        if other is not ABSENT:
            return self.compare(value, other)
        key = self._key(value)
        if self._order is not None:
            return functools.cmp_to_key(self._order)(key)
        return key if type(key) is int else _natural_key(key)


def sort_key(order: Order[Any]) -> Callable[[Any], Any]:
    """The `key` with which `sorted` follows an order."""
    return order if isinstance(order, Comparator) else Comparator(_itself, order)


def _checked(order: Order[T]) -> Order[T]:
    """`order`, refusing a bool, which could never say "before"."""
    return functools.partial(_without_bools, order)


def _without_bools(order: Order[T], one: T, other: T) -> int:
    result = order(one, other)
    if type(result) is bool:
        raise wrong_type(result, "a comparator that returns an int")
    return result


def _itself(value: T) -> T:
    return value


def _swapped(order: Order[T], one: T, other: T) -> int:
    return order(other, one)


def _in_turn(first: Order[T], second: Order[T], one: T, other: T) -> int:
    return first(one, other) or second(one, other)


def _takes_two(function: Callable[..., Any]) -> bool:
    """Whether it is an order. Java tells that from a key by its parameters, too."""
    import inspect

    if isinstance(function, Comparator):
        return True
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        return True
    except ValueError:  # A built-in such as `str` has no signature.
        pass
    return False


def _compare(one: Any, other: Any) -> int:
    if type(one) is not int or type(other) is not int:
        if isinstance(one, str) and isinstance(other, str):
            return _compare_texts(_natural_key(one), _natural_key(other))
        if compare_to := getattr(one, "compareTo", None):
            return int(compare_to(other))
        one, other = _natural_key(one), _natural_key(other)
    return int(one > other) - int(one < other)


def _compare_texts(one: bytes, other: bytes) -> int:
    """The difference of the first UTF-16 units that differ, or of the lengths."""
    units = (struct.iter_unpack(">H", each) for each in (one, other))
    differences = (a - b for (a,), (b,) in zip(*units, strict=False) if a != b)
    return int(next(differences, (len(one) - len(other)) // 2))


def _natural_key(value: Any) -> Any:
    if isinstance(value, str):
        return value.encode("utf-16-be", "surrogatepass")
    if isinstance(value, float):
        return _FloatKey(value)
    if isinstance(value, bytes | Real):
        return value
    if not hasattr(value, "compareTo"):
        raise wrong_type(value, "a value that has compareTo, or else a comparator")
    return functools.cmp_to_key(_compare)(value)


class _FloatKey(float):
    """Sorts -0.0 before 0.0, and NaN last."""

    def __lt__(self, other: float) -> bool:
        return _rank(self) < _rank(other)

    def __gt__(self, other: float) -> bool:
        return _rank(self) > _rank(other)


def _rank(number: float) -> tuple[float, float]:
    if math.isnan(number):
        return math.inf, 2
    return float(number), math.copysign(1, number)
