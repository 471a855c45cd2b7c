"""Maps as reflection sees them: lists of entry messages, in key order."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

from .arguments import checked_index, wrong_type
from .builder import Builder
from .fields import MapField
from .message import Message
from .or_builder import MessageOrBuilder
from .read_only import ReadOnlyList

if TYPE_CHECKING:
    from typing_extensions import Self


class _EntryOrBuilder(MessageOrBuilder):
    __slots__ = ()

    def getKey(self) -> Any:
        """Returns the key."""
        return self._get("key")

    def getValue(self) -> Any:
        """Returns the value; for an enum, its number."""
        return self._get("value#Value")


class _EntryBuilder(_EntryOrBuilder, Builder):
    __slots__ = ()

    def setKey(self, key: Any, /) -> Self:
        """Sets the key."""
        return self._set("key", key)

    def setValue(self, value: Any, /) -> Self:
        """Sets the value; for an enum, its number."""
        return self._set("value#Value", value)


class MapEntry(_EntryOrBuilder, Message):
    """One key of a map with its value."""

    __slots__ = ()


@functools.cache
def entry_class(descriptor: Any) -> Any:
    """The message class of a map's entries, for which no code is generated."""
    interface = type(
        f"{descriptor.name}OrBuilder", (_EntryOrBuilder,), {"__slots__": ()}
    )
    builder = type("Builder", (interface, _EntryBuilder), {"__slots__": ()})
    namespace = {"__slots__": (), "Builder": builder}
    cls: Any = type(descriptor.name, (interface, MapEntry), namespace)
    cls._bind(descriptor)
    return cls


class EntryListField(MapField):
    """A map field behind the methods of a `ListField`."""

    def __init__(self, descriptor: Any) -> None:
        super().__init__(descriptor, "Value")
        self.entry_class = entry_class(descriptor.message_type)
        self._values = MapField(descriptor, "Value")
        self.write = self._write_entry

    def get(self, pb: Any, frozen: bool) -> Any:
        entries = self._values.get(pb, frozen).items()
        return ReadOnlyList([self._entry(key, value) for key, value in entries])

    def at(self, pb: Any, index: int) -> Any:
        key = self._key_at(pb, index)
        return self._entry(key, self._values.look_up(pb, key, None, frozen=False))

    def snapshot(self, stored: Any, frozen: bool) -> Any:
        return stored

    def prepare(self, entries: Any) -> Any:
        if entries is None:
            raise wrong_type(entries, "a list of entries")
        return list(map(self.write, entries))

    def set(self, pb: Any, entries: Any) -> None:
        self.clear(pb)
        self.extend(pb, entries)

    def extend(self, pb: Any, entries: Any) -> None:
        for key, value in entries:
            self.put(pb, key, value)

    def set_at(self, pb: Any, index: int, entry: Any, detach: bool) -> None:
        self.remove(pb, self._key_at(pb, index))
        self.put(pb, *entry)

    def _key_at(self, pb: Any, index: int) -> Any:
        keys = sorted(map(self.read_key, self.stored(pb)))
        return keys[checked_index(index, len(keys))]

    def _entry(self, key: Any, value: Any) -> Any:
        builder = self.entry_class.newBuilder()
        return builder.setKey(key).setValue(value).buildPartial()

    def _write_entry(self, entry: Any) -> Any:
        if type(entry) is not self.entry_class:
            raise wrong_type(entry, self.entry_class.__name__)
        return entry.getKey(), self._values.write(entry.getValue())
