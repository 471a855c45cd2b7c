"""Puts interceptors in front of a channel."""

from __future__ import annotations

from collections.abc import Iterable

from .channels import AnyChannel, Channel, ClientInterceptor, flat, intercepted
from .client_call import Request, Response
from .forwarding import CheckedCall


class ClientInterceptors:
    """Adds interceptors to a channel, given one by one or in a list."""

    class CheckedForwardingClientCall(CheckedCall[Request, Response]):
        """Wraps a call whose start may fail. The listener then gets the failure."""

    @staticmethod
    def intercept(
        channel: AnyChannel,
        /,
        *interceptors: ClientInterceptor | Iterable[ClientInterceptor],
    ) -> Channel:
        """Returns `channel` behind `interceptors`, of which the last runs first."""
        return intercepted(channel, flat(interceptors))

    @staticmethod
    def interceptForward(
        channel: AnyChannel,
        /,
        *interceptors: ClientInterceptor | Iterable[ClientInterceptor],
    ) -> Channel:
        """Returns `channel` behind `interceptors`, of which the first runs first."""
        return intercepted(channel, flat(interceptors)[::-1])
