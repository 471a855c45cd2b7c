"""Channels, their shutdown, and the interceptors that send and capture metadata."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeAlias

from ..lang.arguments import wrong_type
from ..lang.exceptions import IllegalArgumentException, UnsupportedOperationException
from .concurrency import AtomicReference, TimeUnit, wait_limit
from .grpcio import grpc
from .link import Link
from .metadata import Metadata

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


class Channel:
    """What a stub calls through."""

    def __init__(self, link: Link, *interceptors: ClientInterceptor) -> None:
        for each in interceptors:
            if not isinstance(each, ClientInterceptor):
                raise wrong_type(each, "an interceptor from MetadataUtils")
        self._link = link
        self._interceptors = interceptors
        self._captures = [each._captures for each in interceptors if each._captures]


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
