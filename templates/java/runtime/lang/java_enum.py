"""The base of the enums of Java's library."""

from __future__ import annotations

import enum
from typing import TypeVar

from .exceptions import IllegalArgumentException

_E = TypeVar("_E", bound="JavaEnum")


class JavaEnum(enum.Enum):
    """Members are numbered from 1, in Java's order."""

    @classmethod
    def values(cls: type[_E]) -> list[_E]:
        return list(cls)

    @classmethod
    def valueOf(cls: type[_E], name: str, /) -> _E:
        if name not in cls.__members__:
            raise IllegalArgumentException(f"No enum constant {cls.__name__}.{name}")
        return cls[name]

    def name(self) -> str:  # type: ignore[override]
        return self._name_

    def ordinal(self) -> int:
        return int(self._value_) - 1

    def compareTo(self: _E, other: _E) -> int:
        return self.ordinal() - other.ordinal()

    def equals(self, other: object) -> bool:
        return self is other

    def hashCode(self) -> int:
        return self.ordinal()

    def toString(self) -> str:
        return self._name_

    def __str__(self) -> str:
        return self._name_
