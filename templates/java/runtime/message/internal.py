"""Java's `Internal`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, TypeAlias, TypeVar

from ..lang import objects
from ..lang.arguments import Bytes, wrong_type
from ..wire.byte_string import ByteString
from . import enums
from .message import Message

M = TypeVar("M", bound=Message)


class Internal:
    """The helpers of Java's generated code that other code has come to use."""

    EnumLite: TypeAlias = enums.EnumLite
    EnumLiteMap: TypeAlias = enums.EnumLiteMap

    EMPTY_BYTE_ARRAY: Final = b""

    @staticmethod
    def getDefaultInstance(message_class: type[M], /) -> M:
        """Returns the message of this class that has no field set."""
        if not (isinstance(message_class, type) and issubclass(message_class, Message)):
            raise wrong_type(message_class, "a message class")
        return message_class.getDefaultInstance()

    @staticmethod
    def isValidUtf8(data: Bytes, /) -> bool:
        """Returns whether the bytes are UTF-8."""
        return ByteString.copyFrom(data).isValidUtf8()

    @staticmethod
    def toByteArray(text: str, /) -> bytes:
        """Encodes text as UTF-8."""
        return bytes(ByteString.copyFromUtf8(text))

    @staticmethod
    def toStringUtf8(data: Bytes, /) -> str:
        """Decodes the bytes, with U+FFFD in place of what is not UTF-8."""
        return ByteString.copyFrom(data).toStringUtf8()

    @staticmethod
    def hashLong(number: int, /) -> int:
        """Returns the hash of a `long`."""
        return objects.hash_of_long(number)

    @staticmethod
    def hashBoolean(flag: bool, /) -> int:
        """Returns the hash of a `boolean`."""
        return objects.hash_of(bool(flag))

    @staticmethod
    def hashEnum(value: enums.EnumLite, /) -> int:
        """Returns the number of an enum value."""
        return value.getNumber()

    @staticmethod
    def hashEnumList(values: Iterable[enums.EnumLite], /) -> int:
        """Returns the hash of the list of the values' numbers."""
        return objects.combined(each.getNumber() for each in values)
