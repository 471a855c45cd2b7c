"""The contents of a list or map that reads its builder until it is `filled`."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from ..containers.read_only import (
    NumberList,
    ProtocolStringList,
    ReadOnlyList,
    ReadOnlyMap,
)
from ..lang.arguments import ABSENT
from ..wire.byte_string import ByteString
from .conversions import STRING, NumberConversion

_FIRST_FEW = 8
"""A loop reads so many one by one, since it may stop there."""


class Items(Sequence[Any]):
    """The first `length` elements of a repeated field."""

    __slots__ = ("__weakref__", "_length", "_read", "_take_whole", "_whole")

    def __init__(
        self, length: int, read: Callable[[int], Any], take_whole: Callable[[], Any]
    ) -> None:
        self._length = length
        self._read = read
        self._take_whole: Callable[[], Any] | None = take_whole
        self._whole: Any = None

    def as_list(self, access: Any) -> ReadOnlyList[Any]:
        """The list of the class that the field's values have."""
        if access.entry_class is None:
            if type(access.conversion) is NumberConversion:
                return NumberList(self, access.descriptor)
            if access.conversion is STRING:
                return _Strings(self)
        return ReadOnlyList(self)

    def filled(self) -> Any:
        """The field's own list, which may have grown. Lets go of the builder."""
        if self._take_whole is not None:
            self._whole = self._take_whole()
            self._read, self._take_whole = self._whole._items.__getitem__, None
        return self._whole

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        try:
            wanted = range(self._length)[index]
        except IndexError:
            raise IndexError("list index out of range") from None
        if not isinstance(wanted, range):
            return self._read(wanted)
        if wanted.step == 1 and 2 * len(wanted) > self._length:
            return self.filled()._items[wanted.start : wanted.stop]
        return [self._read(each) for each in wanted]

    def __iter__(self) -> Iterator[Any]:
        return itertools.chain.from_iterable(self._parts())

    def __contains__(self, item: object) -> bool:
        return item in iter(self)

    def _parts(self) -> Iterator[Any]:
        for index in range(min(_FIRST_FEW, self._length)):
            yield (self._read(index),)
        if self._length > _FIRST_FEW:
            yield itertools.islice(self.filled(), _FIRST_FEW, self._length)


class _Strings(ProtocolStringList):
    __slots__ = ()

    def __init__(self, items: Items) -> None:
        ReadOnlyList.__init__(self, items)

    def asByteStringList(self) -> ReadOnlyList[ByteString]:
        """Returns the UTF-8 bytes of each element."""
        items: Any = self._items
        whole: ProtocolStringList = items.filled()
        return whole.asByteStringList()[: len(self)]

    def __reduce__(self) -> tuple[Any, ...]:
        return ProtocolStringList, (list(self),)


class Entries(Mapping[Any, Any]):
    """The entries of a map field whose keys are all UTF-8, in key order."""

    __slots__ = ("__weakref__", "_builder", "_entries", "_field")

    def __init__(self, builder: Any, field: str) -> None:
        self._builder: Any = builder
        self._field = field
        self._entries: Mapping[Any, Any] = {}

    def as_map(self) -> ReadOnlyMap[Any, Any]:
        """The map that has these entries."""
        return ReadOnlyMap(self)

    def filled(self) -> Mapping[Any, Any]:
        """All the entries. Lets go of the builder."""
        if self._builder is not None:
            self._entries = self._builder._whole(self._field)._entries
            self._builder = None
        return self._entries

    def items(self) -> Any:
        return self.filled().items()

    def __getitem__(self, key: Any) -> Any:
        if self._builder is None or not self._is_storable(key):
            return self.filled()[key]
        value = self._builder._look_up(self._field, key, ABSENT)
        if value is ABSENT:
            raise KeyError(key)
        return value

    def __len__(self) -> int:
        if self._builder is None:
            return len(self._entries)
        return int(self._builder._count(self._field))

    def __iter__(self) -> Iterator[Any]:
        if self._builder is None:
            return iter(self._entries)
        keys: list[Any] = self._builder._sorted_keys(self._access())
        return iter(keys)

    def _access(self) -> Any:
        return self._builder._fields[self._field]

    def _is_storable(self, key: Any) -> bool:
        """A builder refuses or converts other keys, and a map does neither."""
        access = self._access()
        try:
            access.contains(self._builder._pb, key)
            return bool(access.write_key(key) == key)
        except (TypeError, ValueError):
            return False
