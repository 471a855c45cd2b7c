"""`java.util.stream`'s streams, as a thin layer over iterators."""

from __future__ import annotations

import functools
import itertools
import math
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from ..lang.arguments import ABSENT, wrong_type
from ..lang.byte_arrays import signed
from ..lang.comparator import Comparator, Order, sort_key
from ..lang.exceptions import IllegalArgumentException, IllegalStateException
from ..lang.objects import equality_key, not_null
from .collection import JavaIterator
from .optional import Optional, OptionalDouble, OptionalInt, OptionalLong
from .read_only import ReadOnlyList

if TYPE_CHECKING:
    from typing_extensions import Self

    from .collectors import Collector

T = TypeVar("T")
R = TypeVar("R")
Maybe = TypeVar("Maybe", bound=Optional[Any])

_NATURAL = Comparator.naturalOrder()


class _BaseStream(Generic[T, Maybe]):
    """What streams of objects and of numbers share."""

    _optional: Callable[[Any], Maybe]

    def __init__(self, items: Iterable[T]) -> None:
        self._items: Iterable[T] | None = items

    def __iter__(self) -> Iterator[T]:
        items, self._items = self._items, None
        if items is None:
            raise IllegalStateException(
                "stream has already been operated upon or closed"
            )
        return iter(items)

    def iterator(self) -> JavaIterator[T]:
        """Returns an iterator over the elements."""
        return JavaIterator(self)

    # Generators, since `map` and `filter` take a function's StopIteration for the end.

    def filter(self, test: Callable[[T], object], /) -> Self:
        """Keeps the elements that pass the test."""
        return type(self)(each for each in self if test(each))

    def peek(self, action: Callable[[T], object], /) -> Self:
        """Calls `action` with each element as it goes by."""
        return type(self)((action(each), each)[1] for each in self)

    def distinct(self) -> Self:
        """Keeps the first of equal elements."""
        return type(self)(_distinct(iter(self)))

    def sorted(self, order: Order[T] = _NATURAL, /) -> Self:
        """Sorts the elements; equal ones keep their order."""
        return type(self)(_sorted(iter(self), order))

    def limit(self, count: int, /) -> Self:
        """Keeps the first `count` elements."""
        return type(self)(itertools.islice(self, _checked(count)))

    def skip(self, count: int, /) -> Self:
        """Drops the first `count` elements."""
        return type(self)(itertools.islice(self, _checked(count), None))

    def takeWhile(self, test: Callable[[T], object], /) -> Self:
        """Ends before the first element that fails the test."""
        return type(self)(itertools.takewhile(test, self))

    def dropWhile(self, test: Callable[[T], object], /) -> Self:
        """Starts at the first element that fails the test."""
        return type(self)(itertools.dropwhile(test, self))

    def mapToInt(self, convert: Callable[[T], int], /) -> IntStream:
        """Converts each element to an `int`."""
        return IntStream(convert(each) for each in self)

    def mapToLong(self, convert: Callable[[T], int], /) -> LongStream:
        """Converts each element to a `long`."""
        return LongStream(convert(each) for each in self)

    def mapToDouble(self, convert: Callable[[T], float], /) -> DoubleStream:
        """Converts each element to a `double`."""
        return DoubleStream(convert(each) for each in self)

    def forEach(self, action: Callable[[T], object], /) -> None:
        """Calls `action` with each element."""
        for each in self:
            action(each)

    forEachOrdered = forEach

    def count(self) -> int:
        """Returns the number of elements."""
        return sum(1 for _ in self)

    def anyMatch(self, test: Callable[[T], object], /) -> bool:
        """Returns whether some element passes the test."""
        return any(test(each) for each in self)

    def allMatch(self, test: Callable[[T], object], /) -> bool:
        """Returns whether every element passes the test."""
        return all(test(each) for each in self)

    def noneMatch(self, test: Callable[[T], object], /) -> bool:
        """Returns whether no element passes the test."""
        return not self.anyMatch(test)

    def findFirst(self) -> Maybe:
        """Returns the first element, if there is one."""
        return self._found(next(iter(self), ABSENT))

    findAny = findFirst

    def min(self, order: Order[T] = _NATURAL, /) -> Maybe:
        """Returns the first of the least elements, if there is one."""
        return self._found(min(self, key=sort_key(order), default=ABSENT))

    def max(self, order: Order[T] = _NATURAL, /) -> Maybe:
        """Returns the first of the greatest elements, if there is one."""
        return self._found(max(self, key=sort_key(order), default=ABSENT))

    @overload
    def reduce(self, combine: Callable[[T, T], T], /) -> Maybe: ...
    @overload
    def reduce(
        self, start: R, combine: Callable[[R, T], R], join: object = ..., /
    ) -> R: ...
    def reduce(self, start: Any, combine: Any = ABSENT, join: object = None, /) -> Any:
        """Folds the elements into one value. Only parallel streams need `join`."""
        items = iter(self)
        if combine is ABSENT:
            return self._found(functools.reduce(start, items, next(items, ABSENT)))
        return functools.reduce(combine, items, start)

    def toArray(self, make: object = None, /) -> list[T]:
        """Returns the elements in a new list."""
        return list(self)

    def _found(self, value: Any) -> Maybe:
        return self._optional(None if value is ABSENT else not_null(value))


class Stream(_BaseStream[T, Optional[T]]):
    """Elements that are computed on demand, and read once, as by a `for` loop."""

    _optional = Optional

    @staticmethod
    def of(*items: R) -> Stream[R]:
        """Returns a stream of the arguments."""
        if len(items) == 1 and type(items[0]) is list:
            raise IllegalArgumentException(
                "a list may stand for Java's array or its List; write Stream.of(*items)"
                " for a stream of its elements, or Stream([items]) for one of the list"
            )
        return Stream(items)

    @staticmethod
    def empty() -> Stream[Any]:
        """Returns a stream without elements."""
        return Stream(())

    @staticmethod
    def concat(first: Iterable[R], second: Iterable[R], /) -> Stream[R]:
        """Returns the elements of one stream, and then of the other."""
        return Stream(itertools.chain(first, second))

    def map(self, convert: Callable[[T], R], /) -> Stream[R]:
        """Converts each element."""
        return Stream(convert(each) for each in self)

    def flatMap(self, expand: Callable[[T], Iterable[R] | None], /) -> Stream[R]:
        """Replaces each element with those of a stream."""
        parts = (expand(each) for each in self)
        return Stream(item for part in parts if part is not None for item in part)

    def toList(self) -> ReadOnlyList[T]:
        """Returns the elements in a read-only list."""
        return ReadOnlyList(list(self))

    def collect(self, collector: Collector[T, R], /) -> R:
        """Returns what one of the `Collectors` makes of the elements."""
        if not callable(collector):
            raise wrong_type(collector, "one of the Collectors")
        return collector(iter(self))


class _Numbers(_BaseStream[T, Maybe]):
    _narrowed: Callable[[Any], T]

    def __init__(self, items: Iterable[T]) -> None:
        super().__init__(self._narrowed(each) for each in items)

    def map(self, convert: Callable[[T], T], /) -> Self:
        """Converts each element to a number of the same type."""
        return type(self)(convert(each) for each in self)

    def mapToObj(self, convert: Callable[[T], R], /) -> Stream[R]:
        """Converts each element to any value."""
        return self.boxed().map(convert)

    def boxed(self) -> Stream[T]:
        """Returns the same numbers as a `Stream`."""
        return Stream(iter(self))


class _Integers(_Numbers[int, Maybe]):
    @classmethod
    def range(cls, start: int, end: int, /) -> Self:
        """Returns the numbers from `start` up to `end`."""
        return cls(range(start, end))

    @classmethod
    def rangeClosed(cls, start: int, last: int, /) -> Self:
        """Returns the numbers from `start` to `last`."""
        return cls(range(start, last + 1))

    def sum(self) -> int:
        """Returns the sum, which wraps around as Java's does."""
        return self._narrowed(sum(self))

    def average(self) -> OptionalDouble:
        """Returns the mean, if there is an element."""
        items = list(self)
        total = float(signed(sum(items), 64))
        return OptionalDouble(total / len(items) if items else None)


class IntStream(_Integers[OptionalInt]):
    """A stream of signed 32-bit numbers."""

    _optional = OptionalInt
    _narrowed = staticmethod(lambda number: signed(operator.index(number), 32))


class LongStream(_Integers[OptionalLong]):
    """A stream of signed 64-bit numbers."""

    _optional = OptionalLong
    _narrowed = staticmethod(lambda number: signed(operator.index(number), 64))


class DoubleStream(_Numbers[float, OptionalDouble]):
    """A stream of floats."""

    _optional = OptionalDouble
    _narrowed = float

    def sum(self) -> float:
        """Returns the sum, by Kahan's method as in Java."""
        total = excess = plain = 0.0
        for each in self:
            step = each - excess
            total, excess = total + step, (total + step - total) - step
            plain += each
        total -= excess
        # The correction turns an infinity into NaN.
        return plain if math.isnan(total) and math.isinf(plain) else total

    def average(self) -> OptionalDouble:
        """Returns the mean, if there is an element."""
        items = list(self)
        return OptionalDouble(DoubleStream(items).sum() / len(items) if items else None)

    def min(self, order: Order[float] = _NATURAL, /) -> OptionalDouble:
        """Returns the least element, or NaN if that is among them."""
        items = list(self)
        if any(map(math.isnan, items)):
            return OptionalDouble(math.nan)
        return OptionalDouble(min(items, key=sort_key(order), default=None))


def _checked(count: int) -> int:
    if count < 0:
        raise IllegalArgumentException(str(count))
    return count


def _distinct(items: Iterator[T]) -> Iterator[T]:
    seen = set()
    for each in items:
        if (key := equality_key(each)) not in seen:
            seen.add(key)
            yield each


def _sorted(items: Iterator[T], order: Order[T]) -> Iterator[T]:
    yield from sorted(items, key=sort_key(order))
