"""The keys of a map in order, which upb does not keep."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from ..._shared.upb import bad_keys

_MOST_CHANGES = 64
"""Between two loops. For more, sorting anew is quicker than keeping up."""


class KeyOrder:
    """Follows a map's changes, so that a loop that takes its first key is not slow."""

    __slots__ = ("_changes", "_count", "_descending", "_loops")

    def __init__(self, entries: Any) -> None:
        keys = list(entries)
        self._count = len(keys)
        """The length of upb's map, or -1 once this has fallen behind it."""
        if bad_keys.any_in(keys):
            keys, self._count = list(set(map(bad_keys.readable, keys))), -1
        keys.sort(reverse=True)
        # The first key is the usual one to remove, and that is quick at the end.
        self._descending = keys
        self._changes = self._loops = 0

    def is_of(self, entries: Any) -> bool:
        """Whether it is up to date. A merge does not tell it, but can only add keys."""
        return self._count == len(entries)

    def __iter__(self) -> Iterator[Any]:
        self._changes = 0
        self._loops += 1
        try:
            yield from reversed(self._descending)
        finally:
            self._loops -= 1

    def add(self, key: Any) -> None:
        """Note a new key."""
        if (place := self._place_of(key)) is not None:
            self._descending.insert(place, key)
            self._count += 1

    def remove(self, key: Any) -> None:
        """Note that a key is gone."""
        place = self._place_of(key)
        if place is not None and self._descending[place : place + 1] == [key]:
            del self._descending[place]
            self._count -= 1
        else:
            self._count = -1

    def _place_of(self, key: Any) -> int | None:
        """Where a key belongs; None, and no longer up to date, if that is not to be."""
        self._changes += 1
        keys = self._descending
        # A loop that is under way goes on over the keys that it started with.
        is_busy = self._loops or self._changes > _MOST_CHANGES or self._count < 0
        if is_busy or not keys or type(key) is not type(keys[0]):
            self._count = -1
            return None
        return bisect_left(keys, True, key=lambda each: each <= key)
