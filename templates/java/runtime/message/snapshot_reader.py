"""How a builder reads sub-messages, lists and maps without copying them every time.

What it gives never changes. A sub-message is a copy, which is kept until the original
is written to. A list or map is lazy: it reads the builder, and takes its copy only if
it is still in use when the field is written to.
"""

from __future__ import annotations

import functools
import weakref
from collections.abc import Callable
from typing import Any

from ..._shared.upb.reflection import is_set
from ..containers.read_only import ReadOnlyList
from .child_builders import LinkedBuilder
from .fields import MapField, SingularField
from .links import BUILDERS, VALUES, VALUES_OR_BUILDERS

_FEW_SCALARS = 16
"""So many are copied at once, which is quicker and does not keep the builder alive."""
_KEPT_COPIES = 256
"""Of one field. Each takes a block of memory, however small it is."""


class SnapshotReader(LinkedBuilder):
    """Each method that takes a `field` takes a key of `FieldTable`."""

    __slots__ = ()

    def _get(self, field: str) -> Any:
        access = self._fields[field]
        if type(access) is SingularField:
            if access.message_class is None or not is_set(self._pb, access.descriptor):
                return access.get(self._pb, False)
            return self._snapshot(access, access.stored(self._pb))
        length = self._count(field)
        if length <= (_FEW_SCALARS if access.message_class is None else 0):
            return self._whole(field)
        from . import lazy

        self._links_of(access).guard_children()
        if type(access) is MapField:
            if self._has_bad_keys(access):
                return self._whole(field)
            entries = self._lazy(VALUES, field, lambda: lazy.Entries(self, field))
            return entries.as_map()
        read = functools.partial(self._at, field)
        whole = functools.partial(self._whole, field)
        items = self._lazy(VALUES, field, lambda: lazy.Items(length, read, whole))
        return items.as_list(access)

    def _at(self, field: str, index: int) -> Any:
        access = self._fields[field]
        return self._snapshot(access, access.at(self._pb, index))

    def _look_up(self, field: str, key: Any, default: Any) -> Any:
        access = self._fields[field]
        stored = access.value_at(self._pb, key)
        if stored is None:
            return access.look_up(self._pb, key, default, False)
        return self._snapshot(access, stored)

    def _or_builder(self, field: str) -> Any:
        access = self._fields[field]
        child = self._children_in(access).get(id(access.stored(self._pb)))
        return self._get(field) if child is None else child

    def _or_builder_at(self, field: str, index: int) -> Any:
        access = self._fields[field]
        stored = access.at(self._pb, index)
        child = self._children_in(access).get(id(stored))
        return self._snapshot(access, stored) if child is None else child

    def _or_builder_list(self, field: str) -> Any:
        return self._lazy_list(VALUES_OR_BUILDERS, field, self._or_builder_at)

    def _child_at(self, field: str, index: int) -> Any:
        access = self._fields[field]
        return self._adopt(access, access.at(self._thawed(), index))

    def _child_list(self, field: str) -> Any:
        return self._lazy_list(BUILDERS, field, self._child_at)

    def _whole(self, field: str) -> Any:
        """A list or map that is complete from the start."""
        return self._fields[field].get(self._pb, self._is_frozen())

    def _sorted_keys(self, access: Any) -> list[Any]:
        """A map's keys as upb has them, in a list that never changes."""
        links = self._links_of(access)
        keys: list[Any] = links.keys or access.sorted_keys(self._pb)
        links.keys = keys
        return keys

    def _has_bad_keys(self, access: Any) -> bool:
        links = self._links_of(access)
        if links.has_bad_keys is None:
            links.has_bad_keys = bool(access.has_bad_keys(self._pb))
        return links.has_bad_keys

    def _snapshot(self, access: Any, stored: Any) -> Any:
        """One stored value, as something that never changes."""
        if access.message_class is None:
            return access.read(stored)
        links = self._links_of(access)
        copies = links.copies
        if kept := copies.get(id(stored)):
            return kept[1]
        if links.dirty:
            links.guard_children()
        if len(copies) >= _KEPT_COPIES:
            copies.clear()
        message = access.snapshot(stored, self._is_frozen())
        copies[id(stored)] = stored, message
        return message

    def _lazy_list(
        self, contents: int, field: str, element: Callable[[str, int], Any]
    ) -> ReadOnlyList[Any]:
        from . import lazy

        length, read = self._count(field), functools.partial(element, field)

        def whole() -> ReadOnlyList[Any]:
            return ReadOnlyList([*map(read, range(length))])

        items = self._lazy(contents, field, lambda: lazy.Items(length, read, whole))
        return ReadOnlyList(items)

    def _lazy(self, contents: int, field: str, make: Callable[[], Any]) -> Any:
        """The lazy snapshot that is in use, or else a new one."""
        links = self._links_of(self._fields[field])
        if links.lazy is None:
            links.lazy = weakref.WeakValueDictionary()
        # An append leaves a lazy list as it is, so the length tells them apart.
        key = contents, field, self._count(field)
        snapshot = links.lazy.get(key)
        if snapshot is None:
            snapshot = links.lazy[key] = make()
        return snapshot
