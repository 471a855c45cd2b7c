"""Makes calls without a generated stub."""

from __future__ import annotations

from typing import Any, overload

from ..common.descriptors import (
    AnyMethod,
    MethodDescriptor,
    MethodType,
    Request,
    Response,
    checked_method,
)
from ..common.observers import ClientCallStreamObserver, StreamObserver
from ..common.status import StatusRuntimeException
from ..threads.futures import ListenableFuture
from .async_call import AsyncCall
from .blocking import BlockingClientCall, ResponseIterator, checked, unary_response
from .call_options import CallOptions, checked_options
from .channels import AnyChannel, own_channel
from .client_call import ClientCall
from .futures import CallFuture
from .stub_calls import CallSource, Plan, bare_link


class ClientCalls:
    """What each kind of stub does, for a call from `newCall` or for a method."""

    @staticmethod
    def asyncUnaryCall(
        call: ClientCall[Request, Response],
        request: Request,
        observer: StreamObserver[Response],
        /,
    ) -> None:
        """Sends one request, and gives its response to `observer`."""
        AsyncCall(call, observer, MethodType.UNARY, request)

    @staticmethod
    def asyncServerStreamingCall(
        call: ClientCall[Request, Response],
        request: Request,
        observer: StreamObserver[Response],
        /,
    ) -> None:
        """Sends one request, and gives its responses to `observer`."""
        AsyncCall(call, observer, MethodType.SERVER_STREAMING, request)

    @staticmethod
    def asyncClientStreamingCall(
        call: ClientCall[Request, Response], observer: StreamObserver[Response], /
    ) -> ClientCallStreamObserver[Request]:
        """Returns what takes the requests, and gives the response to `observer`."""
        return AsyncCall(call, observer, MethodType.CLIENT_STREAMING)

    @staticmethod
    def asyncBidiStreamingCall(
        call: ClientCall[Request, Response], observer: StreamObserver[Response], /
    ) -> ClientCallStreamObserver[Request]:
        """Returns what takes the requests, and gives the responses to `observer`."""
        return AsyncCall(call, observer, MethodType.BIDI_STREAMING)

    @staticmethod
    def futureUnaryCall(
        call: ClientCall[Request, Response], request: Request, /
    ) -> ListenableFuture[Response]:
        """Sends one request, and returns the future of its response."""
        return CallFuture(call, request)

    @overload
    @staticmethod
    def blockingUnaryCall(
        call: ClientCall[Request, Response], request: Request, /
    ) -> Response: ...
    @overload
    @staticmethod
    def blockingUnaryCall(
        channel: AnyChannel,
        method: MethodDescriptor[Request, Response],
        callOptions: CallOptions,
        request: Request,
        /,
    ) -> Response: ...
    @staticmethod
    def blockingUnaryCall(*arguments: Any) -> Any:
        """Returns the response; raises `StatusRuntimeException`."""
        return unary_response(*_source_and_request(arguments))

    @overload
    @staticmethod
    def blockingServerStreamingCall(
        call: ClientCall[Request, Response], request: Request, /
    ) -> ResponseIterator[Response]: ...
    @overload
    @staticmethod
    def blockingServerStreamingCall(
        channel: AnyChannel,
        method: MethodDescriptor[Request, Response],
        callOptions: CallOptions,
        request: Request,
        /,
    ) -> ResponseIterator[Response]: ...
    @staticmethod
    def blockingServerStreamingCall(*arguments: Any) -> Any:
        """Returns an iterator of the responses."""
        return ResponseIterator(*_source_and_request(arguments))

    @staticmethod
    def blockingV2UnaryCall(
        channel: AnyChannel,
        method: MethodDescriptor[Request, Response],
        callOptions: CallOptions,
        request: Request,
        /,
    ) -> Response:
        """Returns the response; raises `StatusException`."""
        try:
            return ClientCalls.blockingUnaryCall(channel, method, callOptions, request)
        except StatusRuntimeException as error:
            raise checked(error) from error.__cause__

    @staticmethod
    def blockingV2ServerStreamingCall(
        channel: AnyChannel,
        method: MethodDescriptor[Request, Response],
        callOptions: CallOptions,
        request: Request,
        /,
    ) -> BlockingClientCall[Request, Response]:
        """Sends one request, and returns the call to read from."""
        return BlockingClientCall(_plan(channel, method, callOptions), request)

    @staticmethod
    def blockingBidiStreamingCall(
        channel: AnyChannel,
        method: MethodDescriptor[Request, Response],
        callOptions: CallOptions,
        /,
    ) -> BlockingClientCall[Request, Response]:
        """Returns the call to write to and read from."""
        return BlockingClientCall(_plan(channel, method, callOptions))

    blockingClientStreamingCall = blockingBidiStreamingCall


def _plan(channel: AnyChannel, method: AnyMethod, options: CallOptions) -> Plan:
    own, options = own_channel(channel), checked_options(options)
    return Plan(own, checked_method(method), options, bare_link(own, options))


def _source_and_request(arguments: tuple[Any, ...]) -> tuple[CallSource, Any]:
    if len(arguments) == 2:
        return arguments[0], arguments[1]
    if len(arguments) == 4:
        return _plan(*arguments[:3]), arguments[3]
    raise TypeError(
        "expected a call and a request, or a channel, a method, options and a request"
    )
