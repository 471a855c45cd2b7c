"""Guava's futures, on Python's."""

from __future__ import annotations

import threading
from abc import abstractmethod
from collections.abc import Callable, Iterable
from concurrent import futures
from typing import Any, Generic, Protocol, TypeVar

from ...containers.read_only import ReadOnlyList
from .callbacks import Runnable, as_function
from .concurrency import (
    CancellationException,
    ExecutionException,
    TimeoutException,
    TimeUnit,
    wait_limit,
)
from .executors import AnyExecutor, checked_executor, execute

T = TypeVar("T")
V = TypeVar("V")
T_contra = TypeVar("T_contra", contravariant=True)


class ListenableFuture(Generic[T]):
    """A result that is yet to come, such as the response of a call."""

    _result: futures.Future[T]

    def get(self, timeout: float | None = None, unit: TimeUnit | None = None, /) -> T:
        """Waits for the result.

        Raises `ExecutionException`, whose cause has the status, if a call failed;
        `TimeoutException` if the wait is over; `CancellationException` after `cancel`.
        """
        limit = wait_limit(timeout, unit)
        try:
            error = self._result.exception(limit)
        except futures.TimeoutError:
            raise TimeoutException(f"Waited {limit} seconds") from None
        except futures.CancelledError:
            raise CancellationException("Task was cancelled.") from None
        if error is not None:
            package = "io.grpc." * hasattr(error, "getStatus")
            text = f"{package}{type(error).__name__}: {error}"
            raise ExecutionException(text) from error
        return self._result.result()

    def cancel(self, mayInterruptIfRunning: bool, /) -> bool:
        """Cancels it, and returns whether that came before its end."""
        is_in_time = not self._result.done() and self._result.cancel()
        if is_in_time:
            self._on_cancel(mayInterruptIfRunning)
        return is_in_time

    def isDone(self) -> bool:
        """Returns whether `get` would not wait."""
        return self._result.done()

    def isCancelled(self) -> bool:
        """Returns whether `cancel` came in time."""
        return self._result.cancelled()

    def addListener(self, listener: Runnable, executor: AnyExecutor, /) -> None:
        """Has `executor` run `listener` once the future is done."""
        task, executor = as_function(listener), checked_executor(executor)
        self._result.add_done_callback(lambda _: execute(executor, task))

    def _on_cancel(self, may_interrupt: bool) -> None:
        """Stops the work."""


class AbstractFuture(ListenableFuture[T]):
    """A future that a subclass completes. Only the first outcome counts."""

    def __init__(self) -> None:
        self._result = futures.Future()

    def set(self, value: T, /) -> bool:
        """Gives it its result, and returns whether it was still open."""
        return self._settle(self._result.set_result, value)

    def setException(self, error: BaseException, /) -> bool:
        """Fails it, and returns whether it was still open."""
        return self._settle(self._result.set_exception, error)

    def interruptTask(self) -> None:
        """Is called by `cancel(True)`."""

    def _on_cancel(self, may_interrupt: bool) -> None:
        if may_interrupt:
            self.interruptTask()

    def _settle(self, setter: Callable[[Any], None], outcome: object) -> bool:
        try:
            setter(outcome)
        except futures.InvalidStateError:
            return False
        return True


class SettableFuture(AbstractFuture[T]):
    """A future that anyone may complete."""

    @staticmethod
    def create() -> SettableFuture[Any]:
        """Returns an open one."""
        return SettableFuture()


class _Derived(AbstractFuture[T]):
    """Fails or is cancelled as soon as a source is, and cancels them all in turn."""

    def __init__(self, sources: list[ListenableFuture[Any]]) -> None:
        super().__init__()
        self._sources = sources

    def has_failed_with(self, source: futures.Future[Any]) -> bool:
        if source.cancelled():
            self.cancel(False)
        elif (error := source.exception()) is not None:
            self.setException(error)
        return self.isDone()

    def _on_cancel(self, may_interrupt: bool) -> None:
        for each in self._sources:
            each.cancel(may_interrupt)


class FutureCallback(Protocol[T_contra]):
    """Takes the outcome of a future."""

    @abstractmethod
    def onSuccess(self, result: T_contra, /) -> None:
        """Takes the result."""

    @abstractmethod
    def onFailure(self, error: Exception, /) -> None:
        """Takes the failure: of a call, a `StatusRuntimeException`."""


class Futures:
    """Guava's helper for futures."""

    @staticmethod
    def addCallback(
        future: ListenableFuture[T],
        callback: FutureCallback[T],
        executor: AnyExecutor,
        /,
    ) -> None:
        """Has `executor` give the outcome of `future` to `callback`."""

        def deliver() -> None:
            try:
                result = future._result.result()
            except futures.CancelledError:
                callback.onFailure(CancellationException("Task was cancelled."))
            except Exception as error:
                callback.onFailure(error)
            else:
                callback.onSuccess(result)

        future.addListener(deliver, executor)

    @staticmethod
    def transform(
        future: ListenableFuture[T],
        function: Callable[[T], V],
        executor: AnyExecutor,
        /,
    ) -> ListenableFuture[V]:
        """Returns the future of what `function` makes of the result, on `executor`."""
        derived: _Derived[V] = _Derived([future])

        def apply() -> None:
            if not derived.has_failed_with(future._result):
                try:
                    derived.set(function(future._result.result()))
                except Exception as error:
                    derived.setException(error)

        future.addListener(apply, executor)
        return derived

    @staticmethod
    def allAsList(
        *inputs: ListenableFuture[T] | Iterable[ListenableFuture[T]],
    ) -> ListenableFuture[ReadOnlyList[T]]:
        """Returns the future of all results, in order. It fails as soon as one does."""
        sources = [
            each
            for group in inputs
            for each in ([group] if isinstance(group, ListenableFuture) else group)
        ]
        derived: _Derived[ReadOnlyList[T]] = _Derived(sources)
        all_but_the_last = threading.Semaphore(max(len(sources) - 1, 0))

        def finish() -> None:
            derived.set(ReadOnlyList([each._result.result() for each in sources]))

        def count(source: futures.Future[T]) -> None:
            if not (derived.has_failed_with(source) or all_but_the_last.acquire(False)):
                finish()

        for each in sources:
            each._result.add_done_callback(count)
        if not sources:
            finish()
        return derived
