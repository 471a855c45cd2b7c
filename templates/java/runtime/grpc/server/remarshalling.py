"""Shows a method's interceptors its messages in another form, such as their bytes."""

from __future__ import annotations

import io
from typing import IO, Any

from ..common.descriptors import AnyMethod
from ..common.marshallers import Marshaller
from ..common.metadata import Metadata
from .forwarding import ForwardingServerCall, ForwardingServerCallListener
from .interceptors import ServerCall
from .method_definitions import ServerMethodDefinition


class StreamMarshaller:
    """Its messages are binary streams that can seek."""

    def stream(self, value: IO[bytes], /) -> IO[bytes]:
        return value

    def parse(self, stream: IO[bytes], /) -> IO[bytes]:
        return io.BytesIO(stream.read())


def remarshalled(
    definition: ServerMethodDefinition,
    requests: Marshaller[Any],
    responses: Marshaller[Any],
) -> ServerMethodDefinition:
    """The same method and handler, behind these marshallers."""
    inner = definition.getMethodDescriptor()
    outer = inner.toBuilder(requests, responses).build()

    def start(call: ServerCall, headers: Metadata) -> ServerCall.Listener:
        handler = definition.getServerCallHandler()
        listener = handler.startCall(_Call(call, inner, outer), headers)
        return _Listener(listener, inner, outer)

    return ServerMethodDefinition(outer, start)


class _Call(ForwardingServerCall.SimpleForwardingServerCall[Any, Any]):
    def __init__(self, call: ServerCall, inner: AnyMethod, outer: AnyMethod) -> None:
        super().__init__(call)
        self._inner, self._outer = inner, outer

    def getMethodDescriptor(self) -> AnyMethod:
        return self._inner

    def sendMessage(self, message: Any, /) -> None:
        stream: Any = self._inner.streamResponse(message)
        super().sendMessage(self._outer.parseResponse(stream))


class _Listener(ForwardingServerCallListener.SimpleForwardingServerCallListener[Any]):
    def __init__(
        self, listener: ServerCall.Listener, inner: AnyMethod, outer: AnyMethod
    ) -> None:
        super().__init__(listener)
        self._inner, self._outer = inner, outer

    def onMessage(self, message: Any, /) -> None:
        stream: Any = self._outer.streamRequest(message)
        super().onMessage(self._inner.parseRequest(stream))
