"""The threads that run handlers and observers."""

from __future__ import annotations

import contextvars
import logging
import os
import queue
import sys
import threading
from abc import abstractmethod
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any

from .callbacks import Runnable, as_function

LOG = logging.getLogger("io.grpc")

_IDLE_SECONDS = 2.0


class JavaExecutor(Executor):
    """Has both Java's `execute` and Python's `submit`."""

    @abstractmethod
    def execute(self, task: Runnable, /) -> None:
        """Runs a callable, or an object with `run()`."""

    def submit(self, fn: Any, /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                settle(future, partial(fn, *args, **kwargs))

        self.execute(run)
        return future


class _CachedPool(JavaExecutor):
    """As Java's default: no task waits for a thread, and idle threads end.

    A `ThreadPoolExecutor` keeps its threads, and one open stream would block the exit.
    """

    def __init__(self) -> None:
        self.idle: list[queue.SimpleQueue[Any]] = []

    def submit(self, fn: Any, /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self.start(_run, (future, fn, args, kwargs))
        return future

    def execute(self, task: Runnable, /) -> None:
        self.submit(as_function(task))

    def start(self, task: Callable[..., object], arguments: tuple[Any, ...]) -> None:
        """Runs a task that raises nothing, and whose end no one waits for."""
        try:
            inbox = self.idle.pop()
        except IndexError:
            inbox = queue.SimpleQueue()
            threading.Thread(None, self._work, "io.grpc", [inbox], daemon=True).start()
        inbox.put((task, arguments))

    def _work(self, inbox: queue.SimpleQueue[Any]) -> None:
        while True:
            try:
                _call(*inbox.get(timeout=_IDLE_SECONDS))
            except queue.Empty:
                try:
                    self.idle.remove(inbox)
                except ValueError:
                    continue  # Just taken, so a task is on its way.
                return
            self.idle.append(inbox)


def _call(task: Callable[..., object], arguments: tuple[Any, ...]) -> None:
    """A frame of its own, so that an idle thread holds on to neither."""
    # The thread's next task may be another call's, and must not see these variables.
    contextvars.Context().run(task, *arguments)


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


class CallThreads(Executor):
    """What grpcio runs each call of a server on. An open call holds its thread."""

    def __init__(self) -> None:
        # grpcio uses futures only to count calls for a limit that is never set here.
        self._done: Future[Any] = Future()
        self._done.set_result(None)

    def submit(self, fn: Any, /, *args: Any, **kwargs: Any) -> Future[Any]:
        POOL.start(partial(fn, **kwargs) if kwargs else fn, args)
        return self._done


POOL = _CachedPool()

if sys.platform != "win32":
    os.register_at_fork(after_in_child=POOL.idle.clear)


class MoreExecutors:
    """Guava's executor for listeners that are quick."""

    @staticmethod
    def directExecutor() -> JavaExecutor:
        """Returns an executor that runs each listener at once, on a shared thread."""
        return POOL
