"""A method with its handler, and the form in which grpcio serves the two."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeAlias

from ...lang.arguments import wrong_type
from ..common.descriptors import AnyMethod, MethodDescriptor
from ..common.grpcio import grpc
from ..common.metadata import Metadata
from ..threads.callbacks import as_function
from ..threads.pool import POOL
from .handlers import FunctionHandler, OneRequestHandler
from .interceptors import (
    Intercepted,
    Request,
    Response,
    ServerCall,
    ServerCallHandler,
    ServerInterceptor,
    checked_listener,
)
from .server_call import Host, OpenCall

AnyHandler: TypeAlias = (
    ServerCallHandler | Callable[[ServerCall, Metadata], ServerCall.Listener]
)


class ServerMethodDefinition(Generic[Request, Response]):
    """A method with its handler."""

    def __init__(self, method: AnyMethod, handler: AnyHandler) -> None:
        if not isinstance(method, MethodDescriptor):
            raise wrong_type(method, "a MethodDescriptor")
        if isinstance(handler, FunctionHandler):
            handler.check_runs_when_called(method)
        self._method = method
        self._handler = _as_handler(handler)

    @staticmethod
    def create(method: AnyMethod, handler: AnyHandler, /) -> ServerMethodDefinition:
        """Returns the method with a `ServerCallHandler`, or a function like one."""
        return ServerMethodDefinition(method, handler)

    def getMethodDescriptor(self) -> AnyMethod:
        """Returns the method."""
        return self._method

    def getServerCallHandler(self) -> ServerCallHandler:
        """Returns the handler."""
        return self._handler

    def withServerCallHandler(self, handler: AnyHandler, /) -> ServerMethodDefinition:
        """Returns the same method with another handler."""
        return ServerMethodDefinition(self._method, handler)

    def _behind(
        self, interceptors: Iterable[ServerInterceptor]
    ) -> ServerMethodDefinition:
        """The last of `interceptors` runs first."""
        handler = self._handler
        for each in interceptors:
            handler = Intercepted(each, handler)
        return self.withServerCallHandler(handler)

    def _open(self, requests: Iterator[Any], rpc: Any, host: Host) -> OpenCall:
        # grpcio pulls responses on this thread, so the handler pushes from another.
        call = OpenCall(self._method, rpc, host, requests)
        POOL.submit(call.serve, self._start)
        return call

    def _start(self, call: OpenCall) -> ServerCall.Listener:
        listener = self._handler.startCall(call, call.request_headers())
        return checked_listener(listener, self._handler)

    def _for_grpcio(self, host: Host) -> Any:
        method, handler = self._method, self._handler
        serve: Callable[[Any, Any], Any]
        # grpcio's own reading of a single request is quicker, but comes before any
        # interceptor could refuse the call, and hides its events.
        if type(handler) is OneRequestHandler and not method._streams_requests:
            kind, serve = "unary", _with_request(method, handler, host)
        elif method._streams_responses:
            kind, serve = "stream", lambda r, rpc: self._open(r, rpc, host).responses()
        else:
            kind, serve = "stream", lambda r, rpc: self._open(r, rpc, host).response()
        kind += "_stream" if method._streams_responses else "_unary"
        return getattr(grpc, f"{kind}_rpc_method_handler")(
            serve,
            request_deserializer=method._parse_request,
            response_serializer=method._serialize_response,
        )


def _with_request(
    method: AnyMethod, handler: OneRequestHandler, host: Host
) -> Callable[[Any, Any], Any]:
    def unary(request: Any, rpc: Any) -> Any:
        call = OpenCall(method, rpc, host, None)
        call.serve(handler.start_with, request)
        return call.response()

    def streaming(request: Any, rpc: Any) -> Any:
        call = OpenCall(method, rpc, host, None)
        POOL.submit(call.serve, handler.start_with, request)
        return call.responses()

    return streaming if method._streams_responses else unary


class _Lambda(ServerCallHandler):
    def __init__(self, start: object) -> None:
        self._start = as_function(start, "startCall")

    def startCall(self, call: ServerCall, headers: Metadata, /) -> ServerCall.Listener:
        return checked_listener(self._start(call, headers), self._start)


def _as_handler(handler: Any) -> ServerCallHandler:
    if isinstance(handler, type):
        raise wrong_type(handler, "an instance of a ServerCallHandler")
    return handler if hasattr(handler, "startCall") else _Lambda(handler)
