"""Where a client connects to, and the connection."""

from __future__ import annotations

import asyncio
import contextlib
import re
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from ..._shared.transport import options
from ..._shared.transport.addresses import authority, unix_path, unix_target
from .grpcio import grpc
from .limits import ChannelLimits, checked_count
from .settings import checked_size
from .std import Duration, milliseconds, seconds
from .tls import ClientTlsConfig, ConnectError, Error, checked_type
from .tuning import Tuning
from .uri import Uri

if TYPE_CHECKING:
    from .balance import Balancer, Sender

_DEFAULT_PORTS = {"http": 80, "https": 443}
_AUTHORITY = "grpc.default_authority"
_TLS_NAME = "grpc.ssl_target_name_override"
_ORIGIN = re.compile(r"https?://([\w.:\[\]~%-]+)(/[!-\"$->@-~]*)?", re.ASCII)
_HEADER_VALUE = re.compile(r"[^\x00-\x08\x0a-\x1f\x7f]*")


@dataclass(eq=False)
class Endpoint(Tuning):
    """A URL and how to connect to it. Each setter changes it, and returns it."""

    _FIXED_WINDOW = 2 * 1024 * 1024
    _SHORTEST_SILENCE_MS = 300_000

    _uri: str
    _target: str
    _credentials: grpc.ChannelCredentials | None = None
    """Without them, an `https://` URL has the enabled roots."""
    _domain_name: str | None = None
    _timeout: float | None = None
    _connect_timeout: float | None = None
    _concurrency: int | None = None
    _rate: tuple[int, float] | None = None
    _options: options.Options = field(
        default_factory=options.TONIC_CHANNEL.copy, kw_only=True
    )

    @classmethod
    def from_shared(cls, s: str) -> Endpoint:
        """`http://host:port`, `https://host:port` for TLS, or `unix:path`."""
        if path := unix_path(s):
            # Else older releases send the path, which tonic refuses as a host.
            return cls(s, unix_target(path)).origin("http://localhost")
        try:
            url = urlsplit(s)
            port = _DEFAULT_PORTS[url.scheme] if url.port is None else url.port
            if not url.hostname or url.scheme not in _DEFAULT_PORTS:
                raise ValueError(s)
        except (KeyError, ValueError):
            expected = "http(s)://host:port or unix:path"
            raise Error(f"invalid URI {s!r}: expected {expected}") from None
        return cls(s, f"dns:///{authority(url.hostname, port)}")

    from_static = from_shared
    try_from = from_shared

    @classmethod
    def new(cls, dst: str | Endpoint) -> Endpoint:
        """The endpoint of a URL, or the one given."""
        return dst if isinstance(dst, Endpoint) else cls.from_shared(dst)

    def uri(self) -> Uri:
        """The URL."""
        return Uri(self._uri)

    def origin(self, origin: str) -> Endpoint:
        """Name this URL's host to the server, as a proxy may need, and not its own."""
        return self._with({_AUTHORITY: split_origin(origin)[0]})

    def tls_config(self, tls_config: ClientTlsConfig) -> Endpoint:
        """How to check the server of an `https://` URL."""
        if not self._is_https():
            raise Error(f"{self._uri} would not use TLS: only an https:// URL does")
        self._credentials = checked_type(tls_config, ClientTlsConfig)._credentials()
        self._domain_name = tls_config._domain_name
        return self

    def timeout(self, dur: Duration) -> Endpoint:
        """How long each call waits for its response, or for its stream to start."""
        self._timeout = seconds(dur)
        return self

    def connect_timeout(self, dur: Duration) -> Endpoint:
        """How long each attempt to connect may take."""
        self._connect_timeout = seconds(dur)
        return self._with(options.connect_timeout(milliseconds(dur)))

    def concurrency_limit(self, limit: int) -> Endpoint:
        """How many calls may wait for their response, or for its stream to start."""
        self._concurrency = checked_count(limit)
        return self

    def rate_limit(self, limit: int, duration: Duration) -> Endpoint:
        """How many calls may start in each period. Further ones wait for the next."""
        if not (period := seconds(duration)):
            raise ValueError("the period of a rate cannot be 0")
        self._rate = checked_count(limit), period
        return self

    def http2_header_table_size(self, size: int) -> Endpoint:
        """How many bytes of headers the server may have it remember."""
        return self._with({"grpc.http2.hpack_table_size.decoder": checked_size(size)})

    def user_agent(self, user_agent: str) -> Endpoint:
        """What goes in front of grpcio's own user agent."""
        if not _HEADER_VALUE.fullmatch(user_agent):
            raise Error(f"user agent {user_agent!r} is not a valid header value")
        return self._with({"grpc.primary_user_agent": str(user_agent)})

    def http2_keep_alive_interval(self, interval: Duration) -> Endpoint:
        """How often to ping the server."""
        pinging = options.with_keep_alive(self._options, milliseconds(interval))
        return self._with(pinging)

    def keep_alive_timeout(self, duration: Duration) -> Endpoint:
        """How long to wait for the answer to a ping. The default is 20 seconds."""
        return self._with(options.ping_timeout(milliseconds(duration)))

    def keep_alive_while_idle(self, enabled: bool) -> Endpoint:
        """Whether to ping while no call is open."""
        return self._with({"grpc.keepalive_permit_without_calls": int(enabled)})

    def _is_https(self) -> bool:
        return urlsplit(self._uri).scheme == "https"

    def _open(self, receive_limit: int) -> grpc.aio.Channel:
        arguments = self._tuned_options() | {options.RECEIVE_LIMIT: receive_limit}
        if self._credentials is None:
            return grpc.aio.insecure_channel(self._target, tuple(arguments.items()))
        if self._domain_name is not None:
            arguments[_TLS_NAME] = self._domain_name
        elif _AUTHORITY in arguments:
            # Else the certificate would be checked against the origin's host.
            arguments[_TLS_NAME] = str(urlsplit(self._uri).hostname)
        return grpc.aio.secure_channel(
            self._target, self._credentials, tuple(arguments.items())
        )

    def connect_lazy(self) -> Channel:
        """A channel that connects on its first call."""
        endpoint = self.clone()  # Later changes are not for this channel.
        if self._is_https() and self._credentials is None:
            endpoint.tls_config(ClientTlsConfig.new().with_enabled_roots())
        return Channel(endpoint)

    async def connect(self) -> Channel:
        """A connected channel; raises `Error` if the first attempt fails."""
        channel = self.connect_lazy()
        inner = channel._receiving(options.MESSAGE_BYTES)
        attempt = asyncio.ensure_future(_failure(inner))
        cause: str | None = "timed out"
        try:
            await asyncio.wait([attempt], timeout=self._connect_timeout)
            if attempt.done():
                cause = attempt.result()
        finally:
            if cause:
                # grpcio cannot cancel a wait for the state, but closing ends it.
                await inner.close(None)
                await asyncio.wait([attempt], timeout=1)
                attempt.cancel()
        if cause:
            problem = f"transport error: cannot connect to {self._uri}: {cause}"
            raise ConnectError(problem)
        return channel


class Channel:
    """A connection that clients share. It closes when the last of them is dropped."""

    def __init__(self, source: Endpoint | Balancer) -> None:
        self._source = source
        self._by_ceiling: dict[int, grpc.aio.Channel] = {}
        self._timeout: float | None = None
        self._limits: ChannelLimits | None = None
        if isinstance(source, Endpoint):
            self._timeout = source._timeout
            if source._concurrency or source._rate:
                self._limits = ChannelLimits(source._concurrency, source._rate)
        self._takes_turns = bool(self._limits) or not isinstance(source, Endpoint)
        """Whether each call must go through `_turn`."""

    @staticmethod
    def from_shared(s: str) -> Endpoint:
        """The endpoint of a URL."""
        return Endpoint.from_shared(s)

    from_static = from_shared
    builder = from_shared

    @staticmethod
    def balance_list(list: Iterable[Endpoint]) -> Channel:
        """A channel that sends each call to the next endpoint that is connected."""
        from .balance import balance_list

        return balance_list(list)

    @staticmethod
    def balance_channel(capacity: int) -> tuple[Channel, Sender[Any]]:
        """A balanced channel with no endpoint yet, and what changes its endpoints.

        Each change is made at once, so any `capacity` is enough.
        """
        from .balance import Balancer, Sender

        balancer = Balancer()
        return Channel(balancer), Sender(balancer)

    def clone(self) -> Channel:
        """Itself, as a clone shares the connection."""
        return self

    @contextlib.asynccontextmanager
    async def _turn(self, receive_limit: int) -> AsyncIterator[Channel]:
        """The channel of one endpoint, once a call may start on it."""
        if not isinstance(self._source, Endpoint):
            async with self._source.turn(receive_limit) as member:
                yield member
        else:
            async with (
                self._limits.turn() if self._limits else contextlib.nullcontext()
            ):
                yield self

    def _is_busy(self) -> bool:
        return self._limits is not None and self._limits.is_reached()

    def _receiving(self, limit: int) -> grpc.aio.Channel:
        """grpcio's channel for a client that takes messages of up to `limit` bytes."""
        ceiling = options.receive_ceiling(limit)
        if ceiling not in self._by_ceiling:
            assert isinstance(self._source, Endpoint)
            self._by_ceiling[ceiling] = self._source._open(ceiling)
        return self._by_ceiling[ceiling]

    def __del__(self) -> None:
        # grpcio keeps a dropped channel open. Without a grace, closing never waits.
        for inner in self._by_ceiling.values():
            # Older releases raise `RuntimeError` once the event loop has ended.
            with contextlib.suppress(StopIteration, RuntimeError):
                inner.close(None).send(None)


def split_origin(origin: str) -> tuple[str, str]:
    """The `host:port` and the path of a URL; raises `Error`."""
    parts = _ORIGIN.fullmatch(checked_type(origin, str))
    if not parts:
        raise Error(f"invalid origin {origin!r}: expected http(s)://host:port/path")
    return parts[1], "" if parts[2] in (None, "/") else parts[2]


async def _failure(channel: Any) -> str | None:
    """Connect, and return why that failed."""
    states = grpc.ChannelConnectivity
    try:
        while (state := channel.get_state(try_to_connect=True)) is not states.READY:
            if state is states.SHUTDOWN:
                return "closed"
            if state is states.TRANSIENT_FAILURE:
                # Only a call tells the cause. In this state it fails unsent.
                await channel.unary_unary("/")(b"", timeout=1)
            await channel.wait_for_state_change(state)
    except grpc.aio.AioRpcError as error:
        return error.details() or "failed"
    except grpc.aio.UsageError:
        return "closed"
    return None
