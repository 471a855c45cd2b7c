"""Repeated fields, as live views that are both a Python list and a Rust `Vec`."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, MutableSequence
from typing import Any, TypeVar, overload

from . import debug
from .enums import Enum
from .fields import REFUSALS, Field
from .traits import Derived
from .values import Codec, EnumCodec, StructCodec, owned

T = TypeVar("T")
E = TypeVar("E", bound=Enum)

_new = object.__new__


class Vec(Derived, MutableSequence[T]):
    """A repeated field. Changing it changes the message, and what is put in is copied.

    `pop`, `remove` and `insert` have Python's meaning.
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

    @property
    def __array__(self) -> Callable[..., Any]:
        """upb's own copy into a numpy array. Without it, numpy reads a sequence."""
        if not self._field.codec.loads_as_is:
            raise AttributeError("__array__")
        copy_out = self._items.__array__

        def to_array(dtype: Any = None, copy: bool | None = None) -> Any:
            if copy is False:
                raise ValueError("a field becomes an array only by a copy")
            return copy_out(dtype=dtype)

        return to_array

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
        """Insert a copy of `value` before `index`."""
        position = slice(operator.index(index), None).indices(len(self))[0]
        try:
            self._insert(position, self._field.codec.store(value))
        except REFUSALS as error:
            raise self._field.refusal(error) from None

    def append(self, value: T) -> None:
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
        raw_key = load if key is None else lambda raw: key(load(raw))
        self._items.sort(key=raw_key, reverse=reverse)

    def push(self, value: T) -> None:
        """Add a copy of `value` at the end."""
        self.append(value)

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
        if isinstance(other, Vec | list):
            return list(self) == list(other)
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


class _StructVec(Vec[T]):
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


class ListField(Field):
    """A repeated field."""

    def __init__(self, descriptor: Any, codec: Codec) -> None:
        super().__init__(descriptor, codec)
        self._view: Any = EnumVec if isinstance(codec, EnumCodec) else Vec
        if isinstance(codec, StructCodec):
            self._view = _StructVec
            self.struct: Any = codec.cls

    def get(self, pb: Any) -> Any:
        view = _new(self._view)  # Twice as fast as its `__init__`.
        view._items = getattr(pb, self.name)
        view._field = self
        return view

    def set(self, pb: Any, value: Any) -> None:
        # `m.xs += ...` ends by assigning the field's own view, which must stay live.
        if type(value) is self._view and value._items is getattr(pb, self.name):
            return
        if self.codec.checks_fully:
            raws = self.checked(value)
            pb.ClearField(self.name)
            self.add_all(getattr(pb, self.name), raws)
        else:
            staged = self._staged(value)
            pb.ClearField(self.name)
            pb.MergeFrom(staged)

    def add_all(self, items: Any, raws: Any) -> None:
        """Add what `checked` gave at the end of upb's list."""
        if self.codec.is_message:
            for raw in raws:
                items.add().CopyFrom(raw)
        elif raws:
            items.extend(raws)

    def checked(self, values: Any) -> Any:
        """A snapshot of the values, in a form that upb is sure to take."""
        if not self.codec.checks_fully:
            return getattr(self._staged(values), self.name)
        values = self._listed(values)
        try:
            return [self.codec.store(value) for value in values]
        except REFUSALS as error:
            raise self.refusal(error) from None

    def _staged(self, values: Any) -> Any:
        values = self._listed(values)
        scratch = self.scratch()
        try:
            if not self.codec.stores_as_is:
                values = [self.codec.store(value) for value in values]
            getattr(scratch, self.name).extend(values)
        except REFUSALS as error:
            raise self.refusal(error) from None
        return scratch

    def _listed(self, values: Any) -> Any:
        if type(values) is list:
            return values
        if hasattr(values, "tolist"):
            # upb would read a numpy array by its elements, at a tenth of the speed.
            values = values.tolist()
        if isinstance(values, str) or not hasattr(values, "__iter__"):
            raise self.refusal(TypeError(f"got {type(values).__name__}"))
        # An iterator runs the caller's code, whose errors are not the field's.
        return values if hasattr(values, "__len__") else list(values)

    def expected(self) -> str:
        return f"a list of {super().expected()}"

    def debug(self, pb: Any, pretty: bool) -> str:
        return Vec(getattr(pb, self.name), self)._debug(pretty)
