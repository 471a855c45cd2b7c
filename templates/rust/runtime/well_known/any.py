"""The extra methods of `google.protobuf.Any`."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from ..lang.arguments import wrong_type
from ..lang.errors import DecodeError
from ..structs.message import Message

if TYPE_CHECKING:
    from typing_extensions import Self

M = TypeVar("M", bound=Message)


class AnyHelpers(Message):
    """A message that holds another, with the URL of its type."""

    __slots__ = ()

    @classmethod
    def from_msg(cls, message: Message) -> Self:
        """An `Any` that holds `message`, under the URL that every runtime reads."""
        if not isinstance(message, Message):
            raise wrong_type(message, "a message", Message)
        url = type(message).typename()
        return cls._wrap(cls._pb_class(type_url=url, value=message.encode_to_vec()))

    def to_msg(self, cls: type[M]) -> M:
        """The message; raises `DecodeError` if it is not of this class."""
        try:
            expected, decode = cls._descriptor.full_name, cls.decode
        except AttributeError:
            raise wrong_type(cls, "the class of a struct") from None
        _, slash, name = self._pb.type_url.rpartition("/")
        if not slash or name != expected:
            raise DecodeError(
                "unexpected type URL.type_url: "
                f'expected type URL: "{cls.type_url()}" (got: "{self._pb.type_url}")'
            )
        return decode(self._pb.value)
