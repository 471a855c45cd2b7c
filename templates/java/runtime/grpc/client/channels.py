"""Channels, their shutdown, and the chain of interceptors in front of them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeAlias, runtime_checkable

from ...lang.arguments import wrong_type
from ...lang.exceptions import (
    ClassCastException,
    UnsupportedOperationException,
)
from ..common.descriptors import MethodDescriptor, Request, Response, checked_method
from ..common.grpcio import grpc
from ..threads.callbacks import Runnable, as_function
from ..threads.concurrency import TimeUnit, wait_limit
from . import connectivity
from .call_options import CallOptions, checked_options
from .client_call import ClientCall
from .connectivity import ConnectivityState
from .link import Link, authority_of
from .network_call import NetworkCall


class Channel(ABC):
    """What a stub calls through."""

    @abstractmethod
    def newCall(
        self, method: MethodDescriptor[Request, Response], callOptions: CallOptions, /
    ) -> ClientCall[Request, Response]:
        """Returns a call that has yet to start, in the current `Context`."""

    @abstractmethod
    def authority(self) -> str:
        """Returns the name of the server, usually as `host:port`."""


AnyChannel: TypeAlias = "Channel | grpc.Channel"


@runtime_checkable
class ClientInterceptor(Protocol):
    """Sees each call before it reaches the channel."""

    @abstractmethod
    def interceptCall(
        self,
        method: MethodDescriptor[Request, Response],
        callOptions: CallOptions,
        next: Channel,
        /,
    ) -> ClientCall[Request, Response]:
        """Returns `next.newCall(method, callOptions)`, or a wrapper of it."""


class ManagedChannel(Channel):
    """A channel that connects on first use, and that its owner shuts down."""

    @abstractmethod
    def shutdown(self) -> ManagedChannel:
        """Refuses new calls, and closes once the open ones have ended."""

    @abstractmethod
    def shutdownNow(self) -> ManagedChannel:
        """Refuses new calls, and ends the open ones with UNAVAILABLE."""

    @abstractmethod
    def isShutdown(self) -> bool:
        """Returns whether it refuses new calls."""

    @abstractmethod
    def isTerminated(self) -> bool:
        """Returns whether it has closed."""

    @abstractmethod
    def awaitTermination(self, timeout: float, unit: TimeUnit, /) -> bool:
        """Waits until it has closed, and returns whether it has."""

    def getState(self, requestConnection: bool, /) -> ConnectivityState:
        """Returns the state. With `requestConnection`, an idle channel connects."""
        raise UnsupportedOperationException("Not implemented")

    def notifyWhenStateChanged(
        self, source: ConnectivityState, callback: Runnable, /
    ) -> None:
        """Runs `callback` once, as soon as the state is not `source`."""
        raise UnsupportedOperationException("Not implemented")


class LinkedChannel(Channel):
    """The end of the interceptors."""

    def __init__(self, link: Link) -> None:
        self._link = link

    def newCall(
        self, method: MethodDescriptor[Request, Response], callOptions: CallOptions, /
    ) -> ClientCall[Request, Response]:
        options = checked_options(callOptions)
        return NetworkCall(self._link, checked_method(method), options, is_prompt=False)

    def authority(self) -> str:
        return self._link.authority


class BuiltChannel(ManagedChannel):
    """What a builder returns."""

    def __init__(self, link: Link, interceptors: Sequence[ClientInterceptor]) -> None:
        self._link = link
        self._next = intercepted(LinkedChannel(link), interceptors)

    def newCall(
        self, method: MethodDescriptor[Request, Response], callOptions: CallOptions, /
    ) -> ClientCall[Request, Response]:
        return self._next.newCall(method, callOptions)

    def authority(self) -> str:
        return self._link.authority

    def shutdown(self) -> ManagedChannel:
        self._link.shut_down(force=False)
        return self

    def shutdownNow(self) -> ManagedChannel:
        self._link.shut_down(force=True)
        return self

    def isShutdown(self) -> bool:
        return self._link.is_shut_down

    def isTerminated(self) -> bool:
        return self._link.closed.is_set()

    def awaitTermination(self, timeout: float, unit: TimeUnit, /) -> bool:
        return self._link.closed.wait(wait_limit(timeout, unit))

    def getState(self, requestConnection: bool, /) -> ConnectivityState:
        return connectivity.state_of(self._link, bool(requestConnection))

    def notifyWhenStateChanged(
        self, source: ConnectivityState, callback: Runnable, /
    ) -> None:
        if not isinstance(source, ConnectivityState):
            raise wrong_type(source, "a ConnectivityState")
        connectivity.watch(self._link, source, as_function(callback))


class _InterceptedChannel(Channel):
    def __init__(self, channel: Channel, interceptor: ClientInterceptor) -> None:
        if isinstance(interceptor, type):
            name = interceptor.__name__
            raise ClassCastException(
                f"expected an instance, got the class {name}: pass {name}()"
            )
        if not hasattr(interceptor, "interceptCall"):
            raise wrong_type(interceptor, "a ClientInterceptor")
        self._next = channel
        self._interceptor = interceptor

    def newCall(
        self, method: MethodDescriptor[Request, Response], callOptions: CallOptions, /
    ) -> ClientCall[Request, Response]:
        call = self._interceptor.interceptCall(method, callOptions, self._next)
        if not hasattr(call, "halfClose"):
            name = type(self._interceptor).__name__
            raise wrong_type(call, f"a ClientCall from {name}.interceptCall")
        return call

    def authority(self) -> str:
        return self._next.authority()


def intercepted(
    channel: AnyChannel, interceptors: Sequence[ClientInterceptor]
) -> Channel:
    """The last interceptor runs first."""
    outer = own_channel(channel)
    for each in interceptors:
        outer = _InterceptedChannel(outer, each)
    return outer


def flat(groups: Iterable[Any]) -> list[ClientInterceptor]:
    """The interceptors of arguments that may be lists of them."""
    return [
        each
        for group in groups
        for each in (group if isinstance(group, Iterable) else [group])
    ]


def own_channel(channel: AnyChannel) -> Channel:
    if isinstance(channel, Channel):
        return channel
    if not isinstance(channel, grpc.Channel):
        raise wrong_type(channel, "a ManagedChannel or a grpc.Channel")
    link = Link(channel)
    link.authority = authority_of(getattr(channel, "_target", ""))
    return LinkedChannel(link)
