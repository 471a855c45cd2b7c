"""Extensions, which Rust lacks: `message[EXTENSION]` is like a field."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from ..._shared.loading import pool
from ..fields.codecs import codec_of
from ..fields.list_field import ListField
from ..fields.lists import Vec
from ..fields.singular import Field, OptionalField
from .message import Message

if TYPE_CHECKING:
    from typing_extensions import Self

Extended = TypeVar("Extended", contravariant=True)
T = TypeVar("T")


class _Holder:
    """Shows one extension of a upb message as the field `value` of another."""

    def __init__(self, pb: Any, extension: Any) -> None:
        self.pb = pb
        self._extension = extension

    @property
    def value(self) -> Any:
        return self.pb.Extensions[self._extension]

    @value.setter
    def value(self, value: Any) -> None:
        self.pb.Extensions[self._extension] = value

    def HasField(self, name: str) -> bool:
        return bool(self.pb.HasExtension(self._extension))

    def ClearField(self, name: str) -> None:
        self.pb.ClearExtension(self._extension)

    def MergeFrom(self, other: _Holder) -> None:
        self.pb.MergeFrom(other.pb)


class _Held(Field):
    def __init__(self, descriptor: Any) -> None:
        super().__init__(descriptor, codec_of(descriptor, checks_utf8=False))
        self.name = "value"

    def scratch(self) -> Any:
        return _Holder(super().scratch(), self.descriptor)


class _HeldOption(_Held, OptionalField):
    pass


class _HeldList(_Held, ListField):
    pass


class _Key:
    def __init__(self, full_name: str) -> None:
        self._full_name = full_name

    def __repr__(self) -> str:
        return f"[{self._full_name}]"

    @functools.cached_property
    def _field(self) -> Any:
        descriptor = pool.POOL.FindExtensionByName(self._full_name)
        return (_HeldList if descriptor.is_repeated else _HeldOption)(descriptor)


class Extension(_Key, Generic[Extended, T]):
    """Names an extension that holds a `T` or `None`."""

    def get_or_default(self, message: Extended) -> T:
        """Its value in `message`, or its default if it has none."""
        field = self._field
        if field.codec.is_message and not _holder(message, self).HasField("value"):
            message = type(message)()  # So that a write to the result sets nothing.
        value: T = field.get_or_default(_holder(message, self))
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
        holder = _holder(self, extension)
        return extension._field.get(holder)

    @overload
    def __setitem__(self, extension: Extension[Self, T], value: T | None) -> None: ...
    @overload
    def __setitem__(
        self, extension: RepeatedExtension[Self, T], value: Iterable[T]
    ) -> None: ...
    def __setitem__(self, extension: Any, value: Any) -> None:
        holder = _holder(self, extension)
        if isinstance(extension, Extension):
            extension._field.set_or_clear(holder, value)
        else:
            extension._field.set(holder, value)

    def __delitem__(self, extension: _Key) -> None:
        _holder(self, extension).ClearField("value")

    def __contains__(self, extension: _Key) -> bool:
        holder = _holder(self, extension)
        is_list = isinstance(extension, RepeatedExtension)
        return len(holder.value) > 0 if is_list else holder.HasField("value")


def _holder(message: Any, extension: object) -> _Holder:
    if not isinstance(extension, _Key):
        raise TypeError(f"expected an extension, got {type(extension).__name__}")
    descriptor = extension._field.descriptor
    pb = pool.wrapper_class(descriptor.containing_type)._check(message)._pb
    return _Holder(pb, descriptor)
