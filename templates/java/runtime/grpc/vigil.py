"""Ends a call on time while grpcio does not hold it, before its start or after."""

from __future__ import annotations

import threading
from collections.abc import Callable

from .rpc import FORCED, Rpc
from .status import Code, Status
from .threads import POOL


class Vigil:
    """Watches the deadline, the context and `shutdownNow`, from `begin` to `end`."""

    def __init__(self, rpc: Rpc, abort: Callable[[Status], None]) -> None:
        self._rpc = rpc
        self._abort = abort
        self._is_over = False
        self._alarm: threading.Event | None = None

    def begin(self) -> None:
        if (seconds := self._rpc.seconds_left()) is not None:
            self._alarm = threading.Event()
            POOL.submit(self._await_deadline, self._alarm, seconds)
        if cancellation := self._rpc.context._cancellation:
            cancellation.watch(self._follow_context)
        self._rpc.link.forcing.watch(self._follow_channel)
        if self._is_over:
            self.end()

    def end(self) -> None:
        self._is_over = True
        if self._alarm:
            self._alarm.set()
        if cancellation := self._rpc.context._cancellation:
            cancellation.forget(self._follow_context)
        self._rpc.link.forcing.forget(self._follow_channel)

    def _await_deadline(self, alarm: threading.Event, seconds: float) -> None:
        if not alarm.wait(seconds):
            self._raise_alarm(Status(Code.DEADLINE_EXCEEDED, "Deadline Exceeded"))

    def _follow_context(self) -> None:
        self._raise_alarm(self._rpc.context_status())

    def _follow_channel(self) -> None:
        self._raise_alarm(FORCED)

    def _raise_alarm(self, status: Status) -> None:
        if not self._is_over:
            self._abort(status)
