"""Extensions, which Rust lacks: `message[EXTENSION]` is like a field."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from ..._shared.loading import folders, pool
from ..._shared.upb import late_extensions
from ..fields.lists import Vec
from ..lang.arguments import wrong_type
from .message import Message

if TYPE_CHECKING:
    from typing_extensions import Self

Extended = TypeVar("Extended", contravariant=True)
T = TypeVar("T")


class _Key:
    def __init__(self, full_name: str) -> None:
        self._full_name = full_name

    def __repr__(self) -> str:
        return f"[{self._full_name}]"

    @functools.cached_property
    def _field(self) -> Any:
        extended = pool.POOL.FindExtensionByName(self._full_name).containing_type
        return pool.wrapper_class(extended)._fields[repr(self)]


class Extension(_Key, Generic[Extended, T]):
    """Names an extension that holds a `T` or `None`."""

    def get_or_default(self, message: Extended) -> T:
        """Its value in `message`, or its default if it has none."""
        value: T = _field_of(message, self).get_or_default(message)
        return value


class RepeatedExtension(_Key, Generic[Extended, T]):
    """Names an extension that holds a list of `T`."""


class ExtendableMessage(Message):
    """A struct with extension ranges."""

    __slots__ = ()

    # Otherwise `__getitem__` would make it a sequence.
    __iter__ = None

    @overload
    def __getitem__(self, extension: Extension[Self, T]) -> T | None: ...
    @overload
    def __getitem__(self, extension: RepeatedExtension[Self, T]) -> Vec[T]: ...
    def __getitem__(self, extension: Any) -> Any:
        return _field_of(self, extension).get(self)

    @overload
    def __setitem__(self, extension: Extension[Self, T], value: T | None) -> None: ...
    @overload
    def __setitem__(
        self, extension: RepeatedExtension[Self, T], value: Iterable[T]
    ) -> None: ...
    def __setitem__(self, extension: Any, value: Any) -> None:
        field = _field_of(self, extension)
        if isinstance(extension, Extension):
            field.set_or_clear(self, value)
        else:
            field.set(self, value)

    def __delitem__(self, extension: _Key) -> None:
        _field_of(self, extension).unset(self)

    def __contains__(self, extension: _Key) -> bool:
        return bool(_field_of(self, extension).has(self._pb))


def _field_of(message: Any, extension: object) -> Any:
    if not isinstance(extension, _Key):
        raise wrong_type(extension, "an extension")
    field = extension._field
    pool.wrapper_class(field.descriptor.containing_type)._check(message)
    if len(folders.joined) > 1:
        late_extensions.refuse_if_missed(message._pb, field.descriptor)
    return field
