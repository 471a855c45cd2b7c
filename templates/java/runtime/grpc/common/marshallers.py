"""Turns the requests and responses of a method into bytes, and back."""

from __future__ import annotations

import io
from abc import abstractmethod
from collections.abc import Callable
from typing import IO, Any, BinaryIO, NamedTuple, Protocol, TypeVar

from ...lang.arguments import as_bytes, wrong_type
from ...lang.exceptions import InvalidProtocolBufferException, NullPointerException
from ...message.message import Message
from .status import Code, Status

T = TypeVar("T")


class Marshaller(Protocol[T]):
    """Writes and reads the messages of a method, in any format."""

    @abstractmethod
    def stream(self, value: T, /) -> IO[bytes] | bytes:
        """Returns what is sent for `value`, as a binary stream or as bytes."""

    @abstractmethod
    def parse(self, stream: BinaryIO, /) -> T:
        """Returns the value that a binary stream holds."""


class PrototypeMarshaller(Marshaller[T], Protocol):
    """A marshaller that knows the type of its messages."""

    @abstractmethod
    def getMessageClass(self) -> type[T]:
        """Returns the class of the messages."""

    @abstractmethod
    def getMessagePrototype(self) -> T:
        """Returns the default instance."""


class MessageMarshaller(PrototypeMarshaller[Any]):
    """The marshaller of a generated message class."""

    def __init__(self, message_class: type[Message]) -> None:
        self._class = message_class

    def stream(self, value: Any, /) -> BinaryIO:
        if type(value) is not self._class:
            raise wrong_type(value, self._class.__qualname__)
        return io.BytesIO(value.toByteArray())

    def parse(self, stream: BinaryIO, /) -> Any:
        try:
            return self._class.parseFrom(stream.read())
        except InvalidProtocolBufferException as error:
            status = Status(Code.INTERNAL, "Invalid protobuf byte sequence", error)
            raise status.asRuntimeException() from error

    def getMessageClass(self) -> type[Any]:
        return self._class

    def getMessagePrototype(self) -> Any:
        return self._class.getDefaultInstance()


class Codec(NamedTuple):
    """A marshaller, in the form that grpcio takes."""

    marshaller: Marshaller[Any]
    message_class: Any
    """None, unless it is a `MessageMarshaller`."""
    parse: Callable[[bytes], Any]
    serialize: Callable[[Any], bytes]


def codec(source: Any) -> Codec:
    """`source` is a marshaller, or a generated message class."""
    is_class = isinstance(source, type) and issubclass(source, Message)
    return _codec_of(MessageMarshaller(source) if is_class else source)


def _codec_of(source: Any) -> Codec:
    if type(source) is MessageMarshaller:
        cls = source.getMessageClass()
        return Codec(source, cls, cls.parseFrom, cls.toByteArray)
    if not (hasattr(source, "stream") and hasattr(source, "parse")):
        raise wrong_type(source, "a MethodDescriptor.Marshaller")

    def parse(data: bytes) -> Any:
        if (value := source.parse(io.BytesIO(data))) is None:
            raise NullPointerException(f"{type(source).__name__}.parse returned None")
        return value

    def serialize(value: Any) -> bytes:
        written = source.stream(value)
        if not hasattr(written, "read"):
            return as_bytes(written)
        with written:
            return as_bytes(written.read())

    return Codec(source, None, parse, serialize)
