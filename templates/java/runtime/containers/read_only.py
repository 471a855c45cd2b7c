"""Read-only lists and maps that answer to both Python's and Java's names."""

from __future__ import annotations

import functools
from collections.abc import (
    Callable,
    Collection,
    ItemsView,
    Iterable,
    Iterator,
    KeysView,
    Mapping,
    Sequence,
    ValuesView,
)
from operator import methodcaller
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NoReturn, TypeVar, overload

from ..._shared.loading.pool import public
from ..._shared.scalars.floats import to_float32
from ..._shared.upb import arrays
from ..lang.arguments import ABSENT, checked_index
from ..lang.exceptions import (
    IllegalArgumentException,
    IndexOutOfBoundsException,
    NoSuchElementException,
    UnsupportedOperationException,
)
from ..wire.byte_string import ByteString
from ..wire.strings import text, utf8

K = TypeVar("K")
T = TypeVar("T", covariant=True)
Default = TypeVar("Default")

_SHORT = 64


def _refuse_change(self: object, *args: object) -> NoReturn:
    raise UnsupportedOperationException(
        "this collection is read-only; change the field through a builder"
    )


class JavaIterator(Iterator[T]):
    """An iterator with `hasNext()` and `next()`."""

    __slots__ = ("_ahead", "_rest")

    def __init__(self, items: Iterable[T]) -> None:
        self._rest = iter(items)
        self._ahead = next(self._rest, ABSENT)

    def hasNext(self) -> bool:
        """Returns whether there is another element."""
        return self._ahead is not ABSENT

    def next(self) -> T:
        """Returns the next element."""
        if not self.hasNext():
            raise NoSuchElementException()
        item, self._ahead = self._ahead, next(self._rest, ABSENT)
        return item

    def __next__(self) -> T:
        if not self.hasNext():
            raise StopIteration
        return self.next()


class JavaCollection(Collection[T]):
    """The reading methods of `java.util.Collection`."""

    __slots__ = ()

    def size(self) -> int:
        """Returns the number of elements."""
        return len(self)

    def isEmpty(self) -> bool:
        """Returns whether there is no element."""
        return len(self) == 0

    def contains(self, item: object, /) -> bool:
        """Returns whether an element equals `item`."""
        return item in self

    def containsAll(self, items: Iterable[object], /) -> bool:
        """Returns whether it contains each of `items`."""
        return all(item in self for item in items)

    def iterator(self) -> JavaIterator[T]:
        """Returns an iterator over the elements."""
        return JavaIterator(self)

    def forEach(self, action: Callable[[T], object], /) -> None:
        """Calls `action` with each element."""
        for item in self:
            action(item)

    def toArray(self) -> list[Any]:
        """Returns the elements in a new list."""
        return list(self)

    def equals(self, other: object, /) -> bool:
        """Returns `self == other`."""
        return self == other

    add = addAll = remove = removeAll = retainAll = clear = _refuse_change


@public("java.util:List")
class ReadOnlyList(JavaCollection[T], Sequence[T]):
    """The values of a repeated field at the time it was read."""

    __slots__ = ("_items", "_iterate")

    _iterate: Callable[[], Iterator[T]]
    _element_type: Any = None
    """The descriptor that gives numpy the type, if the list knows it."""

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
        arrays.no_dimensions()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return arrays.to_array(self._element_type, self._items, dtype, copy)

    set = sort = __setitem__ = __delitem__ = _refuse_change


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


@public("java.util:Map.Entry")
class Entry(tuple[K, T], Generic[K, T]):
    """A key with its value."""

    __slots__ = ()

    def getKey(self) -> K:
        """Returns the key."""
        return self[0]

    def getValue(self) -> T:
        """Returns the value."""
        return self[1]


class KeySet(KeysView[T], JavaCollection[T]):
    """The keys of a map."""

    __slots__ = ()

    _mapping: Any

    def __reduce__(self) -> tuple[Any, ...]:
        return methodcaller("keySet"), (self._mapping,)


class Values(ValuesView[T], JavaCollection[T]):
    """The values of a map."""

    __slots__ = ()

    _mapping: Any

    def __reduce__(self) -> tuple[Any, ...]:
        return methodcaller("values"), (self._mapping,)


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

    def entrySet(self) -> ReadOnlyList[Entry[K, T]]:
        """Returns the entries, in the order of their keys."""
        return ReadOnlyList([Entry(item) for item in self.items()])

    def equals(self, other: object, /) -> bool:
        """Returns `self == other`."""
        return self == other

    def __repr__(self) -> str:
        return repr(dict(self.items()))


@public("java.util:Map")
class ReadOnlyMap(JavaMap[K, T]):
    """The entries of a map field at the time it was read, in key order."""

    __slots__ = ("_entries",)

    Entry: ClassVar[Any] = Entry

    def __init__(self, entries: Mapping[K, T]) -> None:
        """Takes over `entries`, which must never change."""
        self._entries = entries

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

    put = putAll = remove = clear = __setitem__ = __delitem__ = _refuse_change
