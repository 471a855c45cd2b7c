"""Wrappers of a call, with which an interceptor sees what its handler sends."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

from .attributes import Attributes
from .descriptors import AnyMethod
from .interceptors import ServerCall
from .metadata import Metadata
from .status import Status


class _Forwarding(ServerCall, ABC):
    def __init__(self) -> None:
        pass

    @abstractmethod
    def delegate(self) -> ServerCall:
        """Returns the call that is wrapped."""

    def getMethodDescriptor(self) -> AnyMethod:
        return self.delegate().getMethodDescriptor()

    def getAttributes(self) -> Attributes:
        return self.delegate().getAttributes()

    def sendHeaders(self, headers: Metadata, /) -> None:
        self.delegate().sendHeaders(headers)

    def sendMessage(self, message: Any, /) -> None:
        self.delegate().sendMessage(message)

    def close(self, status: Status, trailers: Metadata, /) -> None:
        self.delegate().close(status, trailers)

    def isCancelled(self) -> bool:
        return self.delegate().isCancelled()


class ForwardingServerCall(_Forwarding):
    """Passes everything on to `delegate()`. Give it to `next.startCall`."""

    class SimpleForwardingServerCall(_Forwarding):
        """Wraps a call. Override `sendHeaders`, `sendMessage` or `close`."""

        def __init__(self, delegate: ServerCall, /) -> None:
            self.__delegate = delegate

        def delegate(self) -> ServerCall:
            return self.__delegate
