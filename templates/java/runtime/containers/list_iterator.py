"""`java.util.ListIterator`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from ..lang.arguments import checked_index
from ..lang.exceptions import NoSuchElementException
from .collection import JavaIterator, refuse_change

T = TypeVar("T", covariant=True)


class ListIterator(JavaIterator[T]):
    """Walks a list in both directions."""

    __slots__ = ("_index", "_items")

    def __init__(self, items: Sequence[T], index: int) -> None:
        self._items = items
        self._index = checked_index(index, len(items), may_be_end=True)

    def hasNext(self) -> bool:
        """Returns whether an element comes after the position."""
        return self._index < len(self._items)

    def hasPrevious(self) -> bool:
        """Returns whether an element comes before the position."""
        return self._index > 0

    def next(self) -> T:
        """Steps over the next element, and returns it."""
        if not self.hasNext():
            raise NoSuchElementException()
        self._index += 1
        return self._items[self._index - 1]

    def previous(self) -> T:
        """Steps back over an element, and returns it."""
        if not self.hasPrevious():
            raise NoSuchElementException()
        self._index -= 1
        return self._items[self._index]

    def nextIndex(self) -> int:
        """Returns the index of what `next()` would give."""
        return self._index

    def previousIndex(self) -> int:
        """Returns the index of what `previous()` would give."""
        return self._index - 1

    add = set = refuse_change
