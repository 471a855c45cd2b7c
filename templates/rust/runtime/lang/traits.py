"""What Rust derives for every struct, oneof and collection."""

from __future__ import annotations


class Derived:
    """`Debug` and `PartialEq`, on top of a subclass's `_debug` and `__eq__`."""

    __slots__ = ()

    def _debug(self, pretty: bool) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self._debug(False)

    def __format__(self, spec: str) -> str:
        if spec in ("?", "#?"):
            return self._debug(spec == "#?")
        return format(str(self), spec)

    def eq(self, other: object) -> bool:
        """`self == other`."""
        return self == other

    def ne(self, other: object) -> bool:
        """`self != other`."""
        return self != other
