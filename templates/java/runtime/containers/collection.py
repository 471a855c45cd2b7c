"""What Java's lists, sets and maps share, and a map's entry."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from collections.abc import Set as AbstractSet
from operator import methodcaller
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar

from ..._shared.loading.pool import public
from ..lang.arguments import ABSENT
from ..lang.byte_arrays import signed
from ..lang.exceptions import NoSuchElementException, UnsupportedOperationException

if TYPE_CHECKING:
    from ..lang.comparator import Comparator, Order
    from .stream import Stream

K = TypeVar("K")
T = TypeVar("T", covariant=True)


def refuse_change(self: object, *args: object) -> NoReturn:
    """Stands for each method of Java's that would change a collection."""
    raise UnsupportedOperationException(
        "this collection is read-only; change the field through a builder, or"
        " work on a copy from list(), set() or dict()"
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

    def forEachRemaining(self, action: Callable[[T], object], /) -> None:
        """Calls `action` with each element that is left."""
        for item in self:
            action(item)

    remove: Callable[..., Any] = refuse_change

    def __next__(self) -> T:
        if not self.hasNext():
            raise StopIteration
        return self.next()


class JavaCollection(Collection[T]):
    """The reading methods of `java.util.Collection`."""

    __slots__ = ()

    _element_type: Any = None
    """upb's descriptor of the elements' field, if the collection knows it."""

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

    def stream(self) -> Stream[T]:
        """Returns a stream of the elements."""
        from .stream import Stream

        return Stream(self)

    parallelStream = stream

    def toArray(self, array: Any = ABSENT, /) -> list[Any]:
        """Returns the elements in `array` if they fit, and else in a new list."""
        if array is ABSENT or callable(array) or len(array) < len(self):
            return list(self)
        # Java marks the end with a null, if there is room.
        array[: len(self) + 1] = [*self, None][: len(array)]
        filled: list[Any] = array
        return filled

    def equals(self, other: object, /) -> bool:
        """Returns `self == other`."""
        return self == other

    def hashCode(self) -> int:
        """Returns a hash of the elements in their order."""
        from ..lang.objects import combined

        return combined(self._hashes())

    def toString(self) -> str:
        """Returns the elements as Java shows them: `[a, b]`."""
        from ..lang.objects import text_of

        return f"[{', '.join(text_of(each, self._element_type) for each in self)}]"

    def __str__(self) -> str:
        return self.toString()

    def _hashes(self) -> Iterator[int]:
        from ..lang.objects import hash_of

        return (hash_of(each, self._element_type) for each in self)

    add = addAll = refuse_change
    remove: Callable[..., Any] = refuse_change
    removeAll: Callable[..., Any] = refuse_change
    removeIf: Callable[..., Any] = refuse_change
    retainAll: Callable[..., Any] = refuse_change
    clear: Callable[..., Any] = refuse_change


class JavaSet(JavaCollection[T], AbstractSet[T]):
    """The reading methods of `java.util.Set`."""

    __slots__ = ()

    def hashCode(self) -> int:
        """Returns the sum of the elements' hashes."""
        return signed(sum(self._hashes()), 32)

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}" if self else "set()"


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

    def setValue(self, value: Any, /) -> T:
        """Raises, unless the entry is one of a mutable map."""
        refuse_change(self)

    def equals(self, other: object, /) -> bool:
        """Returns `self == other`."""
        return self == other

    def hashCode(self) -> int:
        """Returns the hashes of key and value, combined as in Java."""
        from ..lang.objects import hash_of

        key, value = map(hash_of, (self.getKey(), self.getValue()), self._types())
        return key ^ value

    def toString(self) -> str:
        """Returns `key=value`."""
        from ..lang.objects import text_of

        return "=".join(map(text_of, (self.getKey(), self.getValue()), self._types()))

    def __str__(self) -> str:
        return self.toString()

    @staticmethod
    def comparingByKey(order: Order[Any] | None = None, /) -> Comparator[Any]:
        """Returns what orders entries by their keys."""
        from ..lang.comparator import Comparator

        return Comparator(methodcaller("getKey"), order)

    @staticmethod
    def comparingByValue(order: Order[Any] | None = None, /) -> Comparator[Any]:
        """Returns what orders entries by their values."""
        from ..lang.comparator import Comparator

        return Comparator(methodcaller("getValue"), order)

    def _types(self) -> tuple[Any, Any]:
        return None, None


class EntryOfMap(Entry[K, T]):
    """An entry that knows its map, for the types of its numbers and to write to it."""

    _mapping: Any
    _written: Any = ABSENT

    def getValue(self) -> T:
        """Returns the value."""
        return self[1] if self._written is ABSENT else self._written

    def setValue(self, value: Any, /) -> T:
        """Sets the value in the map, and returns the one before."""
        previous: T = self._mapping.put(self[0], value)
        self._written = value
        return previous

    def _types(self) -> tuple[Any, Any]:
        types: tuple[Any, Any] = self._mapping._types()
        return types

    def __reduce__(self) -> tuple[Any, ...]:
        return Entry, ((self.getKey(), self.getValue()),)
