"""An observer for tests, which keeps what it gets."""

from __future__ import annotations

import threading
from typing import Any, TypeVar

from ...containers.read_only import ReadOnlyList
from ...lang.exceptions import IllegalStateException
from ..common.observers import StreamObserver
from ..threads.concurrency import TimeUnit, wait_limit
from ..threads.futures import ListenableFuture, SettableFuture

T = TypeVar("T")


class StreamRecorder(StreamObserver[T]):
    """Records the messages of a stream, and its end."""

    def __init__(self) -> None:
        self._values: list[T] = []
        self._error: Exception | None = None
        self._first: SettableFuture[T] = SettableFuture()
        self._ended = threading.Event()

    @staticmethod
    def create() -> StreamRecorder[Any]:
        """Returns an empty one."""
        return StreamRecorder()

    def onNext(self, value: T, /) -> None:
        self._values.append(value)
        self._first.set(value)

    def onError(self, error: Exception, /) -> None:
        self._error = error
        self._first.setException(error)
        self._ended.set()

    def onCompleted(self) -> None:
        self._first.setException(IllegalStateException("No first value provided"))
        self._ended.set()

    def awaitCompletion(
        self, timeout: float | None = None, unit: TimeUnit | None = None, /
    ) -> bool:
        """Waits for the end of the stream, and returns whether it came in time."""
        return self._ended.wait(wait_limit(timeout, unit))

    def getValues(self) -> ReadOnlyList[T]:
        """Returns the messages so far."""
        return ReadOnlyList(self._values.copy())

    def getError(self) -> Exception | None:
        """Returns the failure of the stream, or None."""
        return self._error

    def firstValue(self) -> ListenableFuture[T]:
        """Returns the future of the first message."""
        return self._first
