"""Puts interceptors in front of a channel, and makes the two that handle metadata."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...lang.arguments import wrong_type
from ..common.descriptors import AnyMethod
from ..common.metadata import Metadata
from ..common.status import Status
from ..threads.concurrency import AtomicReference
from .call_options import CallOptions
from .channels import AnyChannel, Channel, ClientInterceptor, flat, intercepted
from .client_call import ClientCall, Request, Response
from .forwarding import (
    CheckedCall,
    ForwardingClientCall,
    ForwardingClientCallListener,
)


class ClientInterceptors:
    """Adds interceptors to a channel, given one by one or in a list."""

    class CheckedForwardingClientCall(CheckedCall[Request, Response]):
        """Wraps a call whose start may fail. The listener then gets the failure."""

    @staticmethod
    def intercept(
        channel: AnyChannel,
        /,
        *interceptors: ClientInterceptor | Iterable[ClientInterceptor],
    ) -> Channel:
        """Returns `channel` behind `interceptors`, of which the last runs first."""
        return intercepted(channel, flat(interceptors))

    @staticmethod
    def interceptForward(
        channel: AnyChannel,
        /,
        *interceptors: ClientInterceptor | Iterable[ClientInterceptor],
    ) -> Channel:
        """Returns `channel` behind `interceptors`, of which the first runs first."""
        return intercepted(channel, flat(interceptors)[::-1])


class MetadataUtils:
    """Makes interceptors for `withInterceptors`."""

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
