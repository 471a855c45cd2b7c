"""Where a client connects to, and the connection."""

from __future__ import annotations

import asyncio
import contextlib
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlsplit

from .grpcio import grpc
from .std import Duration, milliseconds, seconds
from .tls import ClientTlsConfig, Error

_DEFAULT_PORTS = {"http": 80, "https": 443}
_OPTIONS = (
    # Each client has a limit of its own.
    ("grpc.max_receive_message_length", -1),
    # Else a new channel fails at once while another waits to retry that address.
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.enable_http_proxy", 0),
    # tonic reconnects on the next call. grpcio does on a timer, even with no calls,
    # so this is soon enough for a caller, and spares a server that is down.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 500),
    # The server may be back at another address.
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
)


@dataclass(frozen=True)
class Endpoint:
    """A URL and how to connect to it. Each setter returns a new endpoint."""

    _uri: str
    _target: str
    _tls: ClientTlsConfig | None = None
    _timeout: float | None = None
    _connect_timeout: float | None = None
    _options: tuple[tuple[str, str | int], ...] = _OPTIONS

    @classmethod
    def from_shared(cls, s: str) -> Endpoint:
        """`http://host:port`, `https://host:port` for TLS, or `unix:path`."""
        if s.startswith("unix:"):
            return cls(s, s)
        try:
            url = urlsplit(s)
            port = _DEFAULT_PORTS[url.scheme] if url.port is None else url.port
            if not url.hostname or url.scheme not in _DEFAULT_PORTS:
                raise ValueError(s)
        except (KeyError, ValueError):
            raise Error(f"invalid URI {s!r}: expected http(s)://host:port") from None
        host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname
        tls = ClientTlsConfig() if url.scheme == "https" else None
        return cls(s, f"dns:///{host}:{port}", tls)

    from_static = from_shared
    try_from = from_shared

    @classmethod
    def new(cls, dst: str | Endpoint) -> Endpoint:
        """The endpoint of a URL, or the one given."""
        return dst if isinstance(dst, Endpoint) else cls.from_shared(dst)

    def uri(self) -> str:
        """The URL."""
        return self._uri

    def clone(self) -> Endpoint:
        """Itself, as it never changes."""
        return self

    def tls_config(self, tls_config: ClientTlsConfig) -> Endpoint:
        """How to check the server of an `https://` URL."""
        if self._tls is None:
            raise Error(f"{self._uri} would not use TLS: only an https:// URL does")
        return replace(self, _tls=tls_config)

    def timeout(self, dur: Duration) -> Endpoint:
        """How long each call waits for its response, or for its stream to start."""
        return replace(self, _timeout=seconds(dur))

    def connect_timeout(self, dur: Duration) -> Endpoint:
        """How long `connect` waits."""
        return replace(self, _connect_timeout=seconds(dur))

    def user_agent(self, user_agent: str) -> Endpoint:
        """What goes in front of grpcio's own user agent."""
        return self._with("grpc.primary_user_agent", user_agent)

    def http2_keep_alive_interval(self, interval: Duration) -> Endpoint:
        """How often to ping the server."""
        pinging = self._with("grpc.http2.max_pings_without_data", 0)
        return pinging._with("grpc.keepalive_time_ms", milliseconds(interval))

    def keep_alive_timeout(self, duration: Duration) -> Endpoint:
        """How long to wait for the answer to a ping."""
        length = milliseconds(duration)
        waiting = self._with("grpc.http2.ping_timeout_ms", length)
        return waiting._with("grpc.keepalive_timeout_ms", length)

    def keep_alive_while_idle(self, enabled: bool) -> Endpoint:
        """Whether to ping while no call is open."""
        return self._with("grpc.keepalive_permit_without_calls", int(enabled))

    def _with(self, option: str, value: str | int) -> Endpoint:
        options = {**dict(self._options), option: value}
        return replace(self, _options=tuple(options.items()))

    def connect_lazy(self) -> Channel:
        """A channel that connects on its first call."""
        if self._tls is None:
            inner = grpc.aio.insecure_channel(self._target, self._options)
        else:
            options = self._options
            if name := self._tls._domain_name:
                options += (("grpc.ssl_target_name_override", name),)
            credentials = self._tls._credentials()
            inner = grpc.aio.secure_channel(self._target, credentials, options)
        return Channel(inner, self._timeout)

    async def connect(self) -> Channel:
        """A connected channel; raises `Error` if the first attempt fails."""
        channel = self.connect_lazy()
        attempt = asyncio.ensure_future(_failure(channel._inner))
        cause: str | None = "timed out"
        try:
            await asyncio.wait([attempt], timeout=self._connect_timeout)
            if attempt.done():
                cause = attempt.result()
        finally:
            if cause:
                # grpcio cannot cancel a wait for the state, but closing ends it.
                await channel._inner.close(None)
                await asyncio.wait([attempt], timeout=1)
                attempt.cancel()
        if cause:
            raise Error(f"transport error: cannot connect to {self._uri}: {cause}")
        return channel


class Channel:
    """A connection that clients share. It closes when the last of them is dropped."""

    def __init__(self, inner: grpc.aio.Channel, timeout: float | None) -> None:
        self._inner = inner
        self._timeout = timeout

    @staticmethod
    def from_shared(s: str) -> Endpoint:
        """The endpoint of a URL."""
        return Endpoint.from_shared(s)

    from_static = from_shared
    builder = from_shared

    def clone(self) -> Channel:
        """Itself, as a clone shares the connection."""
        return self

    def __del__(self) -> None:
        # grpcio keeps a dropped channel open. Without a grace, closing never waits.
        with contextlib.suppress(StopIteration):
            self._inner.close(None).send(None)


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
