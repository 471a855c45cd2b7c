"""Server interceptors, which read headers, refuse calls and pass values on."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from ..lang.exceptions import IllegalStateException, UnsupportedOperationException
from .attributes import Attributes, of_peer
from .context import CURRENT, Context
from .descriptors import AnyMethod
from .metadata import Metadata
from .server_call import Responder
from .status import Status


class ServerCall:
    """A call as an interceptor sees it."""

    class Listener:
        """What `interceptCall` returns. Its events cannot be observed."""

        def __init_subclass__(cls) -> None:
            raise UnsupportedOperationException(
                "ServerCall.Listener cannot be extended: to see messages, use a "
                "grpc.ServerInterceptor on a grpc.Server"
            )

    def __init__(self, responder: Responder) -> None:
        self._responder = responder

    def getMethodDescriptor(self) -> AnyMethod:
        """Returns the method that is called."""
        return self._responder.method

    def getAttributes(self) -> Attributes:
        """Returns what is known of the connection."""
        return of_peer(self._responder.rpc.peer())

    def sendHeaders(self, headers: Metadata, /) -> None:
        """Sends the response headers, once and before any response."""
        self._responder.send_headers(headers)

    def sendMessage(self, message: Any, /) -> None:
        """Sends a response."""
        self._responder.send(message)

    def close(self, status: Status, trailers: Metadata, /) -> None:
        """Ends the call."""
        self._responder.close(status, trailers)

    def isCancelled(self) -> bool:
        """Returns whether the client cancelled, ran out of time or went away."""
        return self._responder.isCancelled()


class ServerInterceptor(Protocol):
    """Sees each call before its handler does."""

    @abstractmethod
    def interceptCall(
        self, call: ServerCall, headers: Metadata, next: ServerCallHandler, /
    ) -> ServerCall.Listener:
        """Returns `next.startCall(call, headers)`, or closes the call."""


class ServerCallHandler:
    """The interceptors that are still to run, and then the handler."""

    def __init__(
        self,
        rest: Sequence[ServerInterceptor],
        accept: Callable[[ServerCall, Metadata], None],
    ) -> None:
        self._rest = rest
        self._accept = accept

    def startCall(self, call: ServerCall, headers: Metadata, /) -> ServerCall.Listener:
        """Lets the call go on."""
        if not self._rest:
            self._accept(call, headers)
            return ServerCall.Listener()
        after = ServerCallHandler(self._rest[:-1], self._accept)
        return self._rest[-1].interceptCall(call, headers, after)


class Contexts:
    """Joins interceptors and contexts."""

    @staticmethod
    def interceptCall(
        context: Context,
        call: ServerCall,
        headers: Metadata,
        next: ServerCallHandler,
        /,
    ) -> ServerCall.Listener:
        """Lets the call go on, with `context` as that of its handler."""
        return context.call(lambda: next.startCall(call, headers))


def intercepted(
    handler: Callable[..., Any], interceptors: Sequence[ServerInterceptor]
) -> Callable[..., Any]:
    """A handler that first asks `interceptors`, from the last to the first."""

    def run(*arguments: Any) -> Any:
        responder: Responder = arguments[-1]
        accepted: list[Context] = []

        def accept(call: ServerCall, headers: Metadata) -> None:
            responder.wrapper = None if type(call) is ServerCall else call
            responder.headers = headers
            accepted.append(CURRENT.get())

        chain = ServerCallHandler(interceptors, accept)
        call = responder.wrapper or ServerCall(responder)
        chain.startCall(call, responder.getRequestHeaders())
        if responder._outcome:
            return None
        if not accepted:
            raise IllegalStateException("An interceptor must start or close its call")
        responder.context = accepted[0]
        return responder.context.call(lambda: handler(*arguments))

    return run
