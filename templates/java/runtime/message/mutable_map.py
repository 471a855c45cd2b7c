"""The map that the deprecated `getMutableX()` gives."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping
from typing import TYPE_CHECKING, Any, TypeVar, overload

from ..._shared.scalars.floats import to_float32
from ..containers.read_only import JavaMap, ReadOnlyMap
from ..lang.arguments import ABSENT, wrong_type
from ..lang.exceptions import UnsupportedOperationException

if TYPE_CHECKING:
    from ..containers.live_views import LiveEntries, LiveKeys, LiveValues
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

    def putIfAbsent(self, key: K, value: V, /) -> V | None:
        """Returns the value of `key`. If it has none, sets it and returns None."""
        previous = self.get(key)
        return self.put(key, value) if previous is None else previous

    @overload
    def remove(self, key: K, /) -> V | None: ...
    @overload
    def remove(self, key: K, value: V, /) -> bool: ...
    def remove(self, key: K, value: Any = ABSENT, /) -> Any:
        """Removes `key` and returns its value; given one, returns whether it had it."""
        previous = self.get(key)
        if value is ABSENT:
            self._writer()._remove_key(self._field, key)
            return previous
        return self._is_value(previous, value) and self.remove(key) is not None

    @overload
    def replace(self, key: K, value: V, /) -> V | None: ...
    @overload
    def replace(self, key: K, old: V, new: V, /) -> bool: ...
    def replace(self, key: K, value: V, new: Any = ABSENT, /) -> Any:
        """Is `put` for a key that has a value; given `old`, only if it is that."""
        if new is ABSENT:
            return self.put(key, value) if key in self else None
        return self._is_value(self.get(key), value) and self.put(key, new) is not None

    def replaceAll(self, convert: Callable[[K, V], V], /) -> None:
        """Sets each value to what `convert` gives for its key and it."""
        self.putAll({key: convert(key, value) for key, value in self.items()})

    def compute(self, key: K, convert: Callable[[K, Any], V | None], /) -> V | None:
        """Stores and returns `convert(key, get(key))`. None removes the key."""
        return self._store(key, convert(key, self.get(key)))

    def computeIfAbsent(self, key: K, make: Callable[[K], V | None], /) -> V | None:
        """Returns the value of `key`, which is set to `make(key)` if it has none."""
        return self[key] if key in self else self._store(key, make(key))

    def computeIfPresent(
        self, key: K, convert: Callable[[K, V], V | None], /
    ) -> V | None:
        """Is `compute` for a key that has a value."""
        return self.compute(key, convert) if key in self else None

    def merge(
        self, key: K, value: V, combine: Callable[[V, V], V | None], /
    ) -> V | None:
        """Stores and returns `value`, combined with the key's value if it has one."""
        if value is None:
            raise wrong_type(value, "a value")
        return self._store(key, combine(self[key], value) if key in self else value)

    def keySet(self) -> LiveKeys[K]:
        """Returns the keys, in ascending order."""
        from ..containers.live_views import LiveKeys

        return LiveKeys(self)

    def values(self) -> LiveValues[V]:
        """Returns the values, in the order of their keys."""
        from ..containers.live_views import LiveValues

        return LiveValues(self)

    def entrySet(self) -> LiveEntries[K, V]:
        """Returns the entries, in the order of their keys."""
        from ..containers.live_views import LiveEntries

        return LiveEntries(self)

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

    def _store(self, key: K, value: V | None) -> V | None:
        if value is not None:
            self[key] = value
        elif key in self:
            self.remove(key)
        return self.get(key)

    def _is_value(self, stored: V | None, given: Any) -> bool:
        """A `float` field rounds, and Python has no `0.1f`."""
        field = self._types()[1]
        if field.type == field.TYPE_FLOAT and type(given) is float:
            given = to_float32(given)
        return stored is not None and bool(stored == given)

    def _map_field(self) -> Any:
        return self._builder._fields[self._field].descriptor

    def _writer(self) -> FieldWriter:
        if self._links.builds != self._builds:
            raise UnsupportedOperationException("this map was taken before a build()")
        return self._builder
