"""Ends a call on time while grpcio does not hold it, before its start or after."""

from __future__ import annotations

import time
from collections.abc import Callable

from ..common.status import Code, Status
from .rpc import FORCED, Rpc


class Vigil:
    """Watches the deadline, the context and `shutdownNow`, from `begin` to `end`."""

    def __init__(self, rpc: Rpc, abort: Callable[[Status], None]) -> None:
        self._rpc = rpc
        self._abort = abort
        self._is_over = False
        self._withdraw: Callable[[], object] | None = None

    def begin(self) -> None:
        if (seconds := self._rpc.seconds_left()) is not None:
            from ..threads.alarms import ALARMS

            self._withdraw = ALARMS.set(time.monotonic() + seconds, self._time_out)
        if cancellation := self._rpc.context._cancellation:
            cancellation.watch(self._follow_context)
        self._rpc.link.forcing.watch(self._follow_channel)
        if self._is_over:
            self.end()

    def end(self) -> None:
        self._is_over = True
        withdraw, self._withdraw = self._withdraw, None
        if withdraw:
            withdraw()
        if cancellation := self._rpc.context._cancellation:
            cancellation.forget(self._follow_context)
        self._rpc.link.forcing.forget(self._follow_channel)

    def _time_out(self) -> None:
        self._end_call(Status(Code.DEADLINE_EXCEEDED, "Deadline Exceeded"))

    def _follow_context(self) -> None:
        self._end_call(self._rpc.context_status())

    def _follow_channel(self) -> None:
        self._end_call(FORCED)

    def _end_call(self, status: Status) -> None:
        if not self._is_over:
            self._abort(status)
