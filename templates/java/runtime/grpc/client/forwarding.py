"""Wrappers of a client's call and of its listener, for interceptors to extend."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, TypeVar

from ..common.attributes import Attributes
from ..common.metadata import Metadata
from ..common.status import Status
from .client_call import ClientCall, Request, Response

# For nested classes, which cannot take the variables of the class around them.
Sent = TypeVar("Sent")
Heard = TypeVar("Heard")


class _Call(ClientCall[Request, Response]):
    @abstractmethod
    def delegate(self) -> ClientCall[Request, Response]:
        """Returns the call that is wrapped."""

    def start(
        self, listener: ClientCall.Listener[Response], headers: Metadata, /
    ) -> None:
        self.delegate().start(listener, headers)

    def request(self, count: int, /) -> None:
        self.delegate().request(count)

    def sendMessage(self, message: Request, /) -> None:
        self.delegate().sendMessage(message)

    def halfClose(self) -> None:
        self.delegate().halfClose()

    def cancel(self, message: str | None, cause: BaseException | None, /) -> None:
        self.delegate().cancel(message, cause)

    def isReady(self) -> bool:
        return self.delegate().isReady()

    def setMessageCompression(self, enabled: bool, /) -> None:
        self.delegate().setMessageCompression(enabled)

    def getAttributes(self) -> Attributes:
        return self.delegate().getAttributes()


class ForwardingClientCall(_Call[Request, Response]):
    """Passes everything on to `delegate()`."""

    class SimpleForwardingClientCall(_Call[Sent, Heard]):
        """Wraps a call. Override `start`, `sendMessage` or any other method."""

        def __init__(self, delegate: ClientCall[Sent, Heard], /) -> None:
            self.__delegate = delegate

        def delegate(self) -> ClientCall[Sent, Heard]:
            return self.__delegate


class _Listener(ClientCall.Listener[Response], ABC):
    @abstractmethod
    def delegate(self) -> ClientCall.Listener[Response]:
        """Returns the listener that is wrapped."""

    def onHeaders(self, headers: Metadata, /) -> None:
        self.delegate().onHeaders(headers)

    def onMessage(self, message: Response, /) -> None:
        self.delegate().onMessage(message)

    def onClose(self, status: Status, trailers: Metadata, /) -> None:
        self.delegate().onClose(status, trailers)

    def onReady(self) -> None:
        self.delegate().onReady()


class ForwardingClientCallListener(_Listener[Response]):
    """Passes every event on to `delegate()`."""

    class SimpleForwardingClientCallListener(_Listener[Heard]):
        """Wraps a listener. Override the events that you need."""

        def __init__(self, delegate: ClientCall.Listener[Heard], /) -> None:
            self.__delegate = delegate

        def delegate(self) -> ClientCall.Listener[Heard]:
            return self.__delegate


class _Inert(ClientCall[Any, Any]):
    def start(self, listener: Any, headers: Metadata, /) -> None: ...
    def request(self, count: int, /) -> None: ...
    def sendMessage(self, message: Any, /) -> None: ...
    def halfClose(self) -> None: ...
    def cancel(self, message: str | None, cause: BaseException | None, /) -> None: ...

    def isReady(self) -> bool:
        return False


class CheckedCall(_Call[Request, Response]):
    """The base of `ClientInterceptors.CheckedForwardingClientCall`."""

    def __init__(self, delegate: ClientCall[Request, Response], /) -> None:
        self.__delegate = delegate

    def delegate(self) -> ClientCall[Request, Response]:
        return self.__delegate

    @abstractmethod
    def checkedStart(
        self, listener: ClientCall.Listener[Response], headers: Metadata, /
    ) -> None:
        """Calls `delegate().start`, or raises before that."""

    def start(
        self, listener: ClientCall.Listener[Response], headers: Metadata, /
    ) -> None:
        try:
            self.checkedStart(listener, headers)
        except Exception as error:
            self.__delegate = _Inert()
            trailers = Status.trailersFromThrowable(error) or Metadata()
            listener.onClose(Status.fromThrowable(error), trailers)
