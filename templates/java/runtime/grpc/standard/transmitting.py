"""The interceptor that sends a raised `StatusRuntimeException` to the client."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any

from ..common.metadata import Metadata
from ..common.status import Status, StatusRuntimeException
from ..server.forwarding import ForwardingServerCall
from ..server.interceptors import ServerCall, ServerCallHandler, ServerInterceptor


class TransmitStatusRuntimeExceptionInterceptor(ServerInterceptor):
    """Ends a call with the status and trailers that its handler raises.

    They may be those of a call to another server, so add it only for trusted clients.
    """

    @staticmethod
    def instance() -> ServerInterceptor:
        """Returns the interceptor."""
        return TransmitStatusRuntimeExceptionInterceptor()

    def interceptCall(
        self, call: ServerCall, headers: Metadata, next: ServerCallHandler, /
    ) -> ServerCall.Listener:
        call = _ClosedOnce(call)
        return _Catching(next.startCall(call, headers), call)


class _ClosedOnce(ForwardingServerCall.SimpleForwardingServerCall[Any, Any]):
    def __init__(self, call: ServerCall) -> None:
        super().__init__(call)
        self._first = threading.Lock()

    def close(self, status: Status, trailers: Metadata, /) -> None:
        if self._first.acquire(blocking=False):
            super().close(status, trailers)


class _Catching(ServerCall.Listener[Any]):
    def __init__(self, listener: ServerCall.Listener, call: ServerCall) -> None:
        self._listener = listener
        self._call = call

    def onMessage(self, message: Any, /) -> None:
        self._pass_on(self._listener.onMessage, message)

    def onHalfClose(self) -> None:
        self._pass_on(self._listener.onHalfClose)

    def onCancel(self) -> None:
        self._pass_on(self._listener.onCancel)

    def onComplete(self) -> None:
        self._pass_on(self._listener.onComplete)

    def onReady(self) -> None:
        self._pass_on(self._listener.onReady)

    def _pass_on(self, event: Callable[..., None], *arguments: Any) -> None:
        try:
            event(*arguments)
        except StatusRuntimeException as error:
            self._call.close(error.getStatus(), error.getTrailers() or Metadata())
