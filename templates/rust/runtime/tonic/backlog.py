# To a type checker that lacks grpcio, the base from it is `Any`.
# mypy: allow-subclassing-any
"""The calls that have reached a server, but not yet their handlers."""

from __future__ import annotations

import asyncio
import time

from .grpcio import grpc

_TICK = 0.005
_QUIET_TICKS = 4
"""grpcio takes up one call at a time, in a few turns of the event loop."""
_PATIENCE = 2
"""Seconds. Clients that keep calling must not keep a server from stopping."""


class Backlog(grpc.GenericRpcHandler):
    """Sees each call start. grpcio cancels those that still wait when it is stopped."""

    _quiet_ticks = 0

    def service(self, handler_call_details: grpc.HandlerCallDetails) -> None:
        """Note the call, and leave it to the services."""
        self._quiet_ticks = 0

    async def cleared(self) -> None:
        """Wait until calls have stopped starting."""
        self._quiet_ticks, end = 0, time.monotonic() + _PATIENCE
        while self._quiet_ticks < _QUIET_TICKS and time.monotonic() < end:
            self._quiet_ticks += 1
            await asyncio.sleep(_TICK)
