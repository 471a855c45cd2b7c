"""Repeated fields, as live views that are both a Python list and a Rust `Vec`."""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable, Iterable, Iterator, MutableSequence, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, overload

from ..._shared.upb import arrays
from ..lang import debug
from ..lang.traits import Derived
from .codecs import UncheckedString, owned
from .enums import Enum
from .singular import REFUSALS

if TYPE_CHECKING:
    from ...prost import Message
    from .list_field import ListField

    # As the type of `self`, it makes type checkers refuse a list of numbers.
    _NoNumbers = Sequence[str | bytes | Message]

T = TypeVar("T")
E = TypeVar("E", bound=Enum)

_new = object.__new__


class Vec(Derived, MutableSequence[T]):
    """A repeated field. Changing it changes the message, and what is put in is copied.

    A call that Rust and Python would answer differently raises, and names both ways.
    """

    __slots__ = ("_field", "_items")

    def __init__(self, items: Any, field: ListField) -> None:
        self._items = items
        self._field = field

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        items, codec = self._items, self._field.codec
        if not items:
            return self._iterate_if_filled()
        return iter(items) if codec.loads_as_is else map(codec.load, items)

    def _iterate_if_filled(self) -> Iterator[T]:
        """Quicker than the `IndexError` with which upb ends a loop over nothing."""
        if self._items:
            yield from self

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """A copy for numpy, with the field's own type. Enums are their numbers."""
        field = self._field
        values = self._items if arrays.holds_numbers(field.descriptor) else list(self)
        return arrays.to_array(field.codec.shown_field, values, dtype, copy)

    def __contains__(self, value: object) -> bool:
        return self._field.codec.comparable(value) in iter(self)

    def index(self, value: Any, start: int = 0, stop: int = sys.maxsize) -> int:
        """The position of the first element that equals `value`, or `ValueError`."""
        return super().index(self._field.codec.comparable(value), start, stop)

    def count(self, value: Any) -> int:
        """How many elements equal `value`."""
        return operator.countOf(self, self._field.codec.comparable(value))

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> list[T]: ...

    def __getitem__(self, index: int | slice) -> Any:
        codec = self._field.codec
        found = self._items[index]
        if codec.loads_as_is:
            return found
        if isinstance(index, slice):
            return list(map(codec.load, found))
        return codec.load(found)

    @overload
    def __setitem__(self, index: int, value: T) -> None: ...

    @overload
    def __setitem__(self, index: slice, value: Iterable[T]) -> None: ...

    def __setitem__(self, index: int | slice, value: Any) -> None:
        if not isinstance(index, slice):
            position = self._position(index)
            try:
                self._replace(position, self._field.codec.store(value))
            except REFUSALS as error:
                raise self._field.refusal(error) from None
            return
        raws = self._field.checked(value)
        positions = range(len(self))[index]
        if positions.step == 1:
            del self[index]
            for position, raw in enumerate(raws, positions.start):
                self._insert(position, raw)
        elif len(raws) == len(positions):
            for position, raw in zip(positions, raws, strict=True):
                self._replace(position, raw)
        else:
            raise ValueError(
                f"cannot assign {len(raws)} values to an extended slice of "
                f"{len(positions)}"
            )

    def __delitem__(self, index: int | slice) -> None:
        if not isinstance(index, slice):
            del self._items[self._position(index)]
        elif positions := range(len(self))[index]:
            first, last = sorted((positions[0], positions[-1]))
            del self._items[first : last + 1 : abs(positions.step)]

    def _position(self, index: int) -> int:
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"index {index} is out of range for length {len(self)}")
        return index % len(self)

    def _replace(self, position: int, raw: Any) -> None:
        if self._field.codec.is_message:
            # A new element, so that a view of the old one keeps its value.
            del self._items[position]
            self._insert(position, raw)
        else:
            self._items[position] = raw

    def _insert(self, position: int, raw: Any) -> None:
        if self._field.codec.is_message:
            # upb's `insert` parses its argument again, which limits the depth.
            self._items.insert(position, type(raw)())
            self._items[position].CopyFrom(raw)
        else:
            self._items.insert(position, raw)

    def insert(self, index: int, value: T) -> None:
        """Insert a copy of `value` at `index`, which is from 0 to the length."""
        position = operator.index(index)
        if not 0 <= position <= len(self._items):
            raise IndexError(
                f"insertion index {index} is out of range for length {len(self)}: "
                "Rust's insert(i, v) panics here; for Python's, write xs[i:i] = [v]"
            )
        try:
            self._insert(position, self._field.codec.store(value))
        except REFUSALS as error:
            raise self._field.refusal(error) from None

    def push(self, value: T) -> None:
        """Add a copy of `value` at the end."""
        codec = self._field.codec
        try:
            raw = codec.store(value)
            if codec.is_message:
                self._items.add().CopyFrom(raw)
            else:
                self._items.append(raw)
        except REFUSALS as error:
            raise self._field.refusal(error) from None

    def append(self, value: T | Vec[T] | list[T]) -> None:
        """Add an element, as in Python; or move all out of a list, as in Rust."""
        codec = self._field.codec
        try:
            raw = codec.store(value)  # `push`, without the call.
            if codec.is_message:
                self._items.add().CopyFrom(raw)
            else:
                self._items.append(raw)
        except REFUSALS as error:
            if not isinstance(value, Vec | list):
                raise self._field.refusal(error) from None
            self._move_from(value)

    def _move_from(self, source: MutableSequence[T]) -> None:
        if isinstance(source, Vec) and source._items is self._items:
            raise ValueError("a list cannot move into itself; use extend") from None
        self.extend(source)
        source.clear()

    def pop(self, index: int = -1) -> T:
        """Remove and return an element, by default the last; raises `IndexError`."""
        if not self._items:
            raise IndexError(
                "pop from an empty list: Python's pop() raises; "
                "for Rust's, write xs.pop() if xs else None"
            )
        position = self._position(index)
        value: T = self._field.codec.load(self._items[position])
        del self._items[position]
        return value

    @overload
    def remove(self: _NoNumbers, value: T, /) -> None: ...

    @overload
    def remove(self: _NoNumbers, index: int, /) -> T: ...

    def remove(self, which: Any, /) -> Any:  # pyright: ignore
        """Remove and return the element at an index, as in Rust; or `remove_value`.

        A list of numbers, bools or enums cannot tell the two apart, and raises.
        """
        if arrays.holds_numbers(self._field.codec.shown_field):
            raise TypeError(
                f"remove({which!r}) on {self._field.descriptor.full_name} is "
                "ambiguous: write pop(i) for Rust's remove by index, "
                "or remove_value(v) for Python's remove by value"
            )
        if not hasattr(which, "__index__"):
            return self.remove_value(which)
        if not 0 <= operator.index(which) < len(self):
            raise IndexError(
                f"removal index {which} is out of range for length {len(self)}"
            )
        return self.pop(which)

    def remove_value(self, value: T) -> None:
        """Remove the first element that equals `value`, or raise `ValueError`."""
        try:
            position = self.index(value)
        except ValueError:
            raise ValueError(f"{value!r} is not in the list") from None
        del self._items[position]

    def extend(self, values: Iterable[T]) -> None:
        """Add a copy of each value, or of none if one is wrong."""
        self._field.add_all(self._items, self._field.checked(values))

    def clear(self) -> None:
        """Remove all elements."""
        del self[:]

    def reverse(self) -> None:
        """Reverse in place."""
        self._items.reverse()

    def sort(
        self, *, key: Callable[[T], Any] | None = None, reverse: bool = False
    ) -> None:
        """Sort in place, as a list does."""
        load = self._field.codec.load
        if isinstance(self._field.codec, UncheckedString):
            # upb stores each element again, and would stop halfway at bad UTF-8.
            for position, raw in enumerate(self._items[:]):
                if type(raw) is bytes:
                    self._items[position] = load(raw)
        raw_key = load if key is None else lambda raw: key(load(raw))
        self._items.sort(key=raw_key, reverse=reverse)

    def len(self) -> int:
        """The number of elements."""
        return len(self._items)

    def is_empty(self) -> bool:
        """Whether there are no elements."""
        return not len(self._items)

    def iter(self) -> Iterator[T]:
        """An iterator over the elements."""
        return iter(self)

    def contains(self, value: T) -> bool:
        """Whether an element equals `value`."""
        return value in self

    def get(self, index: int) -> T | None:
        """The element at `index`, counted from the start, or `None`."""
        return self[index] if 0 <= index < len(self) else None

    def first(self) -> T | None:
        """The first element, or `None`."""
        return self.get(0)

    def last(self) -> T | None:
        """The last element, or `None`."""
        return self.get(len(self) - 1)

    def clone(self) -> list[T]:
        """A plain list that shares nothing with the message."""
        return list(map(owned, self) if self._field.codec.is_message else self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Vec):
            return list(self) == list(other)
        if isinstance(other, list):
            codec, own = self._field.codec, list(self)
            if own == other:
                return True
            if codec.compares_as_is or len(own) != len(other):
                return False
            return all(map(operator.eq, own, map(codec.comparable, other)))
        return NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self.clone(),)

    def _debug(self, pretty: bool) -> str:
        items = [self._field.codec.debug(raw, pretty) for raw in self._items]
        return debug.enclose("[", items, "]", pretty)


class EnumVec(Vec[E]):
    """A repeated enum field, which also takes numbers and names."""

    __slots__ = ()

    def __call__(self) -> Iterator[E]:
        """prost's getter: the elements, without unknown numbers."""
        return (each for each in self if each.is_valid(each))

    def push(self, value: E | int | str) -> None:
        """Add a variant at the end."""
        try:
            self._items.append(self._field.codec.store(value))
        except REFUSALS as error:
            raise self._field.refusal(error) from None


class StructVec(Vec[T]):
    """A repeated message field."""

    __slots__ = ()

    def __iter__(self) -> Iterator[T]:
        # By index, since upb is slow to raise the `IndexError` that ends its own loop.
        items, struct, index = self._items, self._field.struct, 0
        while index < len(items):
            view = _new(struct)  # `Message._view`, without the call.
            view._pb = items[index]
            view._is_view = True
            yield view
            index += 1
