"""The writes that a builder's generated accessors are made of."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from ..._shared.upb import memory, wire
from ..._shared.upb.reflection import is_set
from ..lang.arguments import ABSENT, Bytes, as_bytes, checked_index
from .child_builders import detach
from .merge_writer import MergeWriter
from .merging import merge_into
from .mutable_map import MutableMap

if TYPE_CHECKING:
    from typing_extensions import Self


class FieldWriter(MergeWriter):
    """Each method takes a key of `FieldTable`, and changes nothing if it raises.

    A write weighs what it replaces or removes, and releases that last.
    """

    __slots__ = ()

    def _set_text(self, field: str, value: Any) -> Self:
        """The short way to `_set` a string that replaces only its own value."""
        pb = self._writable() if self._guarded else self._pb
        old = getattr(pb, field)
        try:
            # upb would take bytes too. Adding "" is the cheapest way to refuse them.
            setattr(pb, field, value + "")
        except (TypeError, ValueError):
            return self._set(field, value)
        if old:
            memory.release(self, len(old))
        return self

    def _set_bytes(self, field: str, value: Any) -> Self:
        """As `_set_text`, for bytes."""
        pb = self._writable() if self._guarded else self._pb
        released = len(getattr(pb, field))
        try:
            setattr(pb, field, value)
        except (TypeError, ValueError):
            return self._set(field, value)
        if released:
            memory.release(self, released)
        return self

    def _set(self, field: str, value: Any) -> Self:
        access = self._fields[field]
        value = access.prepare(value)
        if access.weigh is None:
            access.set(self._writable() if self._guarded else self._pb, value)
            return self
        pb = self._editable(access) if self._guarded or self._links else self._pb
        released = access.weigh(pb)
        access.set(pb, value)
        if released:
            self._overwrote(access, released)
        return self

    def _overwrite(self, access: Any, write: Callable[..., Any], *args: Any) -> None:
        """Replace all that a field, or its oneof, holds by `write(pb, *args)`."""
        pb = self._editable(access)
        released = access.weigh and access.weigh(pb)
        write(pb, *args)
        if released:
            self._overwrote(access, released)

    def _overwrote(self, access: Any, released: int) -> None:
        if children := self._children_in(access):
            detach(self._links_of(access), children.values())
        memory.release(self, released)

    def _store_unchecked_text(self, field: str, value: Bytes) -> Self:
        """Set or add a string that may be invalid UTF-8, which upb will only parse."""
        access = self._fields[field]
        data = wire.encode_delimited_field(access.descriptor.number, as_bytes(value))
        if access.descriptor.is_repeated:
            self._writable().MergeFromString(data)
        else:
            self._overwrite(access, self._pb_class.MergeFromString, data)
        return self

    def _merge(self, field: str, value: Any) -> Self:
        access = self._fields[field]
        source = access.write(value)
        if not is_set(self._pb, access.descriptor):
            self._overwrite(access, access.set, source)
            return self
        stored = access.stored(self._editable(access))
        if (child := self._children_in(access).get(id(stored))) is not None:
            child._merge_message(source)
            return self
        released = memory.weigh_overwritten(stored, source)
        merge_into(stored, source)
        if released:
            memory.release(self, released)
        return self

    def _child(self, field: str) -> Any:
        access = self._fields[field]
        if not is_set(self._pb, access.descriptor):
            self._overwrite(access, access.present)
        return self._adopt(access, access.stored(self._thawed()))

    def _clear(self, field: str) -> Self:
        access = self._fields[field]
        if access.slot is access.descriptor or is_set(self._pb, access.descriptor):
            self._overwrite(access, access.clear)
        if self._links is not None:
            self._links.orders.pop(access.descriptor, None)
        return self

    def _clear_oneof(self, oneof: str) -> Self:
        member = self._pb.WhichOneof(oneof)
        return self if member is None else self._clear(member)

    def _set_at(self, field: str, index: int, value: Any) -> Self:
        access = self._fields[field]
        value = access.write(value)
        pb = self._editable(access)
        old = access.at(pb, index)
        released = 0 if isinstance(old, int | float) else memory.weigh(old)
        if access.message_class is not None:
            self._detach_from(access, old)
        access.set_at(pb, index, value)
        if released:
            memory.release(self, released)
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
            getattr(self._writable() if self._guarded else self._pb, field).append(
                value
            )
        except (TypeError, ValueError):
            return self._add(field, value)
        return self

    def _add_bool(self, field: str, value: Any) -> Self:
        """The short way to `_add` a bool."""
        if value is not True and value is not False:
            return self._add(field, value)
        getattr(self._writable() if self._guarded else self._pb, field).append(value)
        return self

    def _insert(self, field: str, index: int, value: Any) -> Self:
        access = self._fields[field]
        value = access.write(value)
        access.insert_empty(self._editable(access), index).CopyFrom(value)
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

    def _add_child(self, field: str, index: int) -> Any:
        access = self._fields[field]
        if index is ABSENT:
            return self._adopt(access, access.stored(self._writable()).add())
        return self._adopt(access, access.insert_empty(self._editable(access), index))

    def _remove_at(self, field: str, index: int) -> Self:
        access = self._fields[field]
        stored = access.stored(self._editable(access))
        index = checked_index(index, len(stored))
        old = stored[index]
        self._detach_from(access, old)
        del stored[index]
        memory.release(self, memory.weigh(old))
        return self

    def _put(self, field: str, key: Any, value: Any) -> Self:
        access = self._fields[field]
        value = access.write(value)
        pb = self._editable(access) if self._guarded or self._links else self._pb
        old = access.value_at(pb, key)
        access.put(pb, key, value)
        if self._links is not None:
            self._detach_from(access, old)
            self._wrote_by_key(access)
        if old is not None:
            memory.release(self, memory.weigh_entry(access.write_key(key), old))
        return self

    def _put_all(self, field: str, entries: Any) -> Self:
        access = self._fields[field]
        entries = access.prepare(entries)
        keys = [key for key, _ in entries] if access.stored(self._pb) else []
        self._write_keys(access, keys, lambda pb: access.put_all(pb, entries))
        self._wrote_by_key(access)
        return self

    def _remove_key(self, field: str, key: Any) -> Self:
        access = self._fields[field]
        self._write_keys(access, [key], lambda pb: access.remove(pb, key))
        self._wrote_by_key(access)
        return self

    def _child_for_key(self, field: str, key: Any) -> Any:
        access = self._fields[field]
        is_there = access.contains(self._pb, key)  # refuses a bad key in Java's way
        access.check_writable(self._pb, key)
        pb = self._thawed() if is_there else self._editable(access)
        return self._adopt(access, access.locate(pb, key), key)

    def _write_keys(
        self, access: Any, keys: Iterable[Any], write: Callable[[Any], object]
    ) -> None:
        """Call `write(pb)`, which may replace or remove these keys of a map."""
        pb = self._editable(access)
        before = [(key, access.value_at(pb, key)) for key in keys]
        write(pb)
        released = 0
        for key, old in before:
            if old is not None:
                released += memory.weigh_entry(access.write_key(key), old)
                if self._links is not None and access.value_at(pb, key) is not old:
                    self._detach_from(access, old)
        if released:
            memory.release(self, released)

    def _mutable_map(self, field: str) -> MutableMap[Any, Any]:
        return MutableMap(self, field)

    def _wrote_by_key(self, access: Any) -> None:
        if self._links is not None and access.descriptor in self._links.orders:
            self._links.orders[access.descriptor].is_stale = True
