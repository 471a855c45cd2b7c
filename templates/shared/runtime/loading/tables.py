"""Tables of what was worked out once for a field or a type.

A pool that is built at run time is dropped again, and its entries go with it.
"""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

_passing_pools: dict[Any, weakref.WeakValueDictionary[int, Table[Any, Any]]] = {}
"""The tables that have entries for each such pool, by `id`."""


class Table(dict[K, V]):
    """Makes each entry when it is first asked for.

    Quicker to look into than `functools.cache`, and lazy, so types may be recursive.
    """

    __slots__ = ("__weakref__", "_keys_by_pool", "_make")

    def __init__(self, make: Callable[[K], V]) -> None:
        self._make = make
        self._keys_by_pool: dict[Any, list[K]] = {}

    def __missing__(self, key: K) -> V:
        value = self.setdefault(key, self._make(key))
        if _passing_pools:
            pool = getattr(file_of(key), "pool", None)
            if (tables := _passing_pools.get(pool)) is not None:
                tables[id(self)] = self
                self._keys_by_pool.setdefault(pool, []).append(key)
        return value


def by_descriptor(function: Callable[[Any], V]) -> Callable[[Any], V]:
    """Caches a function of one of upb's descriptors."""
    return Table(function).__getitem__


def forget_with(owner: object, pool: Any) -> None:
    """Drop a pool's entries when `owner` is gone. No entry may refer to `owner`."""
    _passing_pools[pool] = weakref.WeakValueDictionary()
    weakref.finalize(owner, _forget, pool).atexit = False


def _forget(pool: Any) -> None:
    for table in list(_passing_pools.pop(pool).values()):
        for key in table._keys_by_pool.pop(pool, ()):
            table.pop(key, None)


def file_of(descriptor: Any) -> Any:
    """Each kind of upb's descriptors has another attribute that leads outwards."""
    for step in ("file", "containing_service", "containing_type", "type"):
        if hasattr(descriptor, step):
            return file_of(getattr(descriptor, step))
    return descriptor
