"""Listens on an address, and serves the services that were added."""

from __future__ import annotations

import asyncio
import errno
import os
import re
import socket
from collections.abc import Awaitable
from dataclasses import dataclass, field, replace
from typing import Any

from ..._shared.transport import options
from ..._shared.transport.addresses import one_address
from .backlog import Backlog
from .grpcio import grpc
from .service import Service
from .settings import checked_size
from .std import Duration, SocketAddr, milliseconds, seconds
from .tls import Error, ServerTlsConfig, checked_type

_ADDRESS = re.compile(r"(\[[^\]]+\]|[^:/\s]+):([0-9]{1,5})")
_FOREVER = 1e9
_GRACE = 5
"""Bounded, since the code that leaves `async with` may itself hold an idle stream."""
_MOMENT = 0.05
"""Lets idle clients hang up, which else log the end as an error."""


@dataclass(eq=False)
class Server:
    """A builder, and also tonic's `Router`. Each setter changes it, and returns it.

    As in tonic, a builder's `add_service` returns a new router, so that one builder
    can start servers with different services. A router's adds to that router.
    """

    _services: tuple[Service[Any], ...] = ()
    _credentials: grpc.ServerCredentials | None = None
    _timeout: float | None = None
    _options: options.Options = field(default_factory=options.TONIC_SERVER.copy)
    _is_router: bool = False

    @classmethod
    def builder(cls) -> Server:
        """A server without services or TLS."""
        return cls()

    def clone(self) -> Server:
        """A copy."""
        return replace(self, _options=self._options.copy())

    def tls_config(self, tls_config: ServerTlsConfig) -> Server:
        """Accept only TLS."""
        self._credentials = checked_type(tls_config, ServerTlsConfig)._credentials()
        return self

    def timeout(self, timeout: Duration) -> Server:
        """Answer `Cancelled` when a handler takes longer than this to return."""
        self._timeout = seconds(timeout)
        return self

    def max_concurrent_streams(self, max: int | None) -> Server:
        """How many calls one connection may have open. Further ones wait.

        With 0 every call waits, as in tonic.
        """
        limit = options.NEVER if max is None else checked_size(max)
        return self._with({"grpc.max_concurrent_streams": limit})

    def http2_keepalive_interval(self, interval: Duration | None) -> Server:
        """How often to ping each client, to find those that vanished."""
        length = options.NEVER if interval is None else milliseconds(interval)
        return self._with(options.with_keep_alive(self._options, length))

    def http2_keepalive_timeout(self, timeout: Duration | None) -> Server:
        """How long to wait for the answer to a ping. `None` changes nothing."""
        if timeout is None:
            return self
        return self._with(options.ping_timeout(milliseconds(timeout)))

    def _with(self, changes: options.Options) -> Server:
        self._options |= changes
        return self

    def _router(self) -> Server:
        router = self if self._is_router else self.clone()
        router._is_router = True
        return router

    def add_service(self, svc: Service[Any]) -> Server:
        """The router, with a service such as `GreeterServer.new(MyGreeter())`."""
        if not isinstance(svc, Service):
            raise TypeError(
                f"expected <Service>Server.new(...), got {type(svc).__name__}"
            )
        if any(each.NAME == svc.NAME for each in self._services):
            raise ValueError(f"{svc.NAME} was already added")
        router = self._router()
        router._services += (svc,)
        return router

    def add_optional_service(self, svc: Service[Any] | None) -> Server:
        """The router, with a service unless it is `None`."""
        return self._router() if svc is None else self.add_service(svc)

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
        if not self._is_router:
            raise Error("a builder has no services: serve what add_service returns")
        address = _ADDRESS.fullmatch(addr)
        if not address or int(address[2]) > 65535:
            raise Error(f"invalid socket address {addr!r}: expected host:port")
        local = _free_address(address[1], int(address[2]))
        services = [each._hosted(self._timeout) for each in self._services]
        backlog = Backlog()
        server = grpc.aio.server(
            handlers=[backlog, *services], options=self._arguments()
        )
        try:
            if self._credentials is None:
                port = server.add_insecure_port(local)
            else:
                port = server.add_secure_port(local, self._credentials)
        except RuntimeError as error:
            cause = "the address is in use or not this machine's"
            if self._credentials is not None:
                cause += ", or the TLS key does not fit its certificate"
            raise Error(f"transport error: cannot listen on {addr}: {cause}") from error
        running = RunningServer(server, SocketAddr(f"{address[1]}:{port}"), backlog)
        starting = asyncio.ensure_future(server.start())
        try:
            await asyncio.shield(starting)
        except asyncio.CancelledError:
            # Only a server that has started gives its port back.
            await starting
            await running.abort()
            raise
        return running

    def _arguments(self) -> tuple[tuple[str, int | str], ...]:
        # grpcio refuses what no service would take, without holding it in memory.
        limit = max((each._decoding_limit for each in self._services), default=0)
        arguments = self._options | {options.RECEIVE_LIMIT: limit}
        encodings = {each._compression for each in self._services}
        if grpc.Compression.Gzip in encodings:
            arguments |= options.NEGOTIATED_COMPRESSION
        elif grpc.Compression.Deflate in encodings:
            arguments |= options.NEGOTIATED_DEFLATE
        return tuple(arguments.items())


def _free_address(host: str, port: int) -> str:
    """The one address that the host stands for; raises `Error` if it is in use."""
    try:
        address = SocketAddr(one_address(host, port))
    except (OSError, UnicodeError) as error:
        raise Error(f"transport error: cannot listen on {host}: {error}") from None
    if address.ip() == "::" and _is_taken_in_ipv6(port):
        raise Error(f"transport error: cannot listen on {address}: it is in use")
    return str(address)


def _is_taken_in_ipv6(port: int) -> bool:
    """If so, grpcio would listen on IPv4 alone, and report no error."""
    try:
        with socket.socket(socket.AF_INET6) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
            probe.bind(("::", port))
    except OSError as error:
        return error.errno == errno.EADDRINUSE
    return False


class RunningServer:
    """A server that listens.

    Leaving `async with` gives open calls 5 seconds to end. An exception aborts them.
    """

    def __init__(
        self, server: grpc.aio.Server, address: SocketAddr, backlog: Backlog
    ) -> None:
        self._server = server
        self._address = address
        self._backlog = backlog

    def local_addr(self) -> SocketAddr:
        """Where it listens, with the real port."""
        return self._address

    async def shutdown(self) -> None:
        """Refuse new calls, and wait for those that have reached the server to end.

        As in tonic, those that a client holds back for `max_concurrent_streams` fail.
        """
        await self._stop(_FOREVER)

    async def abort(self) -> None:
        """Refuse new calls, and cancel the open ones."""
        await self._server.stop(_MOMENT)

    async def _stop(self, grace: float) -> None:
        await self._backlog.cleared()
        await self._server.stop(grace)

    async def __aenter__(self) -> RunningServer:
        return self

    async def __aexit__(self, raised: type[BaseException] | None, *_: object) -> None:
        try:
            if raised is None:
                await self._stop(_GRACE)
        finally:
            await self.abort()
