"""The threads that run handlers and observers."""

from __future__ import annotations

import logging
import os
import queue
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

LOG = logging.getLogger("io.grpc")

_IDLE_SECONDS = 2.0


class _CachedPool(Executor):
    """As Java's default: no task waits for a thread, and idle threads end.

    A `ThreadPoolExecutor` keeps its threads, and one open stream would block the exit.
    """

    def __init__(self) -> None:
        self.idle: list[queue.SimpleQueue[Any]] = []

    def submit(self, fn: Any, /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            inbox = self.idle.pop()
        except IndexError:
            inbox = queue.SimpleQueue()
            threading.Thread(None, self._work, "io.grpc", [inbox], daemon=True).start()
        inbox.put((future, fn, args, kwargs))
        return future

    def _work(self, inbox: queue.SimpleQueue[Any]) -> None:
        while True:
            try:
                _run(*inbox.get(timeout=_IDLE_SECONDS))
            except queue.Empty:
                try:
                    self.idle.remove(inbox)
                except ValueError:
                    continue  # Just taken, so a task is on its way.
                return
            self.idle.append(inbox)


def _run(future: Future[Any], task: Callable[..., Any], args: Any, kwargs: Any) -> None:
    try:
        future.set_result(task(*args, **kwargs))
    except BaseException as error:
        LOG.exception("Exception while executing a callback")
        future.set_exception(error)


def settle(future: Future[Any], task: Callable[[], Any]) -> None:
    """Gives `future` the outcome of `task`, for whoever waits to deal with."""
    try:
        future.set_result(task())
    except BaseException as error:
        future.set_exception(error)


POOL = _CachedPool()

if sys.platform != "win32":
    os.register_at_fork(after_in_child=POOL.idle.clear)


class MoreExecutors:
    """Guava's executor for listeners that are quick."""

    @staticmethod
    def directExecutor() -> Executor:
        """Returns an executor that runs each listener at once, on a shared thread."""
        return POOL
