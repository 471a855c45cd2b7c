"""Wrappers with which an interceptor sees what a handler sends and receives."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

from ...lang.arguments import wrong_type
from ..common.attributes import Attributes, SecurityLevel
from ..common.descriptors import AnyMethod
from ..common.metadata import Metadata
from ..common.status import Status
from .interceptors import Heard, Request, Response, Sent, ServerCall


class _Call(ServerCall[Request, Response]):
    @abstractmethod
    def delegate(self) -> ServerCall[Request, Response]:
        """Returns the call that is wrapped."""

    def getMethodDescriptor(self) -> AnyMethod:
        return self.delegate().getMethodDescriptor()

    def request(self, count: int, /) -> None:
        self.delegate().request(count)

    def sendHeaders(self, headers: Metadata, /) -> None:
        self.delegate().sendHeaders(headers)

    def sendMessage(self, message: Response, /) -> None:
        self.delegate().sendMessage(message)

    def close(self, status: Status, trailers: Metadata, /) -> None:
        self.delegate().close(status, trailers)

    def isCancelled(self) -> bool:
        return self.delegate().isCancelled()

    def isReady(self) -> bool:
        return self.delegate().isReady()

    def setCompression(self, name: str, /) -> None:
        self.delegate().setCompression(name)

    def setMessageCompression(self, enabled: bool, /) -> None:
        self.delegate().setMessageCompression(enabled)

    def getAttributes(self) -> Attributes:
        return self.delegate().getAttributes()

    def getAuthority(self) -> str | None:
        return self.delegate().getAuthority()

    def getSecurityLevel(self) -> SecurityLevel:
        return self.delegate().getSecurityLevel()

    def _innermost(self) -> Any:
        return self.delegate()._innermost()


class ForwardingServerCall(_Call[Request, Response]):
    """Passes everything on to `delegate()`. Give it to `next.startCall`."""

    class SimpleForwardingServerCall(_Call[Heard, Sent]):
        """Wraps a call. Override `sendHeaders`, `sendMessage` or `close`."""

        def __init__(self, delegate: ServerCall[Heard, Sent], /) -> None:
            if not isinstance(delegate, ServerCall):
                raise wrong_type(delegate, "a ServerCall")
            self.__delegate = delegate

        def delegate(self) -> ServerCall[Heard, Sent]:
            return self.__delegate


class _Listener(ServerCall.Listener[Request], ABC):
    @abstractmethod
    def delegate(self) -> ServerCall.Listener[Request]:
        """Returns the listener that is wrapped."""

    def onMessage(self, message: Request, /) -> None:
        self.delegate().onMessage(message)

    def onHalfClose(self) -> None:
        self.delegate().onHalfClose()

    def onCancel(self) -> None:
        self.delegate().onCancel()

    def onComplete(self) -> None:
        self.delegate().onComplete()

    def onReady(self) -> None:
        self.delegate().onReady()


class ForwardingServerCallListener(_Listener[Request]):
    """Passes each event on to `delegate()`. Return it from `interceptCall`."""

    class SimpleForwardingServerCallListener(_Listener[Heard]):
        """Wraps what `next.startCall` returned. Override the events of interest."""

        def __init__(self, delegate: ServerCall.Listener[Heard], /) -> None:
            if not isinstance(delegate, ServerCall.Listener):
                raise wrong_type(delegate, "a ServerCall.Listener")
            self.__delegate = delegate

        def delegate(self) -> ServerCall.Listener[Heard]:
            return self.__delegate
