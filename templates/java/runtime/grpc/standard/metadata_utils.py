"""The interceptors that add and capture metadata."""

from __future__ import annotations

from typing import Any

from ...lang.arguments import wrong_type
from ..client.call_options import CallOptions
from ..client.channels import Channel, ClientInterceptor
from ..client.client_call import ClientCall
from ..client.forwarding import ForwardingClientCall, ForwardingClientCallListener
from ..common.descriptors import AnyMethod
from ..common.metadata import Metadata
from ..common.status import Status
from ..server.forwarding import ForwardingServerCall
from ..server.interceptors import ServerCall, ServerCallHandler, ServerInterceptor
from ..threads.concurrency import AtomicReference


class MetadataUtils:
    """Makes interceptors that add and capture metadata."""

    @staticmethod
    def newAttachHeadersInterceptor(headers: Metadata, /) -> ClientInterceptor:
        """Returns an interceptor that sends `headers` with each call."""
        if not isinstance(headers, Metadata):
            raise wrong_type(headers, "Metadata")
        return _Wrapping(_Attaching, headers)

    @staticmethod
    def newCaptureMetadataInterceptor(
        headers: AtomicReference[Metadata], trailers: AtomicReference[Metadata], /
    ) -> ClientInterceptor:
        """Returns an interceptor that stores the server's metadata as it arrives."""
        for each in (headers, trailers):
            if not hasattr(each, "set"):
                raise wrong_type(each, "an AtomicReference")
        return _Wrapping(_Capturing, (headers, trailers))

    @staticmethod
    def newAttachMetadataServerInterceptor(extras: Metadata, /) -> ServerInterceptor:
        """Returns one that adds `extras` to the headers, or else to the trailers."""
        if not isinstance(extras, Metadata):
            raise wrong_type(extras, "Metadata")
        return _ServerAttaching(extras)


class _Wrapping(ClientInterceptor):
    def __init__(self, wrapper: Any, argument: object) -> None:
        self._wrapper = wrapper
        self._argument = argument

    def interceptCall(
        self, method: AnyMethod, callOptions: CallOptions, next: Channel, /
    ) -> Any:
        return self._wrapper(next.newCall(method, callOptions), self._argument)


class _Attaching(ForwardingClientCall.SimpleForwardingClientCall[Any, Any]):
    def __init__(self, call: ClientCall[Any, Any], extra: Metadata) -> None:
        super().__init__(call)
        self._extra = extra

    def start(self, listener: ClientCall.Listener[Any], headers: Metadata, /) -> None:
        headers.merge(self._extra)
        super().start(listener, headers)


_Captures = tuple[AtomicReference[Metadata], AtomicReference[Metadata]]


class _Capturing(ForwardingClientCall.SimpleForwardingClientCall[Any, Any]):
    def __init__(self, call: ClientCall[Any, Any], captures: _Captures) -> None:
        super().__init__(call)
        self._captures = captures

    def start(self, listener: ClientCall.Listener[Any], headers: Metadata, /) -> None:
        for each in self._captures:
            each.set(None)
        super().start(_CapturingListener(listener, self._captures), headers)


class _CapturingListener(
    ForwardingClientCallListener.SimpleForwardingClientCallListener[Any]
):
    def __init__(self, listener: ClientCall.Listener[Any], captures: _Captures) -> None:
        super().__init__(listener)
        self._headers, self._trailers = captures

    def onHeaders(self, headers: Metadata, /) -> None:
        self._headers.set(headers)
        super().onHeaders(headers)

    def onClose(self, status: Status, trailers: Metadata, /) -> None:
        self._trailers.set(trailers)
        super().onClose(status, trailers)


class _ServerAttaching(ServerInterceptor):
    def __init__(self, extras: Metadata) -> None:
        self._extras = extras

    def interceptCall(
        self, call: ServerCall, headers: Metadata, next: ServerCallHandler, /
    ) -> ServerCall.Listener:
        return next.startCall(_AttachingServerCall(call, self._extras), headers)


class _AttachingServerCall(ForwardingServerCall.SimpleForwardingServerCall[Any, Any]):
    _has_sent_headers = False

    def __init__(self, call: ServerCall, extras: Metadata) -> None:
        super().__init__(call)
        self._extras = extras

    def sendHeaders(self, headers: Metadata, /) -> None:
        headers.merge(self._extras)
        self._has_sent_headers = True
        super().sendHeaders(headers)

    def close(self, status: Status, trailers: Metadata, /) -> None:
        if not self._has_sent_headers:
            trailers.merge(self._extras)
        super().close(status, trailers)
