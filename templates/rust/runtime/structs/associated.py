"""One name for a field and an associated function, which Rust keeps apart.

`Any.type_url()` is prost's function, while `any.type_url` is the field.
"""

from __future__ import annotations

from collections.abc import Callable
from types import MethodType
from typing import Any, Generic, NoReturn, TypeVar, overload

T = TypeVar("T")
Source = TypeVar("Source")
Struct = TypeVar("Struct")


class _FieldAndFunction(Generic[T, Source]):
    def __init__(
        self,
        get: Callable[[Any], T],
        assign: Callable[[Any, Source], None],
    ) -> None:
        self._get = get
        self._assign = assign
        self.__doc__ = get.__doc__

    def __set_name__(self, owner: Any, name: str) -> None:
        self._owner = owner
        self._name = name

    def __set__(self, instance: object, value: Source) -> None:
        self._assign(instance, value)

    def _find(self, instance: object, owner: Any) -> Any:
        if instance is None:
            return getattr(super(self._owner, owner), self._name)
        return self._get(instance)


class FieldAndName(_FieldAndFunction[T, Source]):
    """A field named like a function that gives a name, such as `full_name`."""

    @overload
    def __get__(self, instance: None, owner: type) -> Callable[[], str]: ...

    @overload
    def __get__(self, instance: object, owner: type) -> T: ...

    def __get__(self, instance: object, owner: type) -> Any:
        return self._find(instance, owner)


class FieldAndConstructor(_FieldAndFunction[T, Source]):
    """A field named like a function that makes a struct, such as `default`."""

    @overload
    def __get__(self, instance: None, owner: type[Struct]) -> Callable[..., Struct]: ...

    @overload
    def __get__(self, instance: object, owner: type) -> T: ...

    def __get__(self, instance: object, owner: type) -> Any:
        return self._find(instance, owner)


def bound(method: Callable[[Any], T]) -> Callable[[Any], Callable[[], T]]:
    """The getter for a member of a oneof, which is a method and not a field."""
    return lambda instance: MethodType(method, instance)


def unassignable(instance: object, value: NoReturn) -> None:
    """The setter for such a member."""
    raise AttributeError("a member of a oneof is a method; call its set_ method")
