"""Servers and their builders."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any, cast

from ...._shared.transport.addresses import one_address
from ...._shared.transport.options import JAVA_SERVER
from ...containers.read_only import ReadOnlyList
from ...lang.arguments import ABSENT, wrong_type
from ...lang.exceptions import (
    IllegalArgumentException,
    IllegalStateException,
    IOException,
)
from ..common.addresses import InetSocketAddress, InProcessSocketAddress
from ..common.attributes import LOCAL_ADDR, Attributes
from ..common.credentials import (
    InsecureServerCredentials,
    Pem,
    ServerCredentials,
    TlsServerCredentials,
)
from ..common.grpcio import grpc
from ..common.options import OptionsBuilder, milliseconds
from ..threads.concurrency import TimeUnit, wait_limit
from ..threads.executors import Adapted, AnyExecutor, checked_executor
from ..threads.pool import POOL, CallThreads
from .current_server import SERVICE_NAMES
from .interceptors import ServerInterceptor, checked_interceptor
from .registries import HandlerRegistry
from .routing import Router, name_of
from .server_call import Host
from .services import AnyService, ServerServiceDefinition, bound

if TYPE_CHECKING:
    from typing_extensions import Self

_ENDLESS_GRACE = min(threading.TIMEOUT_MAX, 1e9)

_running: set[Server] = set()
"""grpcio stops a server that nothing refers to, and Java does not."""


class Server:
    """Serves from `start()` until it is shut down."""

    def __init__(self, builder: ServerBuilder) -> None:
        self._address = builder._address
        self._tls = builder._credentials._tls
        self._host = Host(builder._executor, negotiates_compression=True)
        self._router = Router(
            self._host,
            list(builder._interceptors),
            list(builder._services.values()),
            list(builder._generic),
            builder._registry,
        )
        self._host.values[SERVICE_NAMES] = self._router.service_names
        threads: Any = CallThreads()
        options = list(builder._options.items())
        self._server = grpc.server(threads, [self._router], options=options)
        self._socket: InetSocketAddress | InProcessSocketAddress | None = None
        self._is_shut_down = False
        self._terminated = threading.Event()

    def start(self) -> Server:
        """Starts to listen. Raises `IOException` if the port is in use."""
        if self._is_shut_down:
            raise IllegalStateException("Shutting down")
        if self._socket is not None:
            raise IllegalStateException("Already started")
        self._socket, self._host.attributes = self._listen()
        self._server.start()
        _running.add(self)
        return self

    def _listen(self) -> tuple[Any, Attributes]:
        """Binds the address. Returns it, and what holds for all its connections."""
        try:
            address = one_address(
                self._address.getHostString(), self._address.getPort()
            )
            if self._tls is None:
                port = self._server.add_insecure_port(address)
            else:
                port = self._server.add_secure_port(address, self._tls)
        except (RuntimeError, OSError) as error:
            hint = ", or the key does not fit the certificate" if self._tls else ""
            text = f"Failed to bind to address {self._address}{hint}"
            raise IOException(text) from error
        socket = InetSocketAddress(address.rpartition(":")[0].strip("[]"), port)
        # grpcio does not tell on which of several interfaces a call came in.
        is_known = socket.getHostString() not in ("::", "0.0.0.0")
        return socket, Attributes({LOCAL_ADDR: socket} if is_known else {})

    def getPort(self) -> int:
        """Returns the port that it listens on; -1 within a process."""
        socket = self.getListenSockets()[0]
        return socket.getPort() if isinstance(socket, InetSocketAddress) else -1

    def getListenSockets(
        self,
    ) -> ReadOnlyList[InetSocketAddress | InProcessSocketAddress]:
        """Returns the one address that it listens on."""
        if self._socket is None:
            raise IllegalStateException("Not started")
        return ReadOnlyList([self._socket])

    def getServices(self) -> ReadOnlyList[ServerServiceDefinition]:
        """Returns the builder's services, and then those of the fallback registry."""
        return ReadOnlyList([*self.getImmutableServices(), *self.getMutableServices()])

    def getImmutableServices(self) -> ReadOnlyList[ServerServiceDefinition]:
        """Returns the builder's services."""
        return ReadOnlyList(self._router.fixed_services)

    def getMutableServices(self) -> ReadOnlyList[ServerServiceDefinition]:
        """Returns the services that the fallback registry has now."""
        return ReadOnlyList(self._router.changing_services())

    def shutdown(self) -> Server:
        """Refuses new calls, and lets the open ones finish."""
        return self if self._is_shut_down else self._stop(_ENDLESS_GRACE)

    def shutdownNow(self) -> Server:
        """Refuses new calls, and cancels the open ones."""
        return self._stop(0)

    def isShutdown(self) -> bool:
        """Returns whether it refuses new calls."""
        return self._is_shut_down

    def isTerminated(self) -> bool:
        """Returns whether it has no calls left and has released its port."""
        return self._terminated.is_set()

    def awaitTermination(
        self, timeout: float | None = None, unit: TimeUnit | None = None, /
    ) -> bool:
        """Waits until it has terminated, and returns whether it has."""
        return self._terminated.wait(wait_limit(timeout, unit))

    def _stop(self, grace: float) -> Server:
        self._is_shut_down = True
        # grpcio's timer is a daemon thread only if the thread that starts it is.
        stopped = POOL.submit(self._server.stop, grace).result()
        POOL.submit(self._finish, stopped)
        return self

    def _finish(self, stopped: threading.Event) -> None:
        stopped.wait()
        _running.discard(self)
        self._terminated.set()


class ServerBuilder(OptionsBuilder):
    """Builds a server, which speaks plain text unless it is given a certificate."""

    def __init__(
        self, address: InetSocketAddress, credentials: ServerCredentials = ABSENT
    ) -> None:
        self._has_fixed_credentials = credentials is not ABSENT
        if credentials is ABSENT:
            credentials = InsecureServerCredentials.create()
        if not isinstance(address, InetSocketAddress):
            raise wrong_type(address, "an InetSocketAddress")
        if not isinstance(credentials, ServerCredentials):
            raise wrong_type(credentials, "ServerCredentials")
        self._address = address
        self._credentials = credentials
        self._services: dict[str, ServerServiceDefinition] = {}
        self._generic: list[Any] = []
        self._registry: HandlerRegistry | None = None
        self._interceptors: list[ServerInterceptor] = []
        self._executor: Executor | None = None
        self._options = dict(JAVA_SERVER)

    @classmethod
    def forPort(cls, port: int, /) -> Self:
        """Returns a builder of a server on all interfaces. Port 0 picks a free one."""
        return cls(InetSocketAddress(port))

    def addService(self, service: AnyService | grpc.GenericRpcHandler, /) -> Self:
        """Adds a service or one of grpcio's, in place of any earlier of its name."""
        if _is_grpcios(service):
            self._remove(name_of(service))
            self._generic.append(service)
        else:
            definition = bound(cast(AnyService, service))
            self._remove(definition.service_name())
            self._services[definition.service_name()] = definition
        return self

    def _remove(self, name: str | None) -> None:
        if name is not None:
            self._services.pop(name, None)
            self._generic = [each for each in self._generic if name_of(each) != name]

    def addServices(
        self, services: Iterable[AnyService | grpc.GenericRpcHandler], /
    ) -> Self:
        """Adds each of the services."""
        for service in services:
            self.addService(service)
        return self

    def add_generic_rpc_handlers(
        self, generic_rpc_handlers: Iterable[grpc.GenericRpcHandler]
    ) -> None:
        """As `addServices`, for grpcio's `add_…Servicer_to_server`."""
        self.addServices(generic_rpc_handlers)

    def add_registered_method_handlers(
        self, service_name: str, method_handlers: Mapping[str, Any]
    ) -> None:
        """Adds a service by its methods, for grpcio's `add_…Servicer_to_server`."""
        from .servicers import definition_of

        service = ServerServiceDefinition.builder(service_name)
        for name, handler in method_handlers.items():
            service.addMethod(definition_of(f"{service_name}/{name}", handler))
        self.addService(service.build())

    def fallbackHandlerRegistry(self, registry: HandlerRegistry | None, /) -> Self:
        """Sets where to look for a method that no added service has."""
        if not isinstance(registry, HandlerRegistry | None):
            raise wrong_type(registry, "a HandlerRegistry")
        self._registry = registry
        return self

    def intercept(self, interceptor: ServerInterceptor, /) -> Self:
        """Adds an interceptor to all services. The last one added runs first."""
        self._interceptors.append(checked_interceptor(interceptor))
        return self

    def useTransportSecurity(self, certChain: Pem, privateKey: Pem, /) -> Self:
        """Turns TLS on, with this certificate and its unencrypted key."""
        if self._has_fixed_credentials:
            raise IllegalStateException(
                "Cannot change security when using ServerCredentials"
            )
        self._credentials = TlsServerCredentials.create(certChain, privateKey)
        return self

    def executor(self, executor: AnyExecutor | None, /) -> Self:
        """Sets the threads that run handlers. By default there is no limit."""
        if executor is not None and not isinstance(executor, Executor):
            executor = Adapted(checked_executor(executor))
        self._executor = executor
        return self

    def directExecutor(self) -> Self:
        """Runs a handler on the thread of its call, as by default."""
        return self.executor(None)

    def handshakeTimeout(self, time: float, unit: TimeUnit, /) -> Self:
        """Hangs up on a client that takes longer to set up its connection."""
        length = milliseconds("handshake timeout", time, unit, floor=1)
        return self._set("grpc.server_handshake_timeout_ms", length)

    def permitKeepAliveTime(self, time: float, unit: TimeUnit, /) -> Self:
        """Sets the shortest time that a client may leave between its pings."""
        length = milliseconds("permit keepalive time", time, unit, floor=0)
        return self._set("grpc.http2.min_ping_interval_without_data_ms", length)

    def permitKeepAliveWithoutCalls(self, permit: bool, /) -> Self:
        """Sets whether a client may ping while it has no call open."""
        return self._set("grpc.keepalive_permit_without_calls", permit)

    def maxConnectionAge(self, time: float, unit: TimeUnit, /) -> Self:
        """Has a client connect anew once its connection is about this old."""
        length = milliseconds("max connection age", time, unit, floor=1000)
        return self._set("grpc.max_connection_age_ms", length)

    def maxConnectionAgeGrace(self, time: float, unit: TimeUnit, /) -> Self:
        """Sets how long the calls of a connection that is too old may go on."""
        length = milliseconds("max connection age grace", time, unit, floor=0)
        return self._set("grpc.max_connection_age_grace_ms", length)

    def maxConnectionIdle(self, time: float, unit: TimeUnit, /) -> Self:
        """Closes a connection that has had no call for this long."""
        length = milliseconds("max connection idle", time, unit, floor=1000)
        return self._set("grpc.max_connection_idle_ms", length)

    def build(self) -> Server:
        """Returns the server, not yet started."""
        return Server(self)


class NettyServerBuilder(ServerBuilder):
    """A `ServerBuilder` that can listen on one interface, such as loopback."""

    @classmethod
    def forAddress(
        cls, address: InetSocketAddress, credentials: ServerCredentials = ABSENT, /
    ) -> Self:
        """Returns a builder of a server on this address. Port 0 picks a free one."""
        return cls(address, credentials)

    def maxConcurrentCallsPerConnection(self, calls: int, /) -> Self:
        """Sets how many calls one connection may have open. Further ones wait."""
        if calls <= 0:
            raise IllegalArgumentException(f"max must be positive: {calls}")
        return self._set("grpc.max_concurrent_streams", calls)


def _is_grpcios(service: object) -> bool:
    is_ours = isinstance(service, ServerServiceDefinition)
    return isinstance(service, grpc.GenericRpcHandler) and not is_ours
