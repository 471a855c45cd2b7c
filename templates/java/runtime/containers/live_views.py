"""The keys, values and entries of a mutable map. What leaves them leaves the map."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any, TypeVar

from ..lang.arguments import ABSENT
from ..lang.exceptions import IllegalStateException
from .collection import JavaCollection, JavaIterator
from .read_only import EntrySet, KeySet, Values

K = TypeVar("K")
T = TypeVar("T")


class _RemovingIterator(JavaIterator[T]):
    __slots__ = ("_keys", "_last", "_mapping")

    def __init__(self, view: _Removing[T]) -> None:
        super().__init__(list(view))
        self._mapping = view._mapping
        self._keys: Iterator[Any] = iter(list(view._mapping))
        self._last = ABSENT

    def next(self) -> T:
        """Returns the next element."""
        item = super().next()
        self._last = next(self._keys)
        return item

    def remove(self) -> None:
        """Removes the entry of the element that `next()` gave last."""
        if self._last is ABSENT:
            raise IllegalStateException("remove() needs a next() before it")
        self._mapping.remove(self._last)
        self._last = ABSENT


class _Removing(JavaCollection[T]):
    __slots__ = ()

    _mapping: Any

    def iterator(self) -> _RemovingIterator[T]:
        """Returns an iterator that can `remove()`."""
        return _RemovingIterator(self)

    def remove(self, item: object, /) -> bool:
        """Removes the first element that equals `item`; returns whether one did."""
        return self._remove([key for key, each in self._keyed() if each == item][:1])

    def removeIf(self, test: Callable[[T], object], /) -> bool:
        """Removes the elements that pass the test; returns whether one did."""
        return self._remove([key for key, each in self._keyed() if test(each)])

    def removeAll(self, items: Container[object], /) -> bool:
        """Removes the elements that are in `items`; returns whether one was."""
        return self.removeIf(lambda each: each in items)

    def retainAll(self, items: Container[object], /) -> bool:
        """Removes the elements that are not in `items`; returns whether one was."""
        return self.removeIf(lambda each: each not in items)

    def clear(self) -> None:
        """Removes every entry."""
        self._mapping.clear()

    def _keyed(self) -> Iterable[tuple[Any, T]]:
        self._mapping._writer()
        return zip(self._mapping, self, strict=True)

    def _remove(self, keys: list[Any]) -> bool:
        for key in keys:
            self._mapping.remove(key)
        return bool(keys)


class LiveKeys(_Removing[T], KeySet[T]):
    """The keys of a mutable map."""

    __slots__ = ()

    def remove(self, item: object, /) -> bool:
        """Removes the entry of a key; returns whether there was one."""
        return self._mapping.remove(item) is not None


class LiveValues(_Removing[T], Values[T]):
    """The values of a mutable map."""

    __slots__ = ()


class LiveEntries(_Removing[Any], EntrySet[K, T]):
    """The entries of a mutable map."""

    __slots__ = ()
