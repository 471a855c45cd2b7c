"""`ServerCalls`, which makes a `ServerCallHandler` of a function with observers."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

from ...lang.exceptions import IllegalArgumentException
from ..common.descriptors import AnyMethod
from ..common.metadata import Metadata
from ..common.observers import StreamObserver
from ..common.status import Code, Status
from ..threads.callbacks import as_function
from .interceptors import ServerCall, ServerCallHandler
from .responder import (
    HandlerListener,
    ManyRequestsListener,
    OneRequestListener,
    Responder,
)


class _TakesRequest(Protocol):
    def invoke(self, request: Any, responseObserver: Any, /) -> None:
        """Answers a request."""


class _TakesStream(Protocol):
    def invoke(self, responseObserver: Any, /) -> StreamObserver[Any]:
        """Returns the observer of the requests."""
        ...


_OneRequest = Callable[[Any, Any], object] | _TakesRequest
_ManyRequests = Callable[[Any], StreamObserver[Any]] | _TakesStream


class ServerCalls:
    """Makes handlers of functions, or of objects with `invoke`."""

    UnaryMethod: TypeAlias = _TakesRequest
    ServerStreamingMethod: TypeAlias = _TakesRequest
    ClientStreamingMethod: TypeAlias = _TakesStream
    BidiStreamingMethod: TypeAlias = _TakesStream

    @staticmethod
    def asyncUnaryCall(method: _OneRequest, /) -> ServerCallHandler:
        """Returns a handler that runs `method(request, responseObserver)`."""
        return OneRequestHandler(method)

    @staticmethod
    def asyncServerStreamingCall(method: _OneRequest, /) -> ServerCallHandler:
        """Returns a handler that runs `method(request, responseObserver)`."""
        return OneRequestHandler(method)

    @staticmethod
    def asyncClientStreamingCall(method: _ManyRequests, /) -> ServerCallHandler:
        """Returns a handler that feeds the observer from `method(responseObserver)`."""
        return ManyRequestsHandler(method)

    @staticmethod
    def asyncBidiStreamingCall(method: _ManyRequests, /) -> ServerCallHandler:
        """Returns a handler that feeds the observer from `method(responseObserver)`."""
        return ManyRequestsHandler(method)

    @staticmethod
    def asyncUnimplementedUnaryCall(
        method: AnyMethod, responseObserver: StreamObserver[Any], /
    ) -> None:
        """Answers UNIMPLEMENTED."""
        unimplemented(method, responseObserver)

    @staticmethod
    def asyncUnimplementedStreamingCall(
        method: AnyMethod, responseObserver: StreamObserver[Any], /
    ) -> StreamObserver[Any]:
        """Answers UNIMPLEMENTED, and returns an observer that ignores the requests."""
        return unimplemented(method, responseObserver)


class FunctionHandler(ServerCallHandler):
    """Runs a function that takes a `responseObserver`."""

    def __init__(self, method: object) -> None:
        self._function = as_function(method, "invoke")

    def check_runs_when_called(self, method: AnyMethod) -> None:
        """The body of a coroutine or generator would never run, and its client hang."""
        run = self._function
        if inspect.iscoroutinefunction(run) or inspect.isasyncgenfunction(run):
            fault = "is `async def`, but handlers run on threads: use a plain `def`"
        elif inspect.isgeneratorfunction(run):
            fault = "uses `yield`: pass each response to `responseObserver.onNext`"
        else:
            return
        name = method.getFullMethodName()
        raise IllegalArgumentException(f"The handler of {name} {fault}")


class OneRequestHandler(FunctionHandler):
    def startCall(self, call: ServerCall, headers: Metadata, /) -> ServerCall.Listener:
        if call.getMethodDescriptor()._streams_requests:
            raise IllegalArgumentException(
                "asyncUnaryRequestCall is only for clientSendsOneMessage methods"
            )
        call.request(2)  # A second one is the client's fault, and is refused.
        return OneRequestListener(Responder(call, headers), self._function)

    def start_with(self, call: ServerCall, request: Any) -> ServerCall.Listener:
        """As `startCall` and the events of `request`, which no interceptor awaits."""
        responder = Responder(call, None)
        try:
            responder.run_handler(self._function, request)
        except BaseException as error:
            # Not left to the call, since the handler's callbacks are still due.
            call._innermost().crash(error)
        responder.is_set_up = True
        return HandlerListener(responder)


class ManyRequestsHandler(FunctionHandler):
    def startCall(self, call: ServerCall, headers: Metadata, /) -> ServerCall.Listener:
        responder = Responder(call, headers)
        if responder.is_call_over():
            return ServerCall.Listener()
        return ManyRequestsListener(responder, self._function)


class _Deaf:
    def onNext(self, value: Any, /) -> None: ...
    def onError(self, error: Exception, /) -> None: ...
    def onCompleted(self) -> None: ...


def unimplemented(
    method: AnyMethod, observer: StreamObserver[Any]
) -> StreamObserver[Any]:
    """Answers UNIMPLEMENTED, and returns an observer that ignores the requests."""
    text = f"Method {method.getFullMethodName()} is unimplemented"
    observer.onError(Status(Code.UNIMPLEMENTED, text).asRuntimeException())
    return _Deaf()
