"""The results of a future stub, with the names that Guava gives them."""

from __future__ import annotations

import contextlib
from abc import abstractmethod
from collections.abc import Callable
from concurrent import futures
from typing import Generic, Protocol, TypeVar

from .client_call import ClientCall
from .concurrency import (
    CancellationException,
    ExecutionException,
    TimeoutException,
    TimeUnit,
    wait_limit,
)
from .status import StatusRuntimeException

T = TypeVar("T")
T_contra = TypeVar("T_contra", contravariant=True)


class ListenableFuture(Generic[T]):
    """The response of a call that is under way."""

    def __init__(self, call: ClientCall) -> None:
        self._call = call
        self._result: futures.Future[T] = futures.Future()
        call.start_then(self._settle)

    def get(self, timeout: float | None = None, unit: TimeUnit | None = None, /) -> T:
        """Waits for the response.

        Raises `ExecutionException`, whose cause has the status, if the call failed;
        `TimeoutException` if the wait is over; `CancellationException` after `cancel`.
        """
        limit = wait_limit(timeout, unit)
        try:
            return self._result.result(limit)
        except StatusRuntimeException as error:
            raise ExecutionException(
                f"io.grpc.StatusRuntimeException: {error}"
            ) from error
        except futures.TimeoutError:
            raise TimeoutException(f"Waited {limit} seconds") from None
        except futures.CancelledError:
            raise CancellationException("Task was cancelled.") from None

    def cancel(self, mayInterruptIfRunning: bool, /) -> bool:
        """Cancels the call, and returns whether that came before its end."""
        is_in_time = self._result.cancel()
        self._call.cancel("GrpcFuture was cancelled")
        return is_in_time

    def isDone(self) -> bool:
        """Returns whether `get` would not wait."""
        return self._result.done()

    def isCancelled(self) -> bool:
        """Returns whether `cancel` came in time."""
        return self._result.cancelled()

    def addListener(
        self, listener: Callable[[], object], executor: futures.Executor, /
    ) -> None:
        """Has `executor` run `listener` once the future is done."""
        self._result.add_done_callback(lambda _: executor.submit(listener))

    def _settle(self) -> None:
        with contextlib.suppress(futures.InvalidStateError):  # It was cancelled.
            try:
                self._result.set_result(self._call.read())
            except StatusRuntimeException as error:
                self._result.set_exception(error)


class FutureCallback(Protocol[T_contra]):
    """Takes the outcome of a future."""

    @abstractmethod
    def onSuccess(self, result: T_contra, /) -> None:
        """Takes the response."""

    @abstractmethod
    def onFailure(self, error: Exception, /) -> None:
        """Takes a `StatusRuntimeException` or a `CancellationException`."""


class Futures:
    """Guava's helper for futures."""

    @staticmethod
    def addCallback(
        future: ListenableFuture[T],
        callback: FutureCallback[T],
        executor: futures.Executor,
        /,
    ) -> None:
        """Has `executor` give the outcome of `future` to `callback`."""

        def deliver() -> None:
            try:
                result = future._result.result()
            except futures.CancelledError:
                callback.onFailure(CancellationException("Task was cancelled."))
            except StatusRuntimeException as error:
                callback.onFailure(error)
            else:
                callback.onSuccess(result)

        future.addListener(deliver, executor)
