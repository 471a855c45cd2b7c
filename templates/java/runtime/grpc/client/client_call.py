"""A client's call and its listener, as interceptors see them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from ..common.attributes import Attributes
from ..common.metadata import Metadata
from ..common.status import Status

Request = TypeVar("Request")
Response = TypeVar("Response")
T = TypeVar("T")


class ClientCall(ABC, Generic[Request, Response]):
    """One call, from `Channel.newCall`. Call `start` first."""

    class Listener(Generic[T]):
        """Takes the events of a call, one at a time. Each does nothing by default."""

        def onHeaders(self, headers: Metadata, /) -> None:
            """Takes the server's headers, which a failed call may lack."""

        def onMessage(self, message: T, /) -> None:
            """Takes a response that `request` asked for."""

        def onClose(self, status: Status, trailers: Metadata, /) -> None:
            """Takes the end of the call. No event follows."""

        def onReady(self) -> None:
            """Learns that `isReady` of a call that streams requests has turned true."""

    @abstractmethod
    def start(
        self, listener: ClientCall.Listener[Response], headers: Metadata, /
    ) -> None:
        """Starts the call, with these request headers."""

    @abstractmethod
    def request(self, count: int, /) -> None:
        """Asks for this many more responses. None is delivered unasked."""

    @abstractmethod
    def sendMessage(self, message: Request, /) -> None:
        """Sends a request. A loop of sends waits for a server that is far behind."""

    @abstractmethod
    def halfClose(self) -> None:
        """Tells the server that no more requests will come."""

    @abstractmethod
    def cancel(self, message: str | None, cause: BaseException | None, /) -> None:
        """Ends the call with CANCELLED."""

    def isReady(self) -> bool:
        """Returns whether `sendMessage` would send without waiting or queueing."""
        return True

    def setMessageCompression(self, enabled: bool, /) -> None:
        """Sets whether requests are compressed, if the call has a compressor."""

    def getAttributes(self) -> Attributes:
        """Returns what is known of the connection, of which grpcio tells nothing."""
        return Attributes.EMPTY


class StubListener(ClientCall.Listener[Any]):
    """The listener of a stub, which has no use for headers."""

    wants_ready = False
    is_blocking_stream = False
    """It waits for `isReady` itself, and must see the end without reading up to it."""
    is_closed = False

    def onClose(self, status: Status, trailers: Metadata, /) -> None:
        if not self.is_closed:
            self.is_closed = True
            self.finish(status, trailers)

    def finish(self, status: Status, trailers: Metadata) -> None:
        """Takes the first `onClose`."""
