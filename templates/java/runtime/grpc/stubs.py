"""The bases of generated stubs.

Each private name has a `_` inside it, which the name of no generated method has.
"""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING, Any, overload

from ..lang.arguments import wrong_type
from ..lang.exceptions import IllegalArgumentException
from .async_call import AsyncCall
from .blocking import BlockingClientCall, ResponseIterator, checked
from .channels import (
    AnyChannel,
    Channel,
    ClientInterceptor,
    ClientInterceptors,
    compression,
    own_channel,
)
from .client_call import CallOptions, ClientCall
from .concurrency import TimeUnit
from .context import Deadline
from .descriptors import MethodDescriptor, Request, Response
from .futures import ListenableFuture
from .grpcio import grpc
from .observers import ClientCallStreamObserver, StreamObserver
from .status import StatusRuntimeException

if TYPE_CHECKING:
    from typing_extensions import Self


class AbstractStub:
    """Immutable, and safe to share between threads. Each `with` method copies it."""

    def __init__(self, channel: AnyChannel, /) -> None:
        self._call_options = CallOptions(own_channel(channel))

    def withDeadline(self, deadline: Deadline | None, /) -> Self:
        """Returns a stub whose calls fail with DEADLINE_EXCEEDED at `deadline`."""
        if not isinstance(deadline, Deadline | None):
            raise wrong_type(deadline, "a Deadline")
        return self._with_options(deadline=deadline)

    @overload
    def withDeadlineAfter(self, duration: float, unit: TimeUnit, /) -> Self: ...
    @overload
    def withDeadlineAfter(self, duration: timedelta, /) -> Self: ...
    def withDeadlineAfter(self, duration: Any, unit: Any = None, /) -> Self:
        """Returns a stub with a deadline that counts from now, not from each call."""
        if isinstance(duration, timedelta):
            duration, unit = duration.total_seconds(), TimeUnit.SECONDS
        return self._with_options(deadline=Deadline.after(duration, unit))

    def withInterceptors(self, *interceptors: ClientInterceptor) -> Self:
        """Returns a stub whose calls pass through `interceptors`."""
        channel = self._call_options.channel
        channel = ClientInterceptors.intercept(channel, *interceptors)
        return self._with_options(channel=channel)

    def withWaitForReady(self) -> Self:
        """Returns a stub whose calls wait for a connection, and do not fail fast."""
        return self._with_options(wait_for_ready=True)

    def withCompression(self, name: str, /) -> Self:
        """Returns a stub that compresses with "gzip", or not with "identity"."""
        return self._with_options(compression=compression(name))

    def withCallCredentials(self, credentials: grpc.CallCredentials | None, /) -> Self:
        """Returns a stub that sends grpcio's call credentials, which need TLS."""
        if not isinstance(credentials, (grpc.CallCredentials, type(None))):
            raise wrong_type(credentials, "a grpc.CallCredentials")
        return self._with_options(credentials=credentials)

    def withMaxInboundMessageSize(self, size: int, /) -> Self:
        """Returns a stub whose responses may have this many bytes.

        On a plain `grpc.Channel`, the channel's own limit holds too.
        """
        return self._with_options(inbound_limit=_checked_size(size))

    def withMaxOutboundMessageSize(self, size: int, /) -> Self:
        """Returns a stub that cancels a call if a request has more bytes."""
        return self._with_options(outbound_limit=_checked_size(size))

    def _with_options(self, **changes: Any) -> Self:
        stub = object.__new__(type(self))
        stub._call_options = self._call_options._replace(**changes)
        return stub


def _checked_size(size: int) -> int:
    if size < 0:
        raise IllegalArgumentException(f"invalid maxsize {size}")
    return size


class ChannelGetter:
    """A base of every stub, unless its service has a method of this name."""

    _call_options: CallOptions

    def getChannel(self) -> Channel:
        """Returns the channel that the stub calls through."""
        return self._call_options.channel


class AbstractBlockingStub(AbstractStub):
    """A stub whose calls wait, and raise `StatusRuntimeException`."""

    def _call_unary(
        self, method: MethodDescriptor[Request, Response], request: Request
    ) -> Response:
        response: Response = ClientCall(self._call_options, method, request).run()
        return response

    def _call_streaming(
        self, method: MethodDescriptor[Request, Response], request: Request
    ) -> ResponseIterator[Response]:
        return ResponseIterator(ClientCall(self._call_options, method, request))


class AbstractBlockingV2Stub(AbstractStub):
    """A stub whose calls wait, and raise `StatusException`."""

    def _call_unary(
        self, method: MethodDescriptor[Request, Response], request: Request
    ) -> Response:
        try:
            response: Response = ClientCall(self._call_options, method, request).run()
        except StatusRuntimeException as error:
            raise checked(error) from error.__cause__
        return response

    def _call_streaming(
        self, method: MethodDescriptor[Request, Response], request: Any = None
    ) -> BlockingClientCall[Request, Response]:
        return BlockingClientCall(ClientCall(self._call_options, method, request))


class AbstractFutureStub(AbstractStub):
    """A stub whose calls return a future."""

    def _call_unary(
        self, method: MethodDescriptor[Request, Response], request: Request
    ) -> ListenableFuture[Response]:
        return ListenableFuture(ClientCall(self._call_options, method, request))


class AbstractAsyncStub(AbstractStub):
    """A stub whose calls return at once, and answer to an observer."""

    def _call_async(
        self,
        method: MethodDescriptor[Request, Response],
        observer: StreamObserver[Response],
        request: Request | None = None,
    ) -> ClientCallStreamObserver[Request]:
        return AsyncCall(ClientCall(self._call_options, method, request), observer)
