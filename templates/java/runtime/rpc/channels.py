"""Channels, their shutdown, and the interceptors that send and capture metadata."""

from __future__ import annotations

import threading
from dataclasses import dataclass
from typing import Any, TypeAlias

from ..arguments import wrong_type
from ..concurrency import AtomicReference, TimeUnit, wait_limit
from ..exceptions import IllegalArgumentException, UnsupportedOperationException
from .descriptors import AnyMethod
from .grpcio import grpc
from .metadata import Metadata
from .threads import POOL

_COMPRESSIONS = {"gzip": "Gzip", "identity": "NoCompression"}


@dataclass(frozen=True)
class ClientInterceptor:
    """Comes from `MetadataUtils`. For other work, use `grpc.intercept_channel`."""

    _sent: Metadata | None = None
    _captures: tuple[AtomicReference[Metadata], AtomicReference[Metadata]] | None = None

    def __init_subclass__(cls) -> None:
        raise UnsupportedOperationException(
            "ClientInterceptor cannot be implemented: use those of MetadataUtils, or "
            "give the stub a channel from grpc.intercept_channel"
        )


class MetadataUtils:
    """Makes interceptors for `withInterceptors`."""

    @staticmethod
    def newAttachHeadersInterceptor(headers: Metadata, /) -> ClientInterceptor:
        """Returns an interceptor that sends `headers` with each call."""
        if not isinstance(headers, Metadata):
            raise wrong_type(headers, "Metadata")
        return ClientInterceptor(headers)

    @staticmethod
    def newCaptureMetadataInterceptor(
        headers: AtomicReference[Metadata], trailers: AtomicReference[Metadata], /
    ) -> ClientInterceptor:
        """Returns an interceptor that stores the server's metadata as a call ends."""
        return ClientInterceptor(None, (headers, trailers))


class Link:
    """A grpcio channel and its open calls, which a graceful shutdown waits for."""

    def __init__(self, channel: grpc.Channel) -> None:
        self._channel = channel
        self._callables: dict[AnyMethod, Any] = {}
        self._open_calls = 0
        self._lock = threading.RLock()
        self.is_shut_down = False
        self.is_forced = False
        self.closed = threading.Event()

    def callable(self, method: AnyMethod) -> Any:
        if method not in self._callables:
            self._callables[method] = getattr(self._channel, method._type.value)(
                f"/{method._full_name}",
                request_serializer=method._request_class.toByteArray,
                response_deserializer=method._response_class.parseFrom,
            )
        return self._callables[method]

    def enter(self) -> bool:
        """Whether a call may start. If so, it must `leave`."""
        with self._lock:
            if self.is_shut_down:
                return False
            self._open_calls += 1
            return True

    def leave(self) -> None:
        with self._lock:
            self._open_calls -= 1
            if self.is_shut_down and not self._open_calls:
                POOL.submit(self._close)

    def shut_down(self, *, force: bool) -> None:
        with self._lock:
            self.is_shut_down = True
            self.is_forced |= force
            if force or not self._open_calls:
                POOL.submit(self._close)

    def _close(self) -> None:
        self._channel.close()
        self.closed.set()


class Channel:
    """What a stub calls through."""

    def __init__(self, link: Link, *interceptors: ClientInterceptor) -> None:
        for each in interceptors:
            if not isinstance(each, ClientInterceptor):
                raise wrong_type(each, "an interceptor from MetadataUtils")
        self._link = link
        self._interceptors = interceptors


AnyChannel: TypeAlias = "Channel | grpc.Channel"


class ManagedChannel(Channel):
    """A channel that connects on first use, and that its owner shuts down."""

    def shutdown(self) -> ManagedChannel:
        """Refuses new calls, and closes once the open ones have ended."""
        self._link.shut_down(force=False)
        return self

    def shutdownNow(self) -> ManagedChannel:
        """Refuses new calls, and ends the open ones with UNAVAILABLE."""
        self._link.shut_down(force=True)
        return self

    def isShutdown(self) -> bool:
        """Returns whether it refuses new calls."""
        return self._link.is_shut_down

    def isTerminated(self) -> bool:
        """Returns whether it has closed."""
        return self._link.closed.is_set()

    def awaitTermination(self, timeout: float, unit: TimeUnit, /) -> bool:
        """Waits until it has closed, and returns whether it has."""
        return self._link.closed.wait(wait_limit(timeout, unit))


class ClientInterceptors:
    """Adds interceptors to a channel."""

    @staticmethod
    def intercept(channel: AnyChannel, /, *interceptors: ClientInterceptor) -> Channel:
        """Returns a channel whose calls pass through `interceptors`."""
        own = own_channel(channel)
        return Channel(own._link, *interceptors[::-1], *own._interceptors)


def own_channel(channel: AnyChannel) -> Channel:
    if isinstance(channel, Channel):
        return channel
    if not isinstance(channel, grpc.Channel):
        raise wrong_type(channel, "a ManagedChannel or a grpc.Channel")
    return Channel(Link(channel))


def compression(name: str) -> Any:
    if name not in _COMPRESSIONS:
        raise IllegalArgumentException(f"Unable to find compressor by name {name}")
    return grpc.Compression[_COMPRESSIONS[name]]
