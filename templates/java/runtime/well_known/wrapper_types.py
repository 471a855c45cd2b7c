"""The extra method of `Int32Value`, `StringValue` and the other wrapper types."""

from __future__ import annotations

from typing import TYPE_CHECKING, Generic, TypeVar

from ..message.message import Message

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")


class WrapperMessage(Message, Generic[T]):
    """A message whose one field is `value`."""

    __slots__ = ()

    @classmethod
    def of(cls, value: T, /) -> Self:
        """Returns the message that holds `value`."""
        return cls._wrap(cls.newBuilder()._set("value", value)._freeze())
