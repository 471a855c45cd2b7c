"""The map that the deprecated `getMutableX()` gives."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from typing import TYPE_CHECKING, Any, TypeVar

from ..containers.read_only import JavaMap, ReadOnlyMap
from ..lang.arguments import ABSENT
from ..lang.exceptions import UnsupportedOperationException

if TYPE_CHECKING:
    from .field_writer import FieldWriter

K = TypeVar("K")
V = TypeVar("V")


class MutableMap(JavaMap[K, V], MutableMapping[K, V]):
    """A live view of a builder's map, which writes through until the next build."""

    __slots__ = ("_builder", "_builds", "_field", "_links")

    def __init__(self, builder: FieldWriter, field: str) -> None:
        self._builder = builder
        self._field = field
        self._links = builder._linked()
        self._builds = self._links.builds

    def put(self, key: K, value: V, /) -> V | None:
        """Sets the value of `key` and returns the one before, if any."""
        previous = self.get(key)
        self[key] = value
        return previous

    def putAll(self, entries: Mapping[K, V], /) -> None:
        """Sets the value of each key of `entries`."""
        self._writer()._put_all(self._field, entries)

    def remove(self, key: K, /) -> V | None:
        """Removes `key` and returns its value, if it had one."""
        previous = self.get(key)
        self._writer()._remove_key(self._field, key)
        return previous

    def clear(self) -> None:
        """Removes every entry."""
        self._writer()._clear(self._field)

    def __getitem__(self, key: K) -> V:
        value: V = self._builder._look_up(self._field, key, ABSENT)
        if value is ABSENT:
            raise KeyError(key)
        return value

    def __setitem__(self, key: K, value: V) -> None:
        self._writer()._put(self._field, key, value)

    def __delitem__(self, key: K) -> None:
        if self.remove(key) is None:
            raise KeyError(key)

    def __len__(self) -> int:
        return self._builder._count(self._field)

    def __iter__(self) -> Iterator[K]:
        snapshot: Iterable[K] = self._builder._get(self._field)
        return iter(snapshot)

    def __reduce__(self) -> tuple[Any, ...]:
        return ReadOnlyMap, (dict(self),)

    def _writer(self) -> FieldWriter:
        if self._links.builds != self._builds:
            raise UnsupportedOperationException("this map was taken before a build()")
        return self._builder
