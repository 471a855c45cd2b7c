"""For annotations: what Rust's `Into` takes, and the lists and maps that take it.

The codecs do the converting, so no field is an instance of these classes.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar, overload

from .lists import Vec
from .maps import HashMap

if TYPE_CHECKING:
    from typing_extensions import Self

    from .entry import Entry
    from .live_dict import Entries

K = TypeVar("K")
T = TypeVar("T")
Source = TypeVar("Source")

IntoValue: TypeAlias = object
"""What `Value.from_` takes. A union would make mypy refuse a dict of mixed values."""
IntoListValue: TypeAlias = list[Any] | tuple[object, ...] | Vec[Any]


class ConvertingVec(Vec[T], Generic[T, Source]):
    """A list whose elements may also be given as a `Source`."""

    __slots__ = ()

    if TYPE_CHECKING:

        def push(self, value: T | Source) -> None: ...
        def insert(self, index: int, value: T | Source) -> None: ...
        def append(self, value: T | Source | Vec[T] | list[T]) -> None: ...
        def extend(self, values: Iterable[T | Source]) -> None: ...
        def extend_from_slice(self, values: Iterable[T | Source]) -> None: ...
        def contains(self, value: T | Source) -> bool: ...
        def remove_value(self, value: T | Source) -> None: ...
        def __add__(self, other: Sequence[T | Source]) -> list[Any]: ...
        def __iadd__(self, values: Iterable[T | Source]) -> Self: ...  # type: ignore[override]

        @overload
        def __setitem__(self, index: int, value: T | Source) -> None: ...
        @overload
        def __setitem__(self, index: slice, value: Iterable[T | Source]) -> None: ...
        def __setitem__(self, index: int | slice, value: Any) -> None: ...


class ConvertingMap(HashMap[K, T], Generic[K, T, Source]):
    """A map whose values may also be given as a `Source`."""

    __slots__ = ()

    if TYPE_CHECKING:

        def insert(self, key: K, value: T | Source) -> T | None: ...
        def extend(self, entries: Entries[K, T | Source]) -> None: ...
        def update(self, entries: Any = (), /, **named: T | Source) -> None: ...
        def entry(self, key: K) -> Entry[K, T, T | Source]: ...
        def __setitem__(self, key: K, value: T | Source) -> None: ...
        def __or__(self, other: Mapping[K, T | Source]) -> dict[K, Any]: ...
        def __ior__(self, entries: Entries[K, T | Source]) -> Self: ...  # type: ignore[override]
