"""The interfaces through which messages are sent and received."""

from __future__ import annotations

from abc import abstractmethod
from typing import Protocol, TypeVar

from ..threads.callbacks import Runnable
from .metadata import Metadata

T_contra = TypeVar("T_contra", contravariant=True)
Request_co = TypeVar("Request_co", covariant=True)


class StreamObserver(Protocol[T_contra]):
    """Takes the messages of a stream, and then one `onError` or `onCompleted`."""

    @abstractmethod
    def onNext(self, value: T_contra, /) -> None:
        """Takes a message. A loop of sends waits for a peer that is far behind."""

    @abstractmethod
    def onError(self, error: Exception, /) -> None:
        """Ends the stream with a failure."""

    @abstractmethod
    def onCompleted(self) -> None:
        """Ends the stream with success."""


class CallStreamObserver(StreamObserver[T_contra]):
    """The sending end of a call, with flow control."""

    @abstractmethod
    def isReady(self) -> bool:
        """Returns whether `onNext` would send without waiting or queueing."""

    @abstractmethod
    def setOnReadyHandler(self, handler: Runnable, /) -> None:
        """Runs `handler` at the start, and each time that `isReady` turns true."""

    @abstractmethod
    def request(self, count: int, /) -> None:
        """Asks for more incoming messages, where that is no longer automatic."""


class ServerCallStreamObserver(CallStreamObserver[T_contra]):
    """What each handler's `responseObserver` is."""

    @abstractmethod
    def isCancelled(self) -> bool:
        """Returns whether the client cancelled, ran out of time or went away."""

    @abstractmethod
    def setOnCancelHandler(self, handler: Runnable, /) -> None:
        """Runs `handler` on cancellation, after any callback that is under way.

        Without one, `onNext` of a cancelled stream raises `StatusRuntimeException`.
        """

    @abstractmethod
    def setOnCloseHandler(self, handler: Runnable, /) -> None:
        """Runs `handler` once the call has ended without being cancelled."""

    @abstractmethod
    def disableAutoRequest(self) -> None:
        """Delivers only as many streamed requests as `request` asks for."""

    def disableAutoInboundFlowControl(self) -> None:
        """As `disableAutoRequest`."""
        self.disableAutoRequest()

    @abstractmethod
    def setCompression(self, name: str, /) -> None:
        """Compresses the responses with "gzip", or not with "identity"."""

    @abstractmethod
    def getRequestHeaders(self) -> Metadata:
        """Returns the client's headers, for which Java needs an interceptor."""


class ClientCallStreamObserver(CallStreamObserver[T_contra]):
    """What each request observer of an async stub is."""

    @abstractmethod
    def cancel(self, message: str | None, cause: BaseException | None, /) -> None:
        """Ends the call. The response observer gets CANCELLED."""

    @abstractmethod
    def disableAutoRequestWithInitial(self, count: int, /) -> None:
        """Delivers `count` responses, and then as many as `request` asks for."""

    def disableAutoInboundFlowControl(self) -> None:
        """Delivers one response, and then as many as `request` asks for."""
        self.disableAutoRequestWithInitial(1)

    @abstractmethod
    def setMessageCompression(self, enabled: bool, /) -> None:
        """Sets whether requests are compressed, if the call has a compressor."""


class ClientResponseObserver(StreamObserver[T_contra], Protocol[Request_co, T_contra]):
    """A response observer that gets hold of its call before it starts."""

    @abstractmethod
    def beforeStart(self, call: ClientCallStreamObserver[Request_co], /) -> None:
        """Takes the call, to set its handlers or to cancel it later."""
