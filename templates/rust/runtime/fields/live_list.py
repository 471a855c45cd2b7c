"""A repeated field as a Python list. `lists.py` adds the methods of Rust's `Vec`."""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable, Iterable, Iterator, MutableSequence
from itertools import chain
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, overload

from ..._shared.upb import arrays, memory
from ..lang import debug
from ..lang.traits import Derived
from .codecs import UncheckedString, owned
from .singular import REFUSALS
from .views import View

if TYPE_CHECKING:
    from .list_field import ListField

T = TypeVar("T")

_SHORT = 64


class LiveList(View, Derived, MutableSequence[T]):
    """Changing it changes the message, and what is put in is copied."""

    __slots__ = ("_field", "_items", "_kept")

    _kept: Any
    """What must move with upb's list: here, each long loop, and where it broke off."""

    def __init__(self, items: Any, field: ListField) -> None:
        self._items = items
        self._field = field
        self._kept = None

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        if not (size := len(self._items)):
            return iter(())
        is_short, codec = size <= _SHORT, self._field.codec
        raws = self._by_index() if is_short else chain.from_iterable(self._runs())
        return raws if codec.loads_as_is else map(codec.load, raws)

    def _by_index(self) -> Iterator[Any]:
        """Quicker than the `IndexError` with which upb ends its own loop."""
        index = 0
        while index < len(self._items):
            yield self._items[index]
            index += 1

    def _runs(self) -> Iterator[Iterator[Any]]:
        """upb's own iterator, and after each move another that goes on from there."""
        if self._kept is None:
            self._kept = {}
        position: int | None = 0
        while position is not None:
            run = iter(self._items)
            run.__setstate__(position)
            self._kept[run] = None
            try:
                yield run
            finally:
                position = self._kept.pop(run)

    def _size(self) -> int:
        return memory.weigh_all(self._field.descriptor, self._items)

    def _copy(self) -> Any:
        items = self._field.stored(self._field.scratch())
        is_text = isinstance(self._field.codec, UncheckedString)
        self._field.add_all(items, list(self) if is_text else self._items[:])
        return items

    def _plan_move(self, items: Any, plan: memory.Plan) -> None:
        end = len(self._items)
        for run, position in (self._kept or {}).items():
            _, _, *state = run.__reduce__()
            if position is None and state:
                self._kept[run] = state[0]
                run.__setstate__(end)
        plan.assignments.append((self, "_items", items))

    @property
    def ndim(self) -> NoReturn:
        """Raises `AttributeError`, which tells pandas's users the way."""
        arrays.not_an_array()

    dtype = ndim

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
                released = self._replace(position, self._field.codec.store(value))
            except REFUSALS as error:
                raise self._field.refusal(error) from None
        else:
            raws = self._field.checked(value)
            released = self._replace_all(range(len(self))[index], raws)
        if released:
            memory.release(self, released)

    def _replace_all(self, positions: range, raws: Any) -> int:
        if positions.step == 1:
            released = self._delete(positions)
            for position, raw in enumerate(raws, positions.start):
                self._insert(position, raw)
            return released
        if len(raws) != len(positions):
            raise ValueError(
                f"cannot assign {len(raws)} values to an extended slice of "
                f"{len(positions)}"
            )
        return sum(map(self._replace, positions, raws))

    def __delitem__(self, index: int | slice) -> None:
        if not isinstance(index, slice):
            position = self._position(index)
            index = slice(position, position + 1)
        if released := self._delete(range(len(self))[index]):
            memory.release(self, released)

    def _delete(self, positions: range) -> int:
        """Remove elements, and return their weight, as `_replace` does too."""
        if not positions:
            return 0
        part = ascending(positions)
        released = memory.weigh_all(self._field.descriptor, self._items[part])
        del self._items[part]
        return released

    def _position(self, index: int) -> int:
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"index {index} is out of range for length {len(self)}")
        return index % len(self)

    def _replace(self, position: int, raw: Any) -> int:
        old = self._items[position]
        released = 0 if isinstance(old, int | float) else memory.weigh(old)
        if self._field.codec.is_message:
            self._items[position].CopyFrom(raw)
        else:
            self._items[position] = raw
        return released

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

    def pop(self, index: int = -1) -> T:
        """Remove and return an element, by default the last; raises `IndexError`."""
        if not self._items:
            raise IndexError(
                "pop from an empty list: Python's pop() raises; "
                "for Rust's, write xs.pop() if xs else None"
            )
        value = self[self._position(index)]
        del self[index]
        return value

    def remove_value(self, value: T) -> None:
        """Remove the first element that equals `value`, or raise `ValueError`."""
        try:
            position = self.index(value)
        except ValueError:
            raise ValueError(f"{value!r} is not in the list") from None
        del self[position]

    def extend(self, values: Iterable[T]) -> None:
        """Add a copy of each value, or of none if one is wrong."""
        raws = self._field.checked(values)
        self._field.add_all(self._items, raws)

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
        # The caller's code runs first, since a write in it may move upb's list.
        keys = iter(() if key is None else self._answers(key))
        if isinstance(self._field.codec, UncheckedString):
            # upb stores each element again, and would stop halfway at bad UTF-8.
            for position, raw in enumerate(self._items[:]):
                if type(raw) is bytes:
                    self._items[position] = load(raw)
        raw_key = load if key is None else lambda _: next(keys)
        self._items.sort(key=raw_key, reverse=reverse)
        if not arrays.holds_numbers(self._field.descriptor):
            memory.release(self, self._size())  # upb has stored each string again.

    def _answers(self, ask: Callable[[T], Any]) -> list[Any]:
        """What a callback says of each element, before the list is changed."""
        answers = list(map(ask, self[:]))
        if len(answers) != len(self):
            raise RuntimeError("the callback changed the length of the list")
        return answers

    def copy(self) -> list[T]:
        """A plain list of the same elements, as `xs[:]` is: structs stay live."""
        return self[:]

    # With `__radd__`, Python would stop extending a plain list in `plain += xs`.
    def __add__(self, other: list[T] | LiveList[T]) -> list[T]:
        if not isinstance(other, list | LiveList):
            return NotImplemented
        return [*self, *other]

    def clone(self) -> list[T]:
        """A plain list that shares nothing with the message."""
        return list(map(owned, self) if self._field.codec.is_message else self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, LiveList):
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


def ascending(positions: range) -> slice:
    """The slice of some positions, with the positive step that upb wants."""
    first, last = sorted((positions[0], positions[-1]))
    return slice(first, last + 1, abs(positions.step))
