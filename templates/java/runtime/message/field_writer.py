"""The writes that a builder's generated accessors are made of."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..._shared.upb import wire
from ..lang.arguments import Bytes, as_bytes, checked_index
from .child_builders import LinkedBuilder
from .merging import merge_into
from .mutable_map import MutableMap

if TYPE_CHECKING:
    from typing_extensions import Self


class FieldWriter(LinkedBuilder):
    """Each method takes a key of `FieldTable`, and changes nothing if it raises."""

    __slots__ = ()

    def _set_text(self, field: str, value: Any) -> Self:
        """The short way to `_set` a string. upb never frees the old value."""
        try:
            # upb would take bytes too. Adding "" is the cheapest way to refuse them.
            setattr(self._writable() if self._frozen else self._pb, field, value + "")
        except (TypeError, ValueError):
            self._set(field, value)
        self._room = room = self._room - len(value)
        if room < 0:
            self._end_batch()
        return self

    def _set_bytes(self, field: str, value: Any) -> Self:
        """As `_set_text`, for bytes."""
        try:
            setattr(self._writable() if self._frozen else self._pb, field, value)
        except (TypeError, ValueError):
            self._set(field, value)
        self._room = room = self._room - len(value)
        if room < 0:
            self._end_batch()
        return self

    def _set(self, field: str, value: Any) -> Self:
        access = self._fields[field]
        value = access.prepare(value)
        access.set(self._writable(), value)
        return self

    def _store_unchecked_text(self, field: str, value: Bytes) -> Self:
        """Set or add a string that may be invalid UTF-8, which upb will only parse."""
        data = as_bytes(value)
        number = self._fields[field].descriptor.number
        self._writable().MergeFromString(wire.encode_delimited_field(number, data))
        self._room -= len(data)
        if self._room < 0:
            self._end_batch()
        return self

    def _merge(self, field: str, value: Any) -> Self:
        access = self._fields[field]
        value = access.write(value)
        merge_into(access.present(self._writable()), value)
        return self

    def _clear(self, field: str) -> Self:
        access = self._fields[field]
        access.clear(self._writable())
        if self._links is not None:
            self._links.orders.pop(access.descriptor, None)
        return self

    def _clear_oneof(self, oneof: str) -> Self:
        self._writable().ClearField(oneof)
        return self

    def _set_at(self, field: str, index: int, value: Any) -> Self:
        access = self._fields[field]
        value = access.write(value)
        pb = self._writable()
        detach = self._links is not None and access.descriptor in self._links.fields
        access.set_at(pb, index, value, detach)
        return self

    def _add(self, field: str, value: Any) -> Self:
        access = self._fields[field]
        value = access.write(value)
        access.extend(self._writable(), (value,))
        return self

    def _add_number(self, field: str, value: Any) -> Self:
        """The short way to `_add` a number."""
        if value.__class__ is bool:
            return self._add(field, value)
        try:
            getattr(self._writable() if self._frozen else self._pb, field).append(value)
        except (TypeError, ValueError):
            return self._add(field, value)
        return self

    def _add_bool(self, field: str, value: Any) -> Self:
        """The short way to `_add` a bool."""
        if value is not True and value is not False:
            return self._add(field, value)
        getattr(self._writable() if self._frozen else self._pb, field).append(value)
        return self

    def _insert(self, field: str, index: int, value: Any) -> Self:
        access = self._fields[field]
        value = access.write(value)
        access.insert_empty(self._writable(), index).CopyFrom(value)
        return self

    def _add_or_insert(self, field: str, *args: Any) -> Self:
        if len(args) == 2:
            return self._insert(field, *args)
        return self._add(field, *args)

    def _add_all(self, field: str, values: Any) -> Self:
        access = self._fields[field]
        values = access.prepare(values)
        access.extend(self._writable(), values)
        return self

    def _remove_at(self, field: str, index: int) -> Self:
        stored = self._fields[field].stored(self._writable())
        del stored[checked_index(index, len(stored))]
        return self

    def _put(self, field: str, key: Any, value: Any) -> Self:
        access = self._fields[field]
        value = access.write(value)
        access.put(self._writable(), key, value)
        if self._links is not None:
            self._wrote_by_key(access)
        return self

    def _put_all(self, field: str, entries: Any) -> Self:
        access = self._fields[field]
        entries = access.prepare(entries)
        access.put_all(self._writable(), entries)
        self._wrote_by_key(access)
        return self

    def _remove_key(self, field: str, key: Any) -> Self:
        access = self._fields[field]
        access.remove(self._writable(), key)
        if self._links is not None:
            self._wrote_by_key(access)
        return self

    def _mutable_map(self, field: str) -> MutableMap[Any, Any]:
        return MutableMap(self, field)

    def _wrote_by_key(self, access: Any) -> None:
        if self._links is not None and access.descriptor in self._links.orders:
            self._links.orders[access.descriptor].is_stale = True
