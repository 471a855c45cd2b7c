"""The results of a future stub, with the names that Guava gives them."""

from __future__ import annotations

import contextlib
from abc import abstractmethod
from concurrent import futures
from typing import Any, Generic, Protocol, TypeVar

from ..common.metadata import Metadata
from ..common.status import Code, Status, StatusRuntimeException
from ..threads.callbacks import Runnable, as_function
from ..threads.concurrency import (
    CancellationException,
    ExecutionException,
    TimeoutException,
    TimeUnit,
    wait_limit,
)
from ..threads.executors import AnyExecutor, checked_executor, execute
from .client_call import StubListener
from .stub_calls import CallSource, opened, start_with

T = TypeVar("T")
T_contra = TypeVar("T_contra", contravariant=True)


class SingleResponse(StubListener):
    """Settles a future with the one response of a call."""

    _response: Any = None

    def __init__(self) -> None:
        self.result: futures.Future[Any] = futures.Future()

    def onMessage(self, message: Any, /) -> None:
        if self._response is not None:
            text = "More than one value received for unary call"
            raise Status(Code.INTERNAL, text).asRuntimeException()
        self._response = message

    def finish(self, status: Status, trailers: Metadata) -> None:
        if status.isOk() and self._response is None:
            status = Status(Code.INTERNAL, "No value received for unary call")
        with contextlib.suppress(futures.InvalidStateError):  # It was cancelled.
            if status.isOk():
                self.result.set_result(self._response)
            else:
                self.result.set_exception(status.asRuntimeException(trailers))


class ListenableFuture(Generic[T]):
    """The response of a call that is under way."""

    def __init__(self, source: CallSource, request: object) -> None:
        listener = SingleResponse()
        self._result: futures.Future[T] = listener.result
        self._call = opened(source, listener, request)
        start_with(self._call, listener, 2, request)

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
        if is_in_time:
            self._call.cancel("GrpcFuture was cancelled", None)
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
        executor: AnyExecutor,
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
