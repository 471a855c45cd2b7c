"""Map fields, as live views that are both a Python dict and a Rust `HashMap`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from .enums import Enum
from .live_dict import Entries, LiveDict

if TYPE_CHECKING:
    from ...prost import Message
    from .entry import Entry

    # As the type of `self`, it makes type checkers refuse other maps.
    _Structs = Mapping[Any, Message]

K = TypeVar("K")
V = TypeVar("V")
E = TypeVar("E", bound=Enum)


class HashMap(LiveDict[K, V]):
    """A map field. Changing it changes the message, and what is put in is copied.

    It iterates in the order of its keys.
    """

    __slots__ = ()

    def extend(self, entries: Entries[K, V]) -> None:
        """Store a copy of each value, or of none if one entry is wrong."""
        self.update(entries)

    def insert(self, key: K, value: V) -> V | None:
        """Store a copy of `value`, and return the value that it replaces."""
        old = self.get(key)
        self[key] = value
        return old

    def remove(self, key: K) -> V | None:
        """Remove `key` and return its value, or `None` if it was not there."""
        return self.pop(key, None)

    def contains_key(self, key: K) -> bool:
        """Whether `key` is there."""
        return key in self

    def len(self) -> int:
        """The number of entries."""
        return len(self._entries)

    def is_empty(self) -> bool:
        """Whether there are no entries."""
        return not len(self._entries)

    def iter(self) -> Iterator[tuple[K, V]]:
        """An iterator over the pairs of key and value."""
        return iter(self.items())

    def get_mut(self: _Structs, key: K) -> V | None:
        """As `get`, for structs. Any other map raises `TypeError`."""
        return _of_structs(self, "get_mut", "m[k] = v").get(key)

    def values_mut(self: _Structs) -> Iterator[V]:
        """An iterator over live structs. Any other map raises `TypeError`."""
        return iter(
            _of_structs(self, "values_mut", "for k in m: m[k] = f(m[k])").values()
        )

    def entry(self, key: K) -> Entry[K, V, V]:
        """The place of `key`, to fill if it is empty or to change if it is not."""
        from .entry import Entry

        return Entry(self, key)

    def retain(self, keep: Callable[[K, V], object]) -> None:
        """Remove each entry that `keep` refuses, or none if it raises."""
        from .entry import lent

        dropped = [key for key, value in self.items() if not keep(key, lent(value))]
        if self._field.may_hold_bad_keys:
            for key in dropped:
                self._refuse_bad_key(key)
        for key in dropped:
            del self[key]


def _of_structs(entries: object, method: str, way_round: str) -> HashMap[Any, Any]:
    hash_map = cast("HashMap[Any, Any]", entries)
    hash_map._field.require_structs(method, way_round)
    return hash_map


class EnumMap(HashMap[K, E]):
    """A map field with enum values, which also takes numbers and names."""

    __slots__ = ()

    def insert(self, key: K, value: E | int | str) -> E | None:
        """Store a variant, and return the one that it replaces."""
        variant: Any = value
        return super().insert(key, variant)

    if TYPE_CHECKING:

        def entry(self, key: K) -> Entry[K, E, E | int | str]: ...
