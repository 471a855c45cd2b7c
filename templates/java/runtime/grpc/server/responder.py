"""A handler's `responseObserver`, and the listeners that run its callbacks."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...lang.arguments import wrong_type
from ...lang.exceptions import IllegalStateException
from ..common.metadata import Metadata
from ..common.observers import ServerCallStreamObserver
from ..common.status import Code, Status
from ..threads.callbacks import Runnable, as_function
from .interceptors import ServerCall
from .server_call import OpenCall


class Responder(ServerCallStreamObserver[Any]):
    """Sends through a call, which may be an interceptor's wrapper."""

    on_ready: Callable[[], object] | None = None
    on_cancel: Callable[[], object] | None = None
    on_close: Callable[[], object] | None = None
    requests_automatically = True
    is_set_up = False
    _is_ended = False

    def __init__(self, call: ServerCall, headers: Metadata | None) -> None:
        """Without `headers`, those of an `OpenCall` are read if they are wanted."""
        self.call = call
        self._headers = headers
        self._open: OpenCall | None = call._innermost()
        # grpcio sends empty headers with the first response, which is quicker.
        self._owes_headers = self._is_wrapped = call is not self._open
        self._streams = call.getMethodDescriptor()._streams_responses

    def is_call_over(self) -> bool:
        return self._open.outcome is not None if self._open else self.isCancelled()

    def run_handler(self, handler: Callable[..., Any], request: Any) -> None:
        """Refuses a response that is returned, for which the client would wait."""
        returned = handler(request, self)
        if returned is None or self._is_ended:
            return
        if type(returned) is self.call.getMethodDescriptor()._response_class:
            raise IllegalStateException(
                "the handler returned its response: pass it to "
                "responseObserver.onNext, and then call onCompleted"
            )

    def onNext(self, value: Any, /) -> None:
        if self._is_ended:
            raise IllegalStateException("call already closed")
        if self._streams and not self.on_cancel and self.is_call_over():
            raise Status(Code.CANCELLED, "call already cancelled").asRuntimeException()
        if self._owes_headers:
            self._owes_headers = False
            self.call.sendHeaders(Metadata())
        self.call.sendMessage(value)

    def onError(self, error: Exception, /) -> None:
        if isinstance(error, Status):
            raise wrong_type(error, "an exception, such as status.asRuntimeException()")
        self._finish(Status.fromThrowable(error), Status.trailersFromThrowable(error))

    def onCompleted(self) -> None:
        self._finish(Status.OK, None)

    def _finish(self, status: Status, trailers: Any) -> None:
        if self._is_ended:
            raise IllegalStateException("call already closed")
        self._is_ended = True
        if self._is_wrapped:
            trailers = Metadata() if trailers is None else trailers
        self.call.close(status, trailers)

    def isCancelled(self) -> bool:
        return self.call.isCancelled()

    def isReady(self) -> bool:
        return self.call.isReady()

    def setOnReadyHandler(self, handler: Runnable, /) -> None:
        self._check_in_setup("onReadyHandler")
        self.on_ready = _optional(handler)

    def setOnCancelHandler(self, handler: Runnable, /) -> None:
        self._check_in_setup("onCancelHandler")
        self.on_cancel = _optional(handler)

    def setOnCloseHandler(self, handler: Runnable, /) -> None:
        self._check_in_setup("onCloseHandler")
        self.on_close = _optional(handler)

    def disableAutoRequest(self) -> None:
        self._check_in_setup("auto flow control")
        self.requests_automatically = False

    def request(self, count: int, /) -> None:
        self.call.request(count)

    def setCompression(self, name: str, /) -> None:
        self.call.setCompression(name)

    def setMessageCompression(self, enabled: bool, /) -> None:
        self.call.setMessageCompression(enabled)

    def getRequestHeaders(self) -> Metadata:
        if self._headers is None:
            assert self._open
            self._headers = self._open.request_headers()
        return self._headers

    def _check_in_setup(self, setting: str) -> None:
        if self.is_set_up:
            raise IllegalStateException(
                f"Cannot alter {setting} after the handler has returned"
            )


def _optional(handler: Runnable | None) -> Callable[[], object] | None:
    return None if handler is None else as_function(handler)


class HandlerListener(ServerCall.Listener[Any]):
    """Runs the callbacks that a handler has set on its observer."""

    def __init__(self, responder: Responder) -> None:
        self._responder = responder

    def onReady(self) -> None:
        if self._responder.on_ready and self._responder.isReady():
            self._responder.on_ready()

    def onCancel(self) -> None:
        if self._responder.on_cancel:
            self._responder.on_cancel()

    def onComplete(self) -> None:
        if self._responder.on_close:
            self._responder.on_close()

    def _awaits_events(self) -> bool:
        responder = self._responder
        return bool(responder.on_ready or responder.on_close or not responder.is_set_up)

    def _awaits_cancel(self) -> bool:
        return bool(self._responder.on_cancel or not self._responder.is_set_up)


class OneRequestListener(HandlerListener):
    """Runs a handler once its only request is complete."""

    _request: Any = None
    _was_ready = False

    def __init__(self, responder: Responder, handler: Callable[..., Any]) -> None:
        self._responder = responder
        self._handler = handler

    def onMessage(self, message: Any, /) -> None:
        if self._request is None:
            self._request = message
        else:
            self._refuse("Too many requests")

    def onHalfClose(self) -> None:
        request, self._request = self._request, None
        if self._responder.is_call_over():
            return
        if request is None:
            self._refuse("Half-closed without a request")
            return
        self._responder.run_handler(self._handler, request)
        self._responder.is_set_up = True
        if self._was_ready:
            self.onReady()

    def onReady(self) -> None:
        self._was_ready = True
        super().onReady()

    def _refuse(self, reason: str) -> None:
        self._handler = lambda *_: None
        self._responder.call.close(Status(Code.INTERNAL, reason), Metadata())


class ManyRequestsListener(HandlerListener):
    """Runs a handler, and passes the requests to the observer that it returns."""

    _is_half_closed = False

    def __init__(self, responder: Responder, handler: Callable[..., Any]) -> None:
        self._responder = responder
        self._observer = handler(responder)
        responder.is_set_up = True
        if self._observer is None and not responder.is_call_over():
            raise wrong_type(None, "the handler to return a StreamObserver")
        self._asks = responder.requests_automatically
        if self._asks and isinstance(responder.call, OpenCall):
            self._asks = False
            responder.call.request_all()  # No wrapper is there to see each request.
        self._ask_for_next()

    def onMessage(self, message: Any, /) -> None:
        self._observer.onNext(message)
        self._ask_for_next()

    def onHalfClose(self) -> None:
        self._is_half_closed = True
        self._observer.onCompleted()

    def onCancel(self) -> None:
        super().onCancel()
        if self._observer is not None and not self._is_half_closed:
            error = Status(Code.CANCELLED, "client cancelled").asRuntimeException()
            self._observer.onError(error)

    def _awaits_cancel(self) -> bool:
        return not self._is_half_closed or super()._awaits_cancel()

    def _ask_for_next(self) -> None:
        if self._asks:
            self._responder.call.request(1)
