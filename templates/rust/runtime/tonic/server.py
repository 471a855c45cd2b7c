"""Listens on an address, and serves the services that were added."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..._shared.transport import options
from .backlog import Backlog
from .grpcio import grpc
from .limits import HandlerLimits, checked_count
from .listening import free_address, listen
from .routes import Routable, Routes, checked_handler
from .service import Service
from .settings import checked_size
from .std import Duration, SocketAddr, milliseconds, seconds
from .tls import Error, ServerTlsConfig, checked_type
from .tuning import Tuning

_FOREVER = 1e9
_GRACE = 5
"""Bounded, since the code that leaves `async with` may itself hold an idle stream."""
_MOMENT = 0.05
"""Lets idle clients hang up, which else log the end as an error."""


@dataclass(eq=False)
class Server(Tuning):
    """A builder, and also tonic's `Router`. Each setter changes it, and returns it.

    As in tonic, a builder's `add_service` returns a new router, so that one builder
    can start servers with different services. A router's adds to that router.
    """

    _FIXED_WINDOW = 1024 * 1024
    _SHORTEST_SILENCE_MS = 1

    _services: tuple[Service[Any], ...] = ()
    _servicers: tuple[grpc.GenericRpcHandler, ...] = ()
    """grpcio's own, which get the calls that no service takes."""
    _credentials: grpc.ServerCredentials | None = None
    _timeout: float | None = None
    _concurrency: int | None = None
    _sheds_load: bool = False
    _options: options.Options = field(
        default_factory=options.TONIC_SERVER.copy, kw_only=True
    )
    _is_router: bool = False

    @classmethod
    def builder(cls) -> Server:
        """A server without services or TLS."""
        return cls()

    def tls_config(self, tls_config: ServerTlsConfig) -> Server:
        """Accept only TLS."""
        self._credentials = checked_type(tls_config, ServerTlsConfig)._credentials()
        return self

    def timeout(self, timeout: Duration) -> Server:
        """Answer `Cancelled` when a handler takes longer than this to return."""
        self._timeout = seconds(timeout)
        return self

    def concurrency_limit_per_connection(self, limit: int) -> Server:
        """How many handlers one connection may run at once. Further calls wait.

        A handler counts until it returns. The clients of a Unix socket count as one.
        """
        self._concurrency = checked_count(limit)
        return self

    def load_shed(self, load_shed: bool) -> Server:
        """Answer `ResourceExhausted` to calls beyond the concurrency limit."""
        self._sheds_load = bool(load_shed)
        return self

    def max_connection_age(self, max_connection_age: Duration) -> Server:
        """Ask a client to connect anew after so long, give or take a tenth."""
        age = milliseconds(max_connection_age)
        return self._with({"grpc.max_connection_age_ms": age})

    def max_connection_age_grace(self, max_connection_age_grace: Duration) -> Server:
        """How long the calls of a connection may go on beyond its age."""
        grace = milliseconds(max_connection_age_grace)
        return self._with({"grpc.max_connection_age_grace_ms": grace})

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

    def _router(self) -> Server:
        router = self if self._is_router else self.clone()
        router._is_router = True
        return router

    def add_service(self, svc: Routable) -> Server:
        """The router, with a service such as `GreeterServer.new(MyGreeter())`."""
        router = self._router()
        router.add_generic_rpc_handlers([svc])
        return router

    def add_optional_service(self, svc: Routable | None) -> Server:
        """The router, with a service unless it is `None`."""
        return self._router() if svc is None else self.add_service(svc)

    def add_routes(self, routes: Routes) -> Server:
        """The router, with each of these services."""
        router = self._router()
        router.add_generic_rpc_handlers(checked_type(routes, Routes)._handlers)
        return router

    def add_generic_rpc_handlers(
        self, generic_rpc_handlers: Iterable[Routable]
    ) -> None:
        """Add to this very builder or router: for `add_XServicer_to_server`."""
        for svc in generic_rpc_handlers:
            each = checked_handler(svc, (*self._services, *self._servicers))
            if isinstance(each, Service):
                self._services += (each,)
            else:
                self._servicers += (each,)

    def add_registered_method_handlers(
        self, service_name: str, method_handlers: Mapping[str, Any]
    ) -> None:
        """The second call of `add_XServicer_to_server`, with the same handlers."""
        if any(service_name == each.NAME for each in self._services):
            raise ValueError(f"{service_name} was already added")
        handlers = dict(method_handlers)
        servicer = grpc.method_handlers_generic_handler(service_name, handlers)
        # As in grpcio, they come before the generic ones.
        self._servicers = (servicer, *self._servicers)

    async def serve(self, addr: str) -> None:
        """Serve on `host:port` or `unix:path` until this task is cancelled."""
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
        if not (self._is_router or self._services or self._servicers):
            raise Error("a builder has no services: serve what add_service returns")
        local, limits = free_address(addr), self._handler_limits()
        services = [each._hosted(limits) for each in self._services]
        backlog = Backlog()
        server = grpc.aio.server(
            handlers=[backlog, *services, *self._servicers], options=self._arguments()
        )
        address = listen(server, addr, local, self._credentials)
        running = RunningServer(server, address, backlog)
        starting = asyncio.ensure_future(server.start())
        try:
            await asyncio.shield(starting)
        except asyncio.CancelledError:
            # Only a server that has started gives its port back.
            await starting
            await running.abort()
            raise
        return running

    def _handler_limits(self) -> HandlerLimits | None:
        if self._timeout is None and self._concurrency is None:
            return None
        return HandlerLimits(self._timeout, self._concurrency, self._sheds_load)

    def _arguments(self) -> tuple[tuple[str, int | str], ...]:
        # grpcio refuses what no service would take, without holding it in memory.
        limit = max((each._decoding_limit for each in self._services), default=0)
        if self._servicers:
            limit = max(limit, options.MESSAGE_BYTES)
        arguments = self._tuned_options() | {options.RECEIVE_LIMIT: limit}
        encodings = {each._compression for each in self._services}
        if grpc.Compression.Gzip in encodings:
            arguments |= options.NEGOTIATED_COMPRESSION
        elif grpc.Compression.Deflate in encodings:
            arguments |= options.NEGOTIATED_DEFLATE
        return tuple(arguments.items())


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
        """Where it listens, with the real port; or `unix:path`."""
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
