"""A server's call, and the interfaces of what intercepts, handles and hears it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, Generic, Protocol

from ...lang.arguments import wrong_type
from ..common.attributes import Attributes, SecurityLevel
from ..common.descriptors import AnyMethod
from ..common.metadata import Metadata
from ..common.status import Status

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    Request = TypeVar("Request", default=Any)
    Response = TypeVar("Response", default=Any)
    # The same two for nested classes, which cannot share those of their outer class.
    Heard = TypeVar("Heard", default=Any)
    Sent = TypeVar("Sent", default=Any)
else:
    from typing import TypeVar

    Request, Response = TypeVar("Request"), TypeVar("Response")
    Heard, Sent = TypeVar("Heard"), TypeVar("Sent")


class ServerCall(ABC, Generic[Request, Response]):
    """A call as an interceptor or a `ServerCallHandler` sees it."""

    class Listener(Generic[Heard]):
        """Hears the events of a call, one at a time. By default it ignores them."""

        def onMessage(self, message: Heard, /) -> None:
            """Takes a request that `call.request` has asked for."""

        def onHalfClose(self) -> None:
            """Learns that the client will send no more."""

        def onCancel(self) -> None:
            """Learns that the call was cut short. No event follows."""

        def onComplete(self) -> None:
            """Learns that the server's status, OK or not, is sent. No event follows."""

        def onReady(self) -> None:
            """Learns that `call.isReady()` may have turned true."""

        def _awaits_events(self) -> bool:
            """Whether `onReady` and `onComplete` are worth a thread."""
            return True

        def _awaits_cancel(self) -> bool:
            """Whether `onCancel` is."""
            return True

    @abstractmethod
    def getMethodDescriptor(self) -> AnyMethod:
        """Returns the method that is called."""

    @abstractmethod
    def request(self, count: int, /) -> None:
        """Asks for this many more requests. None arrives unasked."""

    @abstractmethod
    def sendHeaders(self, headers: Metadata, /) -> None:
        """Sends the response headers, once and before any response."""

    @abstractmethod
    def sendMessage(self, message: Response, /) -> None:
        """Sends a response. A loop of sends waits for a client that is far behind."""

    @abstractmethod
    def close(self, status: Status, trailers: Metadata, /) -> None:
        """Ends the call."""

    @abstractmethod
    def isCancelled(self) -> bool:
        """Returns whether the client cancelled, ran out of time or went away."""

    def isReady(self) -> bool:
        """Returns whether `sendMessage` would send without waiting or queueing."""
        return True

    def setCompression(self, name: str, /) -> None:
        """Compresses the responses with "gzip", or not with "identity"."""

    def setMessageCompression(self, enabled: bool, /) -> None:
        """Sets whether the compression applies to the responses from now on."""

    def getAttributes(self) -> Attributes:
        """Returns what is known of the connection."""
        return Attributes.EMPTY

    def getAuthority(self) -> str | None:
        """Returns the name by which the client called the server, or None."""
        return None

    def getSecurityLevel(self) -> SecurityLevel:
        """Returns how well the connection is protected."""
        return SecurityLevel.NONE

    def _innermost(self) -> Any:
        """The `OpenCall` under any wrappers; None under a call of the user's own."""
        return None


class ServerCallHandler(Protocol[Request, Response]):
    """Serves a method. An interceptor's `next` is the rest of them, and the handler."""

    @abstractmethod
    def startCall(
        self, call: ServerCall[Request, Response], headers: Metadata, /
    ) -> ServerCall.Listener[Request]:
        """Takes a new call, and returns the listener of its events."""


class ServerInterceptor(Protocol):
    """Sees each call before its handler does."""

    @abstractmethod
    def interceptCall(
        self, call: ServerCall, headers: Metadata, next: ServerCallHandler, /
    ) -> ServerCall.Listener:
        """Returns `next.startCall(call, headers)`, or a wrapper of it.

        To refuse the call, it closes it and returns `ServerCall.Listener()`.
        """


class Intercepted(ServerCallHandler):
    """A handler behind an interceptor."""

    def __init__(self, interceptor: ServerInterceptor, next: ServerCallHandler) -> None:
        self._interceptor = interceptor
        self._next = next

    def startCall(self, call: ServerCall, headers: Metadata, /) -> ServerCall.Listener:
        listener = self._interceptor.interceptCall(call, headers, self._next)
        return checked_listener(listener, self._interceptor)


def checked_interceptor(interceptor: ServerInterceptor) -> ServerInterceptor:
    if isinstance(interceptor, type) or not hasattr(interceptor, "interceptCall"):
        raise wrong_type(interceptor, "an instance of a ServerInterceptor")
    return interceptor


def checked_listener(
    listener: ServerCall.Listener, source: object
) -> ServerCall.Listener:
    if not isinstance(listener, ServerCall.Listener):
        name = type(source).__name__
        raise wrong_type(listener, f"{name} to return a ServerCall.Listener")
    return listener
