"""Runs callbacks at their times. One thread waits for all, while there are any."""

from __future__ import annotations

import heapq
import itertools
import os
import sys
import threading
import time
from collections.abc import Callable

from .pool import POOL


class _Alarms:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._changed = threading.Condition()
        self._numbers = itertools.count()
        self._times: list[tuple[float, int]] = []
        """A heap, which also has those of some alarms that were withdrawn."""
        self._callbacks: dict[int, Callable[[], object]] = {}
        self._is_watched = False

    def set(self, at: float, callback: Callable[[], object]) -> Callable[[], None]:
        """Runs `callback` at this `time.monotonic()`. Returns what withdraws it."""
        with self._changed:
            number = next(self._numbers)
            self._callbacks[number] = callback
            heapq.heappush(self._times, (at, number))
            if not self._is_watched:
                self._is_watched = True
                POOL.submit(self._watch)
            elif self._times[0][1] == number:
                self._changed.notify()
        return lambda: self._withdraw(number)

    def _withdraw(self, number: int) -> None:
        with self._changed:
            self._callbacks.pop(number, None)
            if len(self._times) > 2 * len(self._callbacks):
                self._times = sorted(e for e in self._times if e[1] in self._callbacks)
                self._changed.notify()

    def _watch(self) -> None:
        with self._changed:
            while self._times:
                if (left := self._times[0][0] - time.monotonic()) > 0:
                    self._changed.wait(min(left, threading.TIMEOUT_MAX))
                elif (number := heapq.heappop(self._times)[1]) in self._callbacks:
                    POOL.submit(self._callbacks.pop(number))
            self._is_watched = False


ALARMS = _Alarms()

if sys.platform != "win32":
    os.register_at_fork(after_in_child=ALARMS.reset)
