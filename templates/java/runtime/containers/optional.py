"""`java.util.Optional`, and its forms for numbers."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ..lang.exceptions import NoSuchElementException
from ..lang.objects import equality_key, hash_of, not_null, text_of

if TYPE_CHECKING:
    from .stream import Stream

T = TypeVar("T", covariant=True)
R = TypeVar("R")


class Optional(Generic[T]):
    """A value, or none."""

    def __init__(self, value: T | None) -> None:
        self._value = value

    @staticmethod
    def of(value: R, /) -> Optional[R]:
        """Returns one that holds `value`, which cannot be None."""
        return Optional(not_null(value))

    @staticmethod
    def ofNullable(value: R | None, /) -> Optional[R]:
        """Returns one that holds `value`, or is empty for None."""
        return Optional(value)

    @staticmethod
    def empty() -> Optional[Any]:
        """Returns one without a value."""
        return Optional(None)

    def isPresent(self) -> bool:
        """Returns whether there is a value."""
        return self._value is not None

    def isEmpty(self) -> bool:
        """Returns whether there is no value."""
        return self._value is None

    def get(self) -> T:
        """Returns the value, or raises `NoSuchElementException`."""
        return self.orElseThrow()

    def orElse(self, other: R, /) -> T | R:
        """Returns the value, or `other`."""
        return other if self._value is None else self._value

    def orElseGet(self, supply: Callable[[], R], /) -> T | R:
        """Returns the value, or what `supply` gives."""
        return supply() if self._value is None else self._value

    def orElseThrow(self, error: Callable[[], BaseException] | None = None, /) -> T:
        """Returns the value, or raises what `error` gives."""
        if self._value is None:
            raise error() if error else NoSuchElementException("No value present")
        return self._value

    def or_(self, supply: Callable[[], Optional[R]], /) -> Optional[T | R]:
        """Returns itself if it has a value, or what `supply` gives."""
        return supply() if self._value is None else self

    def ifPresent(self, action: Callable[[T], object], /) -> None:
        """Calls `action` with the value, if there is one."""
        if self._value is not None:
            action(self._value)

    def ifPresentOrElse(
        self, action: Callable[[T], object], otherwise: Callable[[], object], /
    ) -> None:
        """Calls `action` with the value, or else `otherwise`."""
        if self._value is None:
            otherwise()
        else:
            action(self._value)

    def filter(self, test: Callable[[T], object], /) -> Optional[T]:
        """Returns itself if its value passes the test, or an empty one."""
        return self if self._value is None or test(self._value) else Optional(None)

    def map(self, convert: Callable[[T], R | None], /) -> Optional[R]:
        """Returns one with the converted value; empty if that is None."""
        return Optional(None if self._value is None else convert(self._value))

    def flatMap(self, convert: Callable[[T], Optional[R]], /) -> Optional[R]:
        """Returns what `convert` gives for the value, or an empty one."""
        return Optional(None) if self._value is None else convert(self._value)

    def stream(self) -> Stream[T]:
        """Returns a stream of the value, if there is one."""
        from .stream import Stream

        return Stream(() if self._value is None else (self._value,))

    def equals(self, other: object, /) -> bool:
        """Returns whether `other` is of the same class and has an equal value."""
        if not isinstance(other, Optional) or type(other) is not type(self):
            return False
        return bool(equality_key(self._value) == equality_key(other._value))

    def hashCode(self) -> int:
        """Returns the hash of the value, or 0."""
        return hash_of(self._value)

    def toString(self) -> str:
        """Returns `Optional[value]` or `Optional.empty`."""
        contents = ".empty" if self._value is None else f"[{text_of(self._value)}]"
        return type(self).__name__ + contents

    __eq__, __hash__, __repr__ = equals, hashCode, toString
    # Or an empty one would pass an `if`.
    __bool__ = isPresent


class OptionalInt(Optional[int]):
    """An `int`, or none."""

    def getAsInt(self) -> int:
        """Returns the value, or raises `NoSuchElementException`."""
        return self.get()


class OptionalLong(Optional[int]):
    """A `long`, or none."""

    def getAsLong(self) -> int:
        """Returns the value, or raises `NoSuchElementException`."""
        return self.get()


class OptionalDouble(Optional[float]):
    """A `double`, or none."""

    def getAsDouble(self) -> float:
        """Returns the value, or raises `NoSuchElementException`."""
        return self.get()
