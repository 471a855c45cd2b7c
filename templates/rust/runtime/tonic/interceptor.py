"""Puts an interceptor in front of a service or a channel."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, Generic, Protocol, TypeAlias, TypeVar

from .channel import Channel
from .envelopes import Request
from .grpcio import grpc


class _HasCall(Protocol):
    def call(self, request: Request[None], /) -> Request[None]: ...


Interceptor: TypeAlias = Callable[[Request[None]], Request[None]] | _HasCall
"""Sees each request without its message. It returns the request or raises `Status`."""

T = TypeVar("T")
F = TypeVar("F", bound=Interceptor)
S_co = TypeVar("S_co", covariant=True)
F_co = TypeVar("F_co", covariant=True)


class NamedService:
    """A class that knows the name of its service, as each generated server does."""

    NAME: ClassVar[str]
    """The service's full name in the schema."""


class InterceptedService(NamedService, Generic[S_co, F_co]):
    """A service for `add_service`, or a channel for a client, behind an interceptor.

    Each generated server is one, as it holds its own interceptors.
    """

    @staticmethod
    def new(service: T, interceptor: F) -> InterceptedService[T, F]:
        """A copy whose requests pass through `interceptor`, and then any it had."""
        if isinstance(service, InterceptedService):
            return service._behind(interceptor)
        if isinstance(service, Channel | grpc.aio.Channel):
            return InterceptedChannel(service, interceptor)
        raise TypeError(
            "expected <Service>Server.new(...) or a Channel, "
            f"got {type(service).__name__}"
        )

    def clone(self) -> InterceptedService[S_co, F_co]:
        """Itself, as a clone shares the channel and the interceptor."""
        return self

    def _behind(self, interceptor: Interceptor) -> InterceptedService[Any, Any]:
        raise NotImplementedError


class InterceptedChannel(InterceptedService[Any, Any]):
    """A channel, and the interceptor for each client that is made on it."""

    def __init__(
        self, channel: Channel | grpc.aio.Channel, interceptor: Interceptor
    ) -> None:
        self._channel = channel
        self._interceptor = interceptor

    def _behind(self, interceptor: Interceptor) -> InterceptedChannel:
        both = chained(interceptor, self._interceptor)
        return InterceptedChannel(self._channel, both)


def chained(first: Interceptor, second: Interceptor | None) -> Interceptor:
    """An interceptor that runs one, and then the other if there is one."""
    if second is None:
        return first
    return lambda request: intercepted(second, intercepted(first, request))


def intercepted(
    interceptor: Interceptor, request: Request[T], extension: object = None
) -> Request[T]:
    """The request as an interceptor leaves it. The one given is not changed.

    The interceptor finds `extension` among the request's own.
    """
    bare: Request[None] = request._holding(None)
    bare._metadata = request.metadata().clone()
    if request._extensions is not None:
        bare._extensions = request._extensions.clone()
    if extension is not None:
        bare.extensions().insert(extension)
    result = interceptor(bare) if callable(interceptor) else interceptor.call(bare)
    if not isinstance(result, Request):
        raise TypeError(f"an interceptor returned {type(result).__name__}, not Request")
    changed: Request[T] = result._holding(request._message)
    changed._metadata, changed._context = result.metadata(), request._context
    return changed
