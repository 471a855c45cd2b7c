"""Messages as the values of metadata, and as the payloads of calls."""

from __future__ import annotations

import io
from typing import BinaryIO, TypeVar

from ...lang.arguments import wrong_type
from ...lang.exceptions import IllegalArgumentException, InvalidProtocolBufferException
from ...message.message import Message
from ..common.marshallers import PrototypeMarshaller
from ..common.metadata import Metadata
from ..common.status import Status

M = TypeVar("M", bound=Message)


class _ProtoMarshaller(PrototypeMarshaller[M]):
    """Turns the messages of one type into bytes, and back, even dynamic ones."""

    def __init__(self, prototype: M) -> None:
        if not isinstance(prototype, Message):
            raise wrong_type(prototype, "a message, such as getDefaultInstance() gives")
        self._prototype = prototype

    def getMessagePrototype(self) -> M:
        """Returns the message that this was made from."""
        return self._prototype

    def getMessageClass(self) -> type[M]:
        """Returns the class of the messages."""
        return type(self._prototype)

    def toBytes(self, value: M, /) -> bytes:
        """Returns the value of a header."""
        if not isinstance(value, self.getMessageClass()):
            raise wrong_type(value, self.getMessageClass().__qualname__)
        return value.toByteArray()

    def parseBytes(self, serialized: bytes, /) -> M:
        """Returns the message in a header."""
        try:
            return self._parse(serialized)
        except InvalidProtocolBufferException as error:
            raise IllegalArgumentException(str(error)) from error

    def stream(self, value: M, /) -> BinaryIO:
        """Returns the payload of a call."""
        return io.BytesIO(self.toBytes(value))

    def parse(self, stream: BinaryIO, /) -> M:
        """Returns the message in a payload."""
        try:
            return self._parse(stream.read())
        except InvalidProtocolBufferException as error:
            status = Status.INTERNAL.withDescription("Invalid protobuf byte sequence")
            raise status.withCause(error).asRuntimeException() from error

    def _parse(self, data: bytes) -> M:
        return self._prototype.getParserForType().parseFrom(data)


class ProtoUtils:
    """Makes marshallers and keys. Each takes any message of the type."""

    @staticmethod
    def marshaller(prototype: M, /) -> PrototypeMarshaller[M]:
        """Returns a marshaller for a `MethodDescriptor`."""
        return _ProtoMarshaller(prototype)

    @staticmethod
    def metadataMarshaller(prototype: M, /) -> Metadata.BinaryMarshaller[M]:
        """Returns a marshaller for a `Metadata.Key`."""
        return _ProtoMarshaller(prototype)

    @staticmethod
    def keyForProto(prototype: M, /) -> Metadata.Key[M]:
        """Returns the key whose name is the type's full name and `-bin`."""
        marshaller = _ProtoMarshaller(prototype)
        name = prototype.getDescriptorForType().getFullName()
        return Metadata.Key.of(name + Metadata.BINARY_HEADER_SUFFIX, marshaller)
