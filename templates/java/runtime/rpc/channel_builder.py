"""Builds channels."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from ..addresses import InetSocketAddress
from ..arguments import wrong_type
from ..concurrency import TimeUnit
from ..exceptions import IllegalStateException
from .channels import ClientInterceptor, Link, ManagedChannel
from .credentials import (
    ChannelCredentials,
    InsecureChannelCredentials,
    TlsChannelCredentials,
)
from .grpcio import grpc
from .options import METADATA_LIMIT, OptionsBuilder

if TYPE_CHECKING:
    from typing_extensions import Self

_INBOUND_LIMIT = "grpc.max_receive_message_length"


class ManagedChannelBuilder(OptionsBuilder):
    """Builds a channel, which uses TLS unless `usePlaintext()` is called."""

    def __init__(self, target: str, credentials: ChannelCredentials | None) -> None:
        if not isinstance(credentials, ChannelCredentials | None):
            raise wrong_type(credentials, "ChannelCredentials")
        self._target = target
        self._credentials = credentials
        self._has_fixed_credentials = credentials is not None
        self._interceptors: list[ClientInterceptor] = []
        # As in Java, a channel ignores `http_proxy` and has its own connections.
        self._options = {
            "grpc.enable_http_proxy": 0,
            "grpc.use_local_subchannel_pool": 1,
            **METADATA_LIMIT,
        }

    @classmethod
    def forAddress(cls, host: str, port: int, /) -> Self:
        """Returns a builder of a channel to this host and port."""
        return cls(f"dns:///{InetSocketAddress(host, port)}", None)

    @classmethod
    def forTarget(cls, target: str, /) -> Self:
        """Returns a builder of a channel to `host:port`, or a URI such as `unix:`."""
        return cls(target, None)

    def usePlaintext(self) -> Self:
        """Turns TLS off."""
        return self._use(InsecureChannelCredentials.create())

    def useTransportSecurity(self) -> Self:
        """Turns TLS on, as it is by default."""
        return self._use(TlsChannelCredentials.create())

    def intercept(self, *interceptors: ClientInterceptor) -> Self:
        """Adds interceptors to every call."""
        self._interceptors += interceptors
        return self

    def userAgent(self, agent: str, /) -> Self:
        """Puts `agent` in front of grpcio's own user agent."""
        self._options["grpc.primary_user_agent"] = agent
        return self

    def overrideAuthority(self, authority: str, /) -> Self:
        """Sets the name that is sent, and that the server's certificate must have."""
        self._options["grpc.default_authority"] = authority
        self._options["grpc.ssl_target_name_override"] = authority
        return self

    def defaultLoadBalancingPolicy(self, policy: str, /) -> Self:
        """Sets how calls are spread over addresses, such as "round_robin"."""
        self._options["grpc.lb_policy_name"] = policy
        return self

    def defaultServiceConfig(self, config: Mapping[str, Any] | None, /) -> Self:
        """Sets the service config, such as a retry policy, as parsed JSON."""
        if config is None:
            self._options.pop("grpc.service_config", None)
        elif isinstance(config, Mapping):
            self._options["grpc.service_config"] = json.dumps(_plain(config))
        else:
            raise wrong_type(config, "a Mapping")
        return self

    def keepAliveWithoutCalls(self, enable: bool, /) -> Self:
        """Sets whether to ping while no call is open."""
        return self._set_number("grpc.keepalive_permit_without_calls", enable)

    def idleTimeout(self, time: float, unit: TimeUnit, /) -> Self:
        """Disconnects after this long without a call, until the next one."""
        return self._set_time("grpc.client_idle_timeout_ms", time, unit)

    def enableRetry(self) -> Self:
        """Turns retries on, as they are by default."""
        return self._set_number("grpc.enable_retries", True)

    def disableRetry(self) -> Self:
        """Turns retries off."""
        return self._set_number("grpc.enable_retries", False)

    def build(self) -> ManagedChannel:
        """Returns the channel."""
        tls = (self._credentials or TlsChannelCredentials.create())._tls
        link = Link(
            _open(self._target, tls, self._options),
            int(self._options.get(_INBOUND_LIMIT, 4 * 1024 * 1024)),
            partial(_open, self._target, tls, {**self._options, _INBOUND_LIMIT: -1}),
        )
        return ManagedChannel(link, *self._interceptors[::-1])

    def _use(self, credentials: ChannelCredentials) -> Self:
        if self._has_fixed_credentials:
            raise IllegalStateException(
                "Cannot change security when using ChannelCredentials"
            )
        self._credentials = credentials
        return self


def _open(target: str, tls: Any, options: dict[str, int | str]) -> grpc.Channel:
    if tls is None:
        return grpc.insecure_channel(target, list(options.items()))
    return grpc.secure_channel(target, tls, list(options.items()))


def _plain(value: object) -> object:
    """Java wants each number as a `Double`, and grpcio refuses a count of `5.0`."""
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [_plain(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
