"""A map's `entry`, and what stands in for Rust's `&mut` of a number or a string."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar

from ..._shared.upb import memory

if TYPE_CHECKING:
    from typing_extensions import Self

    from .maps import HashMap

K = TypeVar("K")
V = TypeVar("V")
Source = TypeVar("Source", contravariant=True)


class Entry(Generic[K, V, Source]):
    """The place of one key in a map. A struct that it gives is a live view."""

    __slots__ = ("_key", "_map")

    def __init__(self, entries: HashMap[K, V], key: K) -> None:
        self._map: HashMap[K, Any] = entries
        self._key = key

    def key(self) -> K:
        """Its key."""
        return self._key

    def or_insert(self, default: Source) -> V:
        """The value, after storing a copy of `default` if there was none."""
        value: V = lent(self._map.setdefault(self._key, default))
        return value

    def or_insert_with(self, make: Callable[[], Source]) -> V:
        """The value, after storing a copy of `make()` if there was none."""
        if self._key not in self._map:
            self._map[self._key] = make()
        value: V = lent(self._map[self._key])
        return value

    def or_default(self) -> V:
        """The value, after storing its type's default if there was none."""
        field = self._map._field
        make: Any = field.struct or (lambda: field.codec.shown_field.default_value)
        return self.or_insert_with(make)

    def and_modify(self, change: Callable[[V], object]) -> Self:
        """Call `change` with the value, if there is one.

        It changes a struct in place. For any other value it returns the new one.
        """
        if (value := self._map.get(self._key)) is None:
            return self
        result, field = change(value), self._map._field
        if field.struct is None:
            if result is None:
                field.require_structs("and_modify", "a callback that returns the value")
            self._map[self._key] = result
        elif result is not None and self._is_new_struct(result, value):
            raise TypeError(
                f"and_modify on {field.descriptor.full_name} got a new value back: to "
                "store it, write m[k] = v; to ignore it, let the callback return None"
            )
        return self

    def _is_new_struct(self, result: object, old: object) -> bool:
        """Whether a callback may have meant it to be stored, unlike a live view."""
        field = self._map._field
        struct = field.codec.comparable(result)
        is_view = struct is old or memory.parent_of(struct) is not None
        return type(struct) is field.struct and not is_view

    def __repr__(self) -> str:
        return f"Entry({self._key!r})"


class _Lent:
    """A plain value that refuses `+=` and its kin, which would not reach the map."""

    __slots__ = ()

    def _refuse(self, other: object) -> NoReturn:
        raise TypeError(
            "Python cannot write through a reference to a map's value: write "
            "m[k] += x to change the map, or v = v + x to change only the variable"
        )

    __iadd__ = __isub__ = __imul__ = __itruediv__ = __ifloordiv__ = __imod__ = _refuse
    __iand__ = __ior__ = __ixor__ = __ilshift__ = __irshift__ = __ipow__ = _refuse

    def __reduce__(self: Any) -> tuple[Any, ...]:
        return type(self).__bases__[1], self.__getnewargs__()


_LENT: dict[type, type] = {
    plain: type(plain.__name__, (_Lent, plain), {"__slots__": ()})
    for plain in (int, float, str, bytes)
}


def lent(value: Any) -> Any:
    """A map's value, where Rust gives a reference through which it can be changed."""
    cls = _LENT.get(type(value))
    return value if cls is None else cls(value)
