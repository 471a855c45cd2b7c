"""Read-only lists and maps that answer to both Python's and Java's names."""

from __future__ import annotations

import functools
from collections.abc import (
    Callable,
    ItemsView,
    Iterable,
    Iterator,
    KeysView,
    Mapping,
    Sequence,
    ValuesView,
)
from operator import methodcaller
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, TypeVar, overload

from ..._shared.loading.pool import public
from ..._shared.scalars.floats import to_float32
from ..._shared.upb import arrays
from ..lang.arguments import checked_index
from ..lang.exceptions import (
    IllegalArgumentException,
    IndexOutOfBoundsException,
)
from ..wire.byte_string import ByteString
from ..wire.strings import text, utf8
from .collection import (
    Entry,
    EntryOfMap,
    JavaCollection,
    JavaIterator,
    JavaSet,
    refuse_change,
)

if TYPE_CHECKING:
    from .list_iterator import ListIterator

__all__ = [
    "Default",
    "Entry",
    "EntrySet",
    "JavaIterator",
    "JavaMap",
    "KeySet",
    "NumberList",
    "ProtocolStringList",
    "ReadOnlyList",
    "ReadOnlyMap",
    "Values",
]

K = TypeVar("K")
T = TypeVar("T", covariant=True)
Default = TypeVar("Default")

_SHORT = 64


@public("java.util:List")
class ReadOnlyList(JavaCollection[T], Sequence[T]):
    """The values of a repeated field at the time it was read."""

    __slots__ = ("_items", "_iterate")

    _iterate: Callable[[], Iterator[T]]

    def __init__(self, items: Sequence[T]) -> None:
        """Takes over `items`, which must never change."""
        self._items = items
        self._iterate = items.__iter__

    def get(self, index: int, /) -> T:
        """Returns the element at `index`, which cannot be negative."""
        items = self._items
        return items[checked_index(index, len(items))]

    def indexOf(self, item: object, /) -> int:
        """Returns the first position of `item`, or -1."""
        wanted = self._as_stored(item)
        return next((i for i, each in enumerate(self) if each == wanted), -1)

    def lastIndexOf(self, item: object, /) -> int:
        """Returns the last position of `item`, or -1."""
        wanted = self._as_stored(item)
        return max((i for i, each in enumerate(self) if each == wanted), default=-1)

    def listIterator(self, index: int = 0, /) -> ListIterator[T]:
        """Returns an iterator that starts at `index`, and can step back."""
        from .list_iterator import ListIterator

        return ListIterator(self, index)

    def subList(self, start: int, end: int, /) -> ReadOnlyList[T]:
        """Returns the elements from `start` up to `end`."""
        if start < 0 or end > len(self):
            raise IndexOutOfBoundsException(f"{start} to {end}, Size: {len(self)}")
        if start > end:
            raise IllegalArgumentException(f"fromIndex({start}) > toIndex({end})")
        return self[start:end]

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> ReadOnlyList[T]: ...
    def __getitem__(self, index: int | slice) -> T | ReadOnlyList[T]:
        if isinstance(index, slice):
            return self._part(self._items[index])
        return self._items[index]

    def _part(self, items: Sequence[Any]) -> ReadOnlyList[Any]:
        return ReadOnlyList(items)

    def _as_stored(self, item: object) -> object:
        """`item` as a `float` field would hold it, since Python has no `0.1f`."""
        field = self._element_type
        is_narrowed = field is not None and field.type == field.TYPE_FLOAT
        return to_float32(item) if is_narrowed and type(item) is float else item

    def __len__(self) -> int:
        return len(self._items)

    def __contains__(self, item: object) -> bool:
        return self._as_stored(item) in self._items

    def __eq__(self, other: object) -> bool:
        if isinstance(other, ReadOnlyList | list | tuple):
            own, others = list(self), list(other)
            if own == others or self._element_type is None:
                return own == others
            return own == list(map(self._as_stored, others))
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(list(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),)

    @property
    def ndim(self) -> NoReturn:
        """Raises `AttributeError`, which tells pandas's users the way."""
        arrays.not_an_array()

    dtype = ndim

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return arrays.to_array(self._element_type, self._items, dtype, copy)

    set = sort = replaceAll = __setitem__ = __delitem__ = refuse_change


if not TYPE_CHECKING:
    # The slot serves as the method, so that a loop starts without a Python call.
    ReadOnlyList.__iter__ = ReadOnlyList._iterate


class NumberList(ReadOnlyList[Any]):
    """Numbers that never change. numpy copies a list of upb's in one piece."""

    __slots__ = ("_element_type",)

    def __init__(self, stored: Any, field: Any) -> None:
        self._items = stored
        self._element_type = field
        # upb's iterator is slow, but a long list is not worth a second copy.
        is_short = len(stored) <= _SHORT
        start = stored[:].__iter__ if is_short else functools.partial(iter, stored)
        self._iterate = start

    def _part(self, items: Sequence[Any]) -> ReadOnlyList[Any]:
        return NumberList(items, self._element_type)

    def __reduce__(self) -> tuple[Any, ...]:
        return ReadOnlyList, (list(self),)


@public("com.google.protobuf:ProtocolStringList")
class ProtocolStringList(ReadOnlyList[str]):
    """The values of a repeated string field."""

    __slots__ = ("_stored",)

    def __init__(self, stored: Sequence[str | bytes]) -> None:
        items: Any = list(map(text, stored)) if bytes in map(type, stored) else stored
        self._items = items
        self._iterate = items.__iter__
        self._stored = stored

    def asByteStringList(self) -> ReadOnlyList[ByteString]:
        """Returns the UTF-8 bytes of each element."""
        return ReadOnlyList([utf8(item) for item in self._stored])


class KeySet(JavaSet[T], KeysView[T]):
    """The keys of a map."""

    __slots__ = ()

    _mapping: Any

    @property
    def _element_type(self) -> Any:
        return self._mapping._types()[0]

    def __reduce__(self) -> tuple[Any, ...]:
        return methodcaller("keySet"), (self._mapping,)


class Values(ValuesView[T], JavaCollection[T]):
    """The values of a map."""

    __slots__ = ()

    _mapping: Any

    @property
    def _element_type(self) -> Any:
        return self._mapping._types()[1]

    def __repr__(self) -> str:
        return repr(list(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return methodcaller("values"), (self._mapping,)


class EntrySet(JavaSet[Entry[K, T]]):
    """The entries of a map."""

    __slots__ = ("_mapping",)

    def __init__(self, mapping: JavaMap[K, T]) -> None:
        self._mapping: Any = mapping

    @classmethod
    def _from_iterable(cls, items: Iterable[Any]) -> set[Any]:
        return set(items)

    def __contains__(self, item: object) -> bool:
        is_pair = isinstance(item, tuple) and len(item) == 2
        return is_pair and item in self._mapping.items()

    def __iter__(self) -> Iterator[Entry[K, T]]:
        mapping = self._mapping
        for item in mapping.items():
            entry: EntryOfMap[K, T] = EntryOfMap(item)
            entry._mapping = mapping
            yield entry

    def __len__(self) -> int:
        return len(self._mapping)

    def __reduce__(self) -> tuple[Any, ...]:
        return methodcaller("entrySet"), (self._mapping,)


class JavaMap(Mapping[K, T]):
    """The reading methods of `java.util.Map`. `get` gives None for a missing key."""

    __slots__ = ()

    def size(self) -> int:
        """Returns the number of entries."""
        return len(self)

    def isEmpty(self) -> bool:
        """Returns whether there is no entry."""
        return len(self) == 0

    def containsKey(self, key: object, /) -> bool:
        """Returns whether `key` has a value."""
        return key in self

    def containsValue(self, value: object, /) -> bool:
        """Returns whether some key has this value."""
        return value in self.values()

    def getOrDefault(self, key: K, default: Default, /) -> T | Default:
        """Returns the value of `key`, or `default` if it has none."""
        return self.get(key, default)

    def forEach(self, action: Callable[[K, T], object], /) -> None:
        """Calls `action` with each key and its value."""
        for key, value in self.items():
            action(key, value)

    def keySet(self) -> KeySet[K]:
        """Returns the keys, in ascending order."""
        return KeySet(self)

    def values(self) -> Values[T]:
        """Returns the values, in the order of their keys."""
        return Values(self)

    def entrySet(self) -> EntrySet[K, T]:
        """Returns the entries, in the order of their keys."""
        return EntrySet(self)

    def equals(self, other: object, /) -> bool:
        """Returns `self == other`."""
        return self == other

    def hashCode(self) -> int:
        """Returns the sum of the entries' hashes."""
        return self.entrySet().hashCode()

    def toString(self) -> str:
        """Returns the entries as Java shows them: `{a=1, b=2}`."""
        return f"{{{', '.join(map(str, self.entrySet()))}}}"

    def __str__(self) -> str:
        return self.toString()

    def __repr__(self) -> str:
        return repr(dict(self.items()))

    def _map_field(self) -> Any:
        """upb's descriptor of the field, if the map knows it."""
        return None

    def _types(self) -> tuple[Any, Any]:
        """upb's descriptors of key and value, or None for each."""
        if (field := self._map_field()) is None:
            return None, None
        key, value = map(field.message_type.fields_by_number.get, (1, 2))
        return key, value


@public("java.util:Map")
class ReadOnlyMap(JavaMap[K, T]):
    """The entries of a map field at the time it was read, in key order."""

    __slots__ = ("_entries", "_field")

    Entry: ClassVar[Any] = Entry

    def __init__(self, entries: Mapping[K, T], field: Any = None) -> None:
        """Takes over `entries`, which must never change."""
        self._entries = entries
        self._field = field

    def _map_field(self) -> Any:
        return getattr(self, "_field", None)

    def items(self) -> ItemsView[K, T]:
        """Returns the pairs of key and value."""
        return self._entries.items()

    def __getitem__(self, key: K) -> T:
        return self._entries[key]

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[K]:
        return iter(self._entries)

    def __hash__(self) -> int:
        return hash(frozenset(self._entries.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self.items()),)

    put = putAll = putIfAbsent = remove = clear = refuse_change
    compute = computeIfAbsent = computeIfPresent = merge = refuse_change
    replace = replaceAll = __setitem__ = __delitem__ = refuse_change
