"""Channels, their shutdown, and the interceptors that send and capture metadata."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from ..arguments import wrong_type
from ..concurrency import AtomicReference, TimeUnit, wait_limit
from ..exceptions import IllegalArgumentException, UnsupportedOperationException
from .descriptors import AnyMethod
from .grpcio import grpc
from .metadata import Metadata
from .status import Code, Status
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

    def __init__(
        self,
        channel: grpc.Channel,
        inbound_limit: int = 0,
        open_unlimited: Callable[[], grpc.Channel] | None = None,
    ) -> None:
        self._channel = channel
        self._inbound_limit = inbound_limit
        self._open_unlimited = open_unlimited
        self._unlimited: grpc.Channel | None = None
        """For stubs that allow larger responses, as grpcio's limit is the channel's."""
        self._callables: dict[AnyMethod, Any] = {}
        self._open_calls = 0
        self._lock = threading.RLock()
        self.is_shut_down = False
        self.is_forced = False
        self.closed = threading.Event()

    def callable(self, method: AnyMethod, limit: int | None) -> Any:
        """With a `limit`, a `Status` takes the place of a response that is larger."""
        if limit is not None:
            return _callable(self._allowing(limit), method, _parser(method, limit))
        if method not in self._callables:
            parse = method._response_class.parseFrom
            self._callables[method] = _callable(self._channel, method, parse)
        return self._callables[method]

    def _allowing(self, limit: int) -> grpc.Channel:
        with self._lock:
            if limit <= self._inbound_limit or not self._open_unlimited:
                return self._channel
            self._unlimited = self._unlimited or self._open_unlimited()
            return self._unlimited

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
        with self._lock:
            self._open_unlimited = None
        if self._unlimited:
            self._unlimited.close()
        self._channel.close()
        self.closed.set()


def _callable(channel: Any, method: AnyMethod, parse: Callable[[bytes], Any]) -> Any:
    return getattr(channel, method._type.value)(
        f"/{method._full_name}",
        request_serializer=method._request_class.toByteArray,
        response_deserializer=parse,
    )


def _parser(method: AnyMethod, limit: int) -> Callable[[bytes], Any]:
    def parse(data: bytes) -> Any:
        if len(data) <= limit:
            return method._response_class.parseFrom(data)
        # If this raised, grpcio would report INTERNAL and leave the call open.
        text = f"gRPC message exceeds maximum size {limit}: {len(data)}"
        return Status(Code.RESOURCE_EXHAUSTED, text)

    return parse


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
