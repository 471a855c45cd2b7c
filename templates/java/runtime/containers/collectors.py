"""`java.util.stream.Collectors`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias, TypeVar

from ..lang.exceptions import IllegalStateException
from ..lang.objects import equality_key, not_null, text_of
from .collection import JavaSet
from .read_only import ReadOnlyList, ReadOnlyMap
from .stream import Stream

T = TypeVar("T")
K = TypeVar("K")
R = TypeVar("R")

Collector: TypeAlias = Callable[[Iterable[T]], R]


class ReadOnlySet(JavaSet[T]):
    """Distinct values, in the order in which they came."""

    __slots__ = ("_items",)

    def __init__(self, items: Iterable[T]) -> None:
        self._items = {equality_key(each): each for each in items}

    def __contains__(self, item: object) -> bool:
        return equality_key(item) in self._items

    def __iter__(self) -> Iterator[T]:
        return iter(self._items.values())

    def __len__(self) -> int:
        return len(self._items)


class Function:
    """`java.util.function.Function`, for which any callable stands."""

    @staticmethod
    def identity() -> Callable[[T], T]:
        """Returns the function that returns its argument."""
        return lambda value: value


class Collectors:
    """Arguments for `Stream.collect`. Their lists, sets and maps are read-only."""

    @staticmethod
    def toList() -> Collector[T, ReadOnlyList[T]]:
        """Collects into a list."""
        return lambda items: ReadOnlyList(list(items))

    @staticmethod
    def toSet() -> Collector[T, ReadOnlySet[T]]:
        """Collects into a set."""
        return ReadOnlySet

    @staticmethod
    def toCollection(make: Callable[[], R], /) -> Collector[Any, R]:
        """Collects into what `make` gives, such as Python's `list` or `set`."""

        def collect(items: Iterable[Any]) -> R:
            result: Any = make()
            add = result.add if hasattr(result, "add") else result.append
            for each in items:
                add(each)
            filled: R = result
            return filled

        return collect

    @staticmethod
    def toMap(
        key_of: Callable[[Any], K],
        value_of: Callable[[Any], R],
        merge: Callable[[R, R], R | None] | None = None,
        /,
    ) -> Collector[Any, ReadOnlyMap[K, R]]:
        """Collects into a map. A key that comes twice needs `merge`."""

        def collect(items: Iterable[Any]) -> ReadOnlyMap[K, R]:
            entries: dict[K, R] = {}
            for each in items:
                key, value = key_of(each), not_null(value_of(each))
                if key in entries:
                    if merge is None:
                        raise _duplicate(key, entries[key], value)
                    value = merge(entries[key], value)
                if value is None:
                    del entries[key]
                else:
                    entries[key] = value
            return ReadOnlyMap(entries)

        return collect

    toUnmodifiableList = toList
    toUnmodifiableSet = toSet
    toUnmodifiableMap = toMap

    @staticmethod
    def joining(
        separator: str = "", prefix: str = "", suffix: str = "", /
    ) -> Collector[str, str]:
        """Joins strings."""

        def collect(items: Iterable[str | None]) -> str:
            texts = ("null" if each is None else each for each in items)
            return prefix + separator.join(texts) + suffix

        return collect

    @staticmethod
    def groupingBy(
        key_of: Callable[[Any], K], then: Collector[Any, Any] | None = None, /
    ) -> Collector[Any, ReadOnlyMap[K, Any]]:
        """Collects the elements of each key with `then`; by default, into a list."""
        return lambda items: _grouped(items, key_of, then, {})

    @staticmethod
    def partitioningBy(
        test: Callable[[Any], object], then: Collector[Any, Any] | None = None, /
    ) -> Collector[Any, ReadOnlyMap[bool, Any]]:
        """Is `groupingBy` with the keys False and True, which are always there."""
        return lambda items: _grouped(
            items, lambda each: bool(test(each)), then, {False: [], True: []}
        )

    @staticmethod
    def mapping(
        convert: Callable[[Any], T], then: Collector[T, R], /
    ) -> Collector[Any, R]:
        """Converts each element, and collects the results with `then`."""
        return lambda items: then(convert(each) for each in items)

    @staticmethod
    def collectingAndThen(
        first: Collector[T, K], finish: Callable[[K], R], /
    ) -> Collector[T, R]:
        """Collects with `first`, and converts the result."""
        return lambda items: finish(first(items))

    @staticmethod
    def counting() -> Collector[Any, int]:
        """Counts the elements."""
        return lambda items: Stream(items).count()

    @staticmethod
    def summingInt(convert: Callable[[Any], int], /) -> Collector[Any, int]:
        """Adds up an `int` of each element."""
        return lambda items: Stream(items).mapToInt(convert).sum()

    @staticmethod
    def summingLong(convert: Callable[[Any], int], /) -> Collector[Any, int]:
        """Adds up a `long` of each element."""
        return lambda items: Stream(items).mapToLong(convert).sum()

    @staticmethod
    def summingDouble(convert: Callable[[Any], float], /) -> Collector[Any, float]:
        """Adds up a `double` of each element."""
        return lambda items: Stream(items).mapToDouble(convert).sum()


def _grouped(
    items: Iterable[T],
    key_of: Callable[[T], K],
    then: Collector[T, Any] | None,
    groups: dict[K, list[T]],
) -> ReadOnlyMap[K, Any]:
    for each in items:
        groups.setdefault(not_null(key_of(each)), []).append(each)
    finish = then or Collectors.toList()
    return ReadOnlyMap({key: finish(group) for key, group in groups.items()})


def _duplicate(key: object, old: object, new: object) -> IllegalStateException:
    values = f"{text_of(old)} and {text_of(new)}"
    return IllegalStateException(
        f"Duplicate key {text_of(key)} (attempted merging values {values})"
    )
