"""Repeated fields, as live views that are both a Python list and a Rust `Vec`."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, MutableSequence, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar, cast, overload

from ..._shared.upb import arrays, memory
from .enums import Enum
from .live_list import LiveList
from .singular import REFUSALS, type_name

if TYPE_CHECKING:
    from ...prost import Message

    # As the type of `self`, each makes type checkers refuse other lists.
    _NoNumbers = Sequence[str | bytes | Message]
    _Structs = Sequence[Message]

T = TypeVar("T")
E = TypeVar("E", bound=Enum)

_ALL = slice(None)


class Vec(LiveList[T]):
    """A repeated field. Changing it changes the message, and what is put in is copied.

    A call that Rust and Python would answer differently raises, and names both ways.
    """

    __slots__ = ()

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

    def iter_mut(self: _Structs) -> Iterator[T]:
        """An iterator over live structs. Any other list raises `TypeError`."""
        return iter(_of_structs(self, "iter_mut", "xs[:] = [f(x) for x in xs]"))

    def get_mut(self: _Structs, index: int) -> T | None:
        """As `get`, for structs. Any other list raises `TypeError`."""
        return _of_structs(self, "get_mut", "xs[i] = v").get(index)

    def first_mut(self: _Structs) -> T | None:
        """As `first`, for structs. Any other list raises `TypeError`."""
        return _of_structs(self, "first_mut", "xs[0] = v").first()

    def last_mut(self: _Structs) -> T | None:
        """As `last`, for structs. Any other list raises `TypeError`."""
        return _of_structs(self, "last_mut", "xs[-1] = v").last()

    def into_iter(self) -> Iterator[T]:
        """An iterator over copies of the elements. The list stays as it is."""
        return iter(self.clone())

    def to_vec(self) -> list[T]:
        """A plain list that shares nothing with the message."""
        return self.clone()

    @overload
    def join(self: Vec[str], separator: str) -> str: ...

    @overload
    def join(self: Vec[bytes], separator: bytes | int) -> bytes: ...

    def join(self: Vec[Any], separator: Any) -> Any:
        """The strings or the bytes in one piece, with `separator` between them."""
        kind = type_name(self._field.codec.shown_field)
        if kind == "bytes" and isinstance(separator, int):
            separator = bytes([separator])
        if (kind == "str" and isinstance(separator, str)) or (
            kind == "bytes" and isinstance(separator, bytes)
        ):
            return separator.join(self)
        raise TypeError(f"cannot join a list of {kind} with {type(separator).__name__}")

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
        if self._field.codec.takes_lists and isinstance(value, Vec | list):
            if isinstance(value, list):
                raise TypeError(
                    f"append of a list to {self._field.descriptor.full_name} is "
                    "ambiguous: write extend(xs) for Rust's append of each element, "
                    "or push(xs) for Python's append of one"
                )
            self._move_from(value)
            return
        try:
            self.push(cast(T, value))
        except TypeError:
            if not isinstance(value, Vec | list):
                raise
            self._move_from(value)

    def _move_from(self, source: MutableSequence[T]) -> None:
        if source is self:
            raise ValueError("a list cannot move into itself; use extend") from None
        self.extend(source)
        source.clear()

    def extend_from_slice(self, values: Iterable[T]) -> None:
        """Add a copy of each value, or of none if one is wrong."""
        self.extend(values)

    @overload
    def remove(self: _NoNumbers, value: T, /) -> None: ...

    @overload
    def remove(self: _NoNumbers, index: int, /) -> T: ...

    def remove(self, which: Any, /) -> Any:  # pyright: ignore
        """Remove and return the element at an index, as in Rust; or `remove_value`.

        A list of numbers, bools, enums or `Value` cannot tell them apart, and raises.
        """
        codec, is_index = self._field.codec, hasattr(which, "__index__")
        if arrays.holds_numbers(codec.shown_field) or (
            is_index and codec.takes_numbers
        ):
            raise TypeError(
                f"remove({which!r}) on {self._field.descriptor.full_name} is "
                "ambiguous: write pop(i) for Rust's remove by index, "
                "or remove_value(v) for Python's remove by value"
            )
        if not is_index:
            return self.remove_value(which)
        return self.pop(self._within(which, "removal"))

    def _within(self, index: int, purpose: str) -> int:
        """An index as Rust has it, which never counts from the end."""
        if not 0 <= (position := operator.index(index)) < len(self):
            raise IndexError(
                f"{purpose} index {index} is out of range for length {len(self)}"
            )
        return position

    def swap_remove(self, index: int) -> T:
        """Remove and return an element, and put the last one in its place."""
        self.swap(self._within(index, "swap_remove"), len(self) - 1)
        return self.pop()

    def truncate(self, length: int) -> None:
        """Keep at most the first `length` elements."""
        if operator.index(length) < 0:
            raise ValueError(
                f"cannot truncate to the length {length}; "
                "to count from the end, write del xs[-n:]"
            )
        del self[length:]

    def drain(self, part: range | slice = _ALL) -> Iterator[T]:
        """Remove `part` at once, by default all, and give an iterator over it."""
        if not isinstance(part, range | slice) or part.step not in (None, 1):
            raise TypeError(f"drain takes a range or a slice without a step: {part!r}")
        start = 0 if part.start is None else part.start
        end = len(self) if part.stop is None else part.stop
        if not 0 <= start <= end <= len(self):
            raise IndexError(f"{start}..{end} is out of range for length {len(self)}")
        drained = self[start:end]
        del self[start:end]
        return iter(drained)

    def retain(self, keep: Callable[[T], object]) -> None:
        """Remove each element that `keep` refuses, or none if it raises."""
        self._drop(self._answers(lambda each: not keep(each)))

    def dedup(self) -> None:
        """Remove each element that equals the one before it."""
        self._drop([False, *(a == b for a, b in pairwise(self))])

    def _drop(self, is_dropped: list[bool]) -> None:
        # One by one it would be quadratic. A stable sort gathers them at the end.
        if count := sum(is_dropped):
            flags = iter(is_dropped)
            self.sort(key=lambda _: next(flags))
            del self[-count:]

    def swap(self, a: int, b: int) -> None:
        """Exchange two elements. The view of a struct goes with it."""
        a, b = self._within(a, "swap"), self._within(b, "swap")
        if a != b and (released := self._swap(a, b)):
            memory.release(self, released)

    def _swap(self, a: int, b: int) -> int:
        """Exchange two elements, and return the weight that this releases."""
        store = self._field.codec.store
        return self._overwrite({a: store(self[b]), b: store(self[a])})

    def _overwrite(self, raws: dict[int, Any]) -> int:
        """Replace upb's elements in one call, so that Ctrl-C cannot lose one."""
        old = [self._items[position] for position in raws]
        released = memory.weigh_all(self._field.descriptor, old)
        if self._field.codec.is_message:
            list(map(type(old[0]).CopyFrom, old, raws.values()))
        else:
            list(map(self._items.__setitem__, raws, raws.values()))
        return 0 if arrays.holds_numbers(self._field.descriptor) else released

    def sort_by_key(self, key: Callable[[T], Any]) -> None:
        """Sort stably. As in Rust, a key of `None` comes first."""
        keys = iter(self._answers(lambda each: _none_first(key(each))))
        self.sort(key=lambda _: next(keys))


def _of_structs(values: object, method: str, way_round: str) -> Vec[Any]:
    vec = cast("Vec[Any]", values)
    vec._field.require_structs(method, way_round)
    return vec


def _none_first(key: Any) -> tuple[Any, ...]:
    if isinstance(key, tuple):
        return (tuple(map(_none_first, key)),)
    return () if key is None else (key,)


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


class PlainVec(Vec[T]):
    """A list of values that upb takes as they are. A shortcut, for speed."""

    __slots__ = ()

    def push(self, value: T) -> None:
        try:
            self._items.append(value)
        except REFUSALS as error:
            raise self._field.refusal(error) from None
