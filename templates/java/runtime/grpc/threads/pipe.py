"""Flow control between the thread that has messages and the one that takes them."""

from __future__ import annotations

import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from ...lang.exceptions import IllegalArgumentException
from .concurrency import TimeoutException

CAPACITY = 16


class Pipe:
    """A short queue of messages. A writer waits while it is full."""

    def __init__(self) -> None:
        self._items: deque[Any] = deque()
        self._changed = threading.Condition()
        self._is_open = True
        self._taken = 0
        self._capacity = CAPACITY
        self.on_room: Callable[[], object] | None = None
        """Called by the reader when it takes one of `room_at` items."""
        self.room_at = CAPACITY

    def has_room(self) -> bool:
        return self._is_open and len(self._items) < self._capacity

    def put(self, item: Any, timeout: float | None = None) -> bool:
        """Whether the pipe was open to take it."""
        with self._changed:
            self._wait(lambda: self.has_room() or not self._is_open, timeout)
            return self._add(item)

    def push(self, item: Any) -> None:
        """Adds an item without waiting, for a writer that has another limit."""
        with self._changed:
            self._add(item)

    def _add(self, item: Any) -> bool:
        if self._is_open:
            self._items.append(item)
            if len(self._items) == 1:
                self._changed.notify_all()
        return self._is_open

    def take(self, timeout: float | None = None) -> Any:
        """The next item, or None once the pipe is closed and empty."""
        with self._changed:
            if not self._items:
                self._wait(lambda: self._items or not self._is_open, timeout)
            was_full = len(self._items) == self.room_at
            item = self._items.popleft() if self._items else None
            self._taken += 1
            # A writer that is woken for each item spends its time switching threads.
            if len(self._items) == CAPACITY // 2:
                self._changed.notify_all()
        if was_full and (on_room := self.on_room):
            on_room()
        return item

    def widen(self) -> None:
        """Frees a writer whose source has ended, and so has little left to put."""
        with self._changed:
            self._capacity = sys.maxsize
            self._changed.notify_all()

    def close(self, *, discard: bool = False) -> None:
        with self._changed:
            self._is_open = False
            self.on_room = None
            if discard:
                self._items.clear()
            self._changed.notify_all()

    def __iter__(self) -> Iterator[Any]:
        while (item := self.take()) is not None:
            yield item

    def _wait(self, is_over: Callable[[], object], timeout: float | None) -> None:
        if not self._changed.wait_for(is_over, timeout):
            raise TimeoutException(f"Waited {timeout} seconds")


class Demand:
    """How many messages an observer has asked for, after `disableAutoRequest`."""

    def __init__(self) -> None:
        self._count = 0
        self._is_over = False
        self._changed = threading.Condition()

    def add(self, count: int) -> None:
        if count < 0:
            raise IllegalArgumentException("Number requested must be non-negative")
        with self._changed:
            self._count += count
            self._changed.notify_all()

    def take(self) -> None:
        """Waits until a message is asked for, or the call is over."""
        with self._changed:
            self._changed.wait_for(lambda: self._count > 0 or self._is_over)
            self._count -= 1

    def end(self) -> None:
        with self._changed:
            self._is_over = True
            self._changed.notify_all()
