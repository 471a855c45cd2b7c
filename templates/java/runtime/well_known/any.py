"""The extra methods of `google.protobuf.Any`."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from ..lang.arguments import wrong_type
from ..lang.exceptions import IllegalArgumentException, InvalidProtocolBufferException
from ..message.message import Message

if TYPE_CHECKING:
    from typing_extensions import Self

M = TypeVar("M", bound=Message)


class AnyMessage(Message):
    """A message that holds another, with the URL of its type."""

    __slots__ = ()

    @classmethod
    def pack(cls, message: Message, prefix: str = "type.googleapis.com", /) -> Self:
        """Returns an `Any` that holds `message`."""
        if not isinstance(message, Message):
            raise wrong_type(message, "a message", Message)
        url = f"{prefix.removesuffix('/')}/{message._descriptor.full_name}"
        return cls._wrap(cls._pb_class(type_url=url, value=message.toByteArray()))

    def is_(self, cls: type[Message], /) -> bool:
        """Returns whether it holds a message of this class. Java's `is`."""
        if not (isinstance(cls, type) and issubclass(cls, Message)):
            raise wrong_type(cls, "a message class")
        if not hasattr(cls, "_descriptor"):
            raise IllegalArgumentException(
                f"{cls.__name__} is no one type: use isSameTypeAs or unpackSameTypeAs"
            )
        _, slash, name = self._pb.type_url.rpartition("/")
        return bool(slash and name == cls._descriptor.full_name)

    def isSameTypeAs(self, message: Message, /) -> bool:
        """Returns whether it holds a message of the same type as `message`."""
        return self.is_(type(message))

    def unpack(self, cls: type[M], /) -> M:
        """Returns the message; `InvalidProtocolBufferException` if of another class."""
        if not self.is_(cls):
            raise InvalidProtocolBufferException(
                "Type of the Any message does not match the given class: it holds "
                f"{self._pb.type_url!r}, not {cls._descriptor.full_name}."
            )
        return cls.parseFrom(self._pb.value)

    def unpackSameTypeAs(self, message: M, /) -> M:
        """As `unpack`, with the class of `message`."""
        return self.unpack(type(message))
