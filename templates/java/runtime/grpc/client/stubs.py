"""The bases of generated stubs.

Each private name has a `_` inside it, which the name of no generated method has.
"""

from __future__ import annotations

import copy
from collections.abc import Callable
from datetime import timedelta
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, overload

from ...lang.arguments import ABSENT
from ..common.compressions import compression
from ..common.context import Deadline
from ..common.descriptors import AnyMethod, MethodDescriptor, Request, Response
from ..common.observers import ClientCallStreamObserver, StreamObserver
from ..common.status import StatusRuntimeException
from ..threads.callbacks import as_function
from ..threads.concurrency import TimeUnit
from ..threads.executors import AnyExecutor
from ..threads.futures import ListenableFuture
from .async_call import AsyncCall
from .blocking import BlockingClientCall, ResponseIterator, checked, unary_response
from .call_options import AnyCredentials, CallOptions, checked_options
from .channels import (
    AnyChannel,
    Channel,
    ClientInterceptor,
    flat,
    intercepted,
    own_channel,
)
from .futures import CallFuture
from .rpc import Rpc
from .stub_calls import Plan, bare_link

if TYPE_CHECKING:
    from typing_extensions import Self


T = TypeVar("T")
Stub_co = TypeVar("Stub_co", covariant=True)


class AbstractStub:
    """Immutable, and safe to share between threads. Each `with` method copies it.

    A stub of your own may define `build(channel, callOptions)` to make the copy.
    """

    class StubFactory(Protocol[Stub_co]):
        """Makes stubs, for `newStub`."""

        def newStub(self, channel: Channel, callOptions: CallOptions, /) -> Stub_co: ...

    def __init__(
        self, channel: AnyChannel, callOptions: CallOptions = CallOptions.DEFAULT, /
    ) -> None:
        self._set_up(own_channel(channel), checked_options(callOptions))

    @staticmethod
    def newStub(
        factory: StubFactory[T] | Callable[[Channel, CallOptions], T],
        channel: AnyChannel,
        callOptions: CallOptions = CallOptions.DEFAULT,
        /,
    ) -> T:
        """Returns what `factory` makes of a channel and options."""
        stub: T = as_function(factory, "newStub")(own_channel(channel), callOptions)
        return stub

    if TYPE_CHECKING:
        # Loose, since a service may have a method of this name.
        def getChannel(self, *args: Any, **kwargs: Any) -> Any: ...

    else:

        def getChannel(self):
            """Returns the channel that the stub calls through."""
            return self._call_channel

    def getCallOptions(self) -> CallOptions:
        """Returns what the stub gives to each of its calls."""
        return self._call_options

    def withDeadline(self, deadline: Deadline | None, /) -> Self:
        """Returns a stub whose calls fail with DEADLINE_EXCEEDED at `deadline`."""
        return self._with_options(self._call_options.withDeadline(deadline))

    @overload
    def withDeadlineAfter(self, duration: float, unit: TimeUnit, /) -> Self: ...
    @overload
    def withDeadlineAfter(self, duration: timedelta, /) -> Self: ...
    def withDeadlineAfter(self, duration: Any, unit: Any = None, /) -> Self:
        """Returns a stub with a deadline that counts from now, not from each call."""
        return self._with_options(self._call_options.withDeadlineAfter(duration, unit))

    def withInterceptors(self, *interceptors: ClientInterceptor) -> Self:
        """Returns a stub behind `interceptors`, of which the last runs first."""
        return self.withChannel(intercepted(self._call_channel, flat(interceptors)))

    def withChannel(self, channel: AnyChannel, /) -> Self:
        """Returns a stub on another channel, without the present interceptors."""
        return self._copy_with(own_channel(channel), self._call_options)

    def withOption(self, key: CallOptions.Key[T], value: T, /) -> Self:
        """Returns a stub whose calls have this option, for interceptors to read."""
        return self._with_options(self._call_options.withOption(key, value))

    def withExecutor(self, executor: AnyExecutor | None, /) -> Self:
        """Returns a stub whose observers run on `executor`, and not the channel's."""
        return self._with_options(self._call_options.withExecutor(executor))

    def withWaitForReady(self) -> Self:
        """Returns a stub whose calls wait for a connection, and do not fail fast."""
        return self._with_options(self._call_options.withWaitForReady())

    def withCompression(self, name: str, /) -> Self:
        """Returns a stub that compresses with "gzip", or not with "identity"."""
        compression(name)
        return self._with_options(self._call_options.withCompression(name))

    def withCallCredentials(self, credentials: AnyCredentials | None, /) -> Self:
        """Returns a stub that sends Java's credentials, or grpcio's, which need TLS."""
        return self._with_options(self._call_options.withCallCredentials(credentials))

    def withMaxInboundMessageSize(self, size: int, /) -> Self:
        """Returns a stub whose responses may have this many bytes.

        On a plain `grpc.Channel`, the channel's own limit holds too.
        """
        return self._with_options(self._call_options.withMaxInboundMessageSize(size))

    def withMaxOutboundMessageSize(self, size: int, /) -> Self:
        """Returns a stub that cancels a call if a request has more bytes."""
        return self._with_options(self._call_options.withMaxOutboundMessageSize(size))

    def withOnReadyThreshold(self, size: int, /) -> Self:
        """Returns a stub whose calls are not ready while this many bytes are queued."""
        return self._with_options(self._call_options.withOnReadyThreshold(size))

    def _set_up(self, channel: Channel, options: CallOptions) -> None:
        self._call_channel = channel
        self._call_options = options
        self._bare_link = bare_link(channel, options)

    def _with_options(self, options: CallOptions) -> Self:
        return self._copy_with(self._call_channel, options)

    def _copy_with(self, channel: Channel, options: CallOptions) -> Self:
        if build := getattr(self, "build", None):
            built: Self = build(channel, options)
            return built
        stub = copy.copy(self)
        stub._set_up(channel, options)
        return stub


class AbstractBlockingStub(AbstractStub):
    """The base of stubs whose calls wait."""


class AbstractFutureStub(AbstractStub):
    """The base of stubs whose calls return a future."""


class AbstractAsyncStub(AbstractStub):
    """The base of stubs that answer to an observer."""


class _GeneratedStub(AbstractStub):
    """Its `build`, if it has one, is a method of its service."""

    def _copy_with(self, channel: Channel, options: CallOptions) -> Self:
        stub = object.__new__(type(self))
        stub._set_up(channel, options)
        return stub

    def _plan_call(self, method: AnyMethod) -> Plan:
        return Plan(self._call_channel, method, self._call_options, self._bare_link)


class ChannelGetter:
    """A base of every stub, unless its service has a method of this name."""

    _call_channel: Channel

    def getChannel(self) -> Channel:
        """Returns the channel that the stub calls through."""
        return self._call_channel


class BlockingStub(_GeneratedStub, AbstractBlockingStub):
    """A stub whose calls wait, and raise `StatusRuntimeException`."""

    def _call_unary(
        self, method: MethodDescriptor[Request, Response], request: Request
    ) -> Response:
        response: Response
        if link := self._bare_link:
            response = Rpc(link, method, self._call_options).run(request)
        else:
            response = unary_response(self._plan_call(method), request)
        return response

    def _call_streaming(
        self, method: MethodDescriptor[Request, Response], request: Request
    ) -> ResponseIterator[Response]:
        return ResponseIterator(self._plan_call(method), request)


class BlockingV2Stub(_GeneratedStub, AbstractBlockingStub):
    """A stub whose calls wait, and raise `StatusException`."""

    def _call_unary(
        self, method: MethodDescriptor[Request, Response], request: Request
    ) -> Response:
        try:
            response: Response = unary_response(self._plan_call(method), request)
        except StatusRuntimeException as error:
            raise checked(error) from error.__cause__
        return response

    def _call_streaming(
        self, method: MethodDescriptor[Request, Response], request: Any = None
    ) -> BlockingClientCall[Request, Response]:
        plan = self._plan_call(method)
        return BlockingClientCall(plan, ABSENT if method._streams_requests else request)


class FutureStub(_GeneratedStub, AbstractFutureStub):
    """A stub whose calls return a future."""

    def _call_unary(
        self, method: MethodDescriptor[Request, Response], request: Request
    ) -> ListenableFuture[Response]:
        return CallFuture(self._plan_call(method), request)


class AsyncStub(_GeneratedStub, AbstractAsyncStub):
    """A stub whose calls return at once, and answer to an observer."""

    def _call_async(
        self,
        method: MethodDescriptor[Request, Response],
        observer: StreamObserver[Response],
        request: Request | None = None,
    ) -> ClientCallStreamObserver[Request]:
        return AsyncCall(self._plan_call(method), observer, method.getType(), request)
