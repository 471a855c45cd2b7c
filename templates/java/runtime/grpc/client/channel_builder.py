"""Builds channels."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from ...._shared.transport.options import JAVA_CHANNEL, RECEIVE_LIMIT, Options
from ...lang.arguments import ABSENT, wrong_type
from ...lang.exceptions import IllegalArgumentException, IllegalStateException
from ..common.addresses import InetSocketAddress
from ..common.credentials import (
    ChannelCredentials,
    InsecureChannelCredentials,
    TlsChannelCredentials,
)
from ..common.grpcio import grpc
from ..common.options import OptionsBuilder, milliseconds
from ..threads.concurrency import TimeUnit
from ..threads.executors import AnyExecutor, checked_executor
from . import service_config
from .channels import BuiltChannel, ClientInterceptor, ManagedChannel, flat
from .link import Link, authority_of

if TYPE_CHECKING:
    from typing_extensions import Self

_RETRY_BUFFER = "grpc.per_rpc_retry_buffer_size"


class ManagedChannelBuilder(OptionsBuilder):
    """Builds a channel, which uses TLS unless `usePlaintext()` is called."""

    def __init__(self, target: str, credentials: ChannelCredentials = ABSENT) -> None:
        self._has_fixed_credentials = credentials is not ABSENT
        if credentials is ABSENT:
            credentials = TlsChannelCredentials.create()
        if not isinstance(credentials, ChannelCredentials):
            raise wrong_type(credentials, "ChannelCredentials")
        self._target = _text(target)
        self._credentials = credentials
        self._interceptors: list[ClientInterceptor] = []
        self._options = dict(JAVA_CHANNEL)
        self._service_config: dict[str, Any] | None = None
        self._attempts = service_config.MOST_ATTEMPTS
        self._executor: AnyExecutor | None = None
        self._retry_buffer: int | None = None

    @classmethod
    def forAddress(cls, host: str, port: int, /) -> Self:
        """Returns a builder of a channel to this host and port."""
        return cls(f"dns:///{InetSocketAddress(host, port)}")

    @classmethod
    def forTarget(cls, target: str, /) -> Self:
        """Returns a builder of a channel to `host:port`, or a URI such as `unix:`."""
        return cls(target)

    def usePlaintext(self) -> Self:
        """Turns TLS off."""
        return self._use(InsecureChannelCredentials.create())

    def useTransportSecurity(self) -> Self:
        """Turns TLS on, as it is by default."""
        return self._use(TlsChannelCredentials.create())

    def intercept(
        self, *interceptors: ClientInterceptor | Iterable[ClientInterceptor]
    ) -> Self:
        """Adds interceptors to every call. The last runs first."""
        self._interceptors += flat(interceptors)
        return self

    def userAgent(self, agent: str | None, /) -> Self:
        """Puts `agent` in front of grpcio's own user agent."""
        self._options["grpc.primary_user_agent"] = _text(agent or "")
        return self

    def overrideAuthority(self, authority: str, /) -> Self:
        """Sets the name that is sent, and that the server's certificate must have."""
        if not _text(authority):
            raise IllegalArgumentException("Invalid authority: it is empty")
        self._options["grpc.default_authority"] = authority
        self._options["grpc.ssl_target_name_override"] = authority
        return self

    def defaultLoadBalancingPolicy(self, policy: str, /) -> Self:
        """Sets how calls are spread over addresses, such as "round_robin"."""
        if not isinstance(policy, str):
            raise IllegalArgumentException(f"policy cannot be {policy!r}")
        self._options["grpc.lb_policy_name"] = policy
        return self

    def defaultServiceConfig(self, config: Mapping[str, Any] | None, /) -> Self:
        """Sets the service config, such as a retry policy, as parsed JSON."""
        if not isinstance(config, Mapping | None):
            raise wrong_type(config, "a Mapping")
        self._service_config = service_config.plain(config)
        return self

    def keepAliveWithoutCalls(self, enable: bool, /) -> Self:
        """Sets whether to ping while no call is open."""
        return self._set("grpc.keepalive_permit_without_calls", enable)

    def idleTimeout(self, time: float, unit: TimeUnit, /) -> Self:
        """Disconnects after this long without a call, until the next one."""
        length = milliseconds("idle timeout", time, unit, floor=1000)
        return self._set("grpc.client_idle_timeout_ms", length)

    def enableRetry(self) -> Self:
        """Turns retries on, as they are by default."""
        return self._set("grpc.enable_retries", True)

    def disableRetry(self) -> Self:
        """Turns retries off."""
        return self._set("grpc.enable_retries", False)

    def maxRetryAttempts(self, attempts: int, /) -> Self:
        """Caps the `maxAttempts` of each retry policy; 5 by default."""
        self._attempts = int(attempts)
        return self

    def perRpcBufferLimit(self, size: int, /) -> Self:
        """Sets the bytes that a call may send and be retried; 1 MiB by default."""
        if size <= 0:
            raise IllegalArgumentException("per RPC buffer limit must be positive")
        return self._set(_RETRY_BUFFER, size)

    def disableServiceConfigLookUp(self) -> Self:
        """Takes no service config from DNS, as by default."""
        return self

    def retryBufferSize(self, size: int, /) -> Self:
        """Caps `perRpcBufferLimit`. grpcio has no limit on all calls together."""
        if size <= 0:
            raise IllegalArgumentException("retry buffer size must be positive")
        self._retry_buffer = int(size)
        return self

    def executor(self, executor: AnyExecutor | None, /) -> Self:
        """Runs listeners and observers on `executor`; with None, on shared threads."""
        self._executor = None if executor is None else checked_executor(executor)
        return self

    def directExecutor(self) -> Self:
        """Asks for no particular thread. On grpcio's own, one call would stall all."""
        return self.executor(None)

    def build(self) -> ManagedChannel:
        """Returns the channel; raises `IllegalStateException` for an invalid config."""
        options = dict(self._options)
        timeouts: dict[str, float | None] = {}
        if self._service_config is not None:
            retries = bool(options.get("grpc.enable_retries", True))
            options["grpc.service_config"], timeouts = service_config.prepared(
                self._service_config, retries=retries, attempts=self._attempts
            )
        if "grpc.lb_policy_name" in options:
            service_config.check_policy(str(options["grpc.lb_policy_name"]))
        if self._retry_buffer is not None:
            options[_RETRY_BUFFER] = min(
                int(options[_RETRY_BUFFER]), self._retry_buffer
            )
        limit = int(options[RECEIVE_LIMIT])
        reopen = partial(_open, self._target, self._credentials._tls, options)
        link = Link(reopen(limit), limit, reopen, timeouts)
        given = options.get("grpc.default_authority")
        link.authority = str(given or authority_of(self._target))
        link.has_tls = self._credentials._tls is not None
        link.executor = self._executor
        return BuiltChannel(link, self._interceptors)

    def _use(self, credentials: ChannelCredentials) -> Self:
        if self._has_fixed_credentials:
            raise IllegalStateException(
                "Cannot change security when using ChannelCredentials"
            )
        self._credentials = credentials
        return self


class NettyChannelBuilder(ManagedChannelBuilder):
    """A `ManagedChannelBuilder` that also takes a socket address, and credentials."""

    @classmethod
    def forAddress(
        cls,
        host: str | InetSocketAddress,
        port: int | ChannelCredentials = ABSENT,
        credentials: ChannelCredentials = ABSENT,
        /,
    ) -> Self:
        """Takes a host and a port, or an address; and then any credentials."""
        second: Any = port
        if isinstance(host, InetSocketAddress):
            return cls(f"dns:///{host}", second)
        return cls(f"dns:///{InetSocketAddress(host, second)}", credentials)

    @classmethod
    def forTarget(
        cls, target: str, credentials: ChannelCredentials = ABSENT, /
    ) -> Self:
        """Returns a builder of a channel to `host:port`, or a URI such as `unix:`."""
        return cls(target, credentials)


def _open(target: str, tls: Any, options: Options, limit: int) -> grpc.Channel:
    arguments = list({**options, RECEIVE_LIMIT: limit}.items())
    if tls is None:
        return grpc.insecure_channel(target, arguments)
    return grpc.secure_channel(target, tls, arguments)


def _text(value: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(value, "str")
    return value
