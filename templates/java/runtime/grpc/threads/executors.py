"""Runs callbacks on a user's executor, or on a thread that waits for a call."""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable
from concurrent import futures
from typing import Any, Protocol, TypeAlias

from ...lang.arguments import wrong_type
from .callbacks import Runnable, as_function
from .pool import LOG, POOL, JavaExecutor


class _Executes(Protocol):
    def execute(self, task: Callable[[], object], /) -> object: ...


AnyExecutor: TypeAlias = futures.Executor | _Executes
"""Python's executor, or Java's: an object with `execute`."""


def checked_executor(executor: AnyExecutor) -> AnyExecutor:
    if not (hasattr(executor, "execute") or hasattr(executor, "submit")):
        raise wrong_type(executor, "an Executor")
    return executor


def execute(executor: Any, task: Callable[[], object]) -> None:
    """If `executor` refuses or drops the task, a shared thread runs it."""

    def follow(future: futures.Future[Any]) -> None:
        if future.cancelled():
            _run_refused(task)
        elif error := future.exception():
            LOG.error("Exception while executing a callback", exc_info=error)

    if hasattr(executor, "execute"):
        has_run = False

        def run() -> None:
            nonlocal has_run
            has_run = True
            task()

        try:
            executor.execute(run)
        except Exception:
            if has_run:
                raise
            _run_refused(task)
    else:
        try:
            executor.submit(task).add_done_callback(follow)
        except RuntimeError:
            _run_refused(task)


def _run_refused(task: Callable[[], object]) -> None:
    LOG.warning("An executor refused a callback, so a shared thread runs it")
    POOL.submit(task)


def execute_and_wait(executor: AnyExecutor, task: Callable[[], object]) -> None:
    """Raises what `task` does."""
    outcome: queue.SimpleQueue[BaseException | None] = queue.SimpleQueue()

    def run() -> None:
        try:
            task()
        except BaseException as error:
            outcome.put(error)
            if not isinstance(error, Exception):  # Ctrl-C is for this thread too.
                raise
        else:
            outcome.put(None)

    execute(executor, run)
    if (error := outcome.get()) is not None:
        raise error


class Adapted(JavaExecutor):
    """Any executor, with both `execute` and `submit`."""

    def __init__(self, executor: AnyExecutor) -> None:
        self._executor = executor

    def execute(self, task: Runnable, /) -> None:
        execute(self._executor, as_function(task))


class CallerThread(JavaExecutor):
    """The thread of a blocking call, which runs its callbacks while it waits."""

    def __init__(self) -> None:
        self._tasks: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._has_left = False

    def execute(self, task: Runnable, /) -> None:
        with self._lock:
            (POOL.submit if self._has_left else self._tasks.put)(as_function(task))

    def run_until(self, future: futures.Future[Any]) -> None:
        future.add_done_callback(lambda _: self._tasks.put(_wake))
        while not future.done():
            self._tasks.get()()

    def leave(self) -> None:
        """Passes the remaining tasks, and later ones, to shared threads."""
        with self._lock:
            self._has_left = True
        while not self._tasks.empty():
            if (task := self._tasks.get()) is not _wake:
                POOL.submit(task)


def _wake() -> None:
    """Only ends a wait."""
