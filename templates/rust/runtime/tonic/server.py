"""Listens on an address, and serves the services that were added."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Awaitable
from dataclasses import dataclass, replace
from typing import Any

from .grpcio import grpc
from .service import Service
from .std import Duration, SocketAddr, milliseconds, seconds
from .tls import Error, ServerTlsConfig

_ADDRESS = re.compile(r"(\[[^\]]+\]|[^:/\s]+):([0-9]{1,5})")
_FOREVER = 1e9
_GRACE = 5
"""Bounded, since the code that leaves `async with` may itself hold an idle stream."""
_MOMENT = 0.05
"""Lets idle clients hang up, which else log the end as an error."""
_OPTIONS = (
    # Else a second server on the port would silently get half of the calls.
    ("grpc.so_reuseport", 0),
    # tonic answers any number of pings, where grpcio hangs up.
    ("grpc.http2.max_ping_strikes", 0),
)


@dataclass(frozen=True)
class Server:
    """A builder: each method returns a new one. It is also tonic's `Router`."""

    _services: tuple[Service[Any], ...] = ()
    _credentials: grpc.ServerCredentials | None = None
    _timeout: float | None = None
    _options: tuple[tuple[str, int], ...] = _OPTIONS

    @classmethod
    def builder(cls) -> Server:
        """A server without services or TLS."""
        return cls()

    def tls_config(self, tls_config: ServerTlsConfig) -> Server:
        """Accept only TLS."""
        return replace(self, _credentials=tls_config._credentials())

    def timeout(self, timeout: Duration) -> Server:
        """Answer `Cancelled` when a handler takes longer than this to return."""
        return replace(self, _timeout=seconds(timeout))

    def max_concurrent_streams(self, max: int) -> Server:
        """How many calls one connection may have open."""
        return self._with("grpc.max_concurrent_streams", max)

    def http2_keepalive_interval(self, interval: Duration | None) -> Server:
        """How often to ping each client, to find those that vanished."""
        length = milliseconds(_FOREVER if interval is None else interval)
        return self._with("grpc.keepalive_time_ms", length)

    def http2_keepalive_timeout(self, timeout: Duration | None) -> Server:
        """How long to wait for the answer to a ping."""
        if timeout is None:
            return self
        length = milliseconds(timeout)
        waiting = self._with("grpc.http2.ping_timeout_ms", length)
        return waiting._with("grpc.keepalive_timeout_ms", length)

    def _with(self, option: str, value: int) -> Server:
        options = {**dict(self._options), option: value}
        return replace(self, _options=tuple(options.items()))

    def add_service(self, svc: Service[Any]) -> Server:
        """Add a service, such as `GreeterServer.new(MyGreeter())`."""
        if not isinstance(svc, Service):
            raise TypeError(
                f"expected <Service>Server.new(...), got {type(svc).__name__}"
            )
        if any(each.NAME == svc.NAME for each in self._services):
            raise ValueError(f"{svc.NAME} was already added")
        return replace(self, _services=(*self._services, svc))

    def add_optional_service(self, svc: Service[Any] | None) -> Server:
        """Add a service, unless it is `None`."""
        return self if svc is None else self.add_service(svc)

    async def serve(self, addr: str) -> None:
        """Serve on `host:port` until this task is cancelled; raises `Error`."""
        await self.serve_with_shutdown(addr, asyncio.get_running_loop().create_future())

    async def serve_with_shutdown(self, addr: str, signal: Awaitable[object]) -> None:
        """Serve until `signal` is done, and then until the open calls have ended."""
        waiting = asyncio.ensure_future(signal)
        try:
            async with await self.start(addr) as running:
                await waiting
                await running.shutdown()
        finally:
            if waiting is not signal:
                waiting.cancel()

    async def start(self, addr: str) -> RunningServer:
        """Serve in the background. Port 0 takes a free one, which the result tells."""
        address = _ADDRESS.fullmatch(addr)
        if not address or int(address[2]) > 65535:
            raise Error(f"invalid socket address {addr!r}: expected host:port")
        services = [each.clone() for each in self._services]
        for each in services:
            each._timeout = self._timeout
        # grpcio refuses what no service would take, without holding it in memory.
        limit = max((each._decoding_limit for each in services), default=0)
        options = (*self._options, ("grpc.max_receive_message_length", limit))
        server = grpc.aio.server(handlers=services, options=options)
        try:
            if self._credentials is None:
                port = server.add_insecure_port(str(addr))
            else:
                port = server.add_secure_port(str(addr), self._credentials)
        except RuntimeError as error:
            cause = "the address is in use or not this machine's"
            if self._credentials is not None:
                cause += ", or the TLS identity is invalid"
            raise Error(f"transport error: cannot listen on {addr}: {cause}") from error
        running = RunningServer(server, SocketAddr(f"{address[1]}:{port}"))
        starting = asyncio.ensure_future(server.start())
        try:
            await asyncio.shield(starting)
        except asyncio.CancelledError:
            # Only a server that has started gives its port back.
            await starting
            await running.abort()
            raise
        return running


class RunningServer:
    """A server that listens.

    Leaving `async with` gives open calls 5 seconds to end. An exception aborts them.
    """

    def __init__(self, server: grpc.aio.Server, address: SocketAddr) -> None:
        self._server = server
        self._address = address

    def local_addr(self) -> SocketAddr:
        """Where it listens, with the real port."""
        return self._address

    async def shutdown(self) -> None:
        """Refuse new calls, and wait for the open ones to end."""
        await self._server.stop(_FOREVER)

    async def abort(self) -> None:
        """Refuse new calls, and cancel the open ones."""
        await self._server.stop(_MOMENT)

    async def __aenter__(self) -> RunningServer:
        return self

    async def __aexit__(self, raised: type[BaseException] | None, *_: object) -> None:
        try:
            if raised is None:
                await self._server.stop(_GRACE)
        finally:
            await self.abort()
