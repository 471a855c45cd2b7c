"""When `onNext` waits for a peer that is behind.

Java's never does, and queues without bound. Here a loop that only writes to one call
waits, which keeps its memory flat. A thread that has other work queues as in Java:

- at once, if it writes to several calls in turn, or answers for another call;
- else once the peer has taken nothing for `PATIENCE`, if waiting holds anything up.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from concurrent import futures
from typing import Any

from .pipe import CAPACITY, Pipe
from .pool import POOL, settle

PATIENCE = 1.0
"""Seconds."""
_GLANCE = 0.05


class _Duties(threading.local):
    """What a thread is in the middle of."""

    callback: tuple[Outbox | None, Inbox | None] | None = None
    """The outbox of the call whose callback it runs, and the inbox that it reads."""
    last_written: Outbox | None = None


_THREAD = _Duties()


def run_callback(
    outbox: Outbox | None,
    reads: Inbox | None,
    callback: Callable[..., Any],
    arguments: tuple[Any, ...],
) -> Any:
    """Runs a user's code for the call of `outbox`, while `reads` waits for it."""
    _THREAD.callback = outbox, reads
    try:
        return callback(*arguments)
    finally:
        _THREAD.callback = _THREAD.last_written = None


def is_in_callback() -> bool:
    """Whether this thread runs a handler or an observer."""
    return _THREAD.callback is not None


class Outbox(Pipe):
    """The messages that a call has yet to send."""

    _is_shared = False
    """A thread that wrote to it had other calls to serve."""

    def __init__(self, *, has_responses: bool = False) -> None:
        super().__init__()
        self._has_responses = has_responses

    def send(self, message: Any, holds_up: Callable[[], bool]) -> bool:
        """Queues a message, and returns whether the call was open to take it.

        `holds_up` tells whether this call knows of a reason to stop waiting.
        """
        previous, _THREAD.last_written = _THREAD.last_written, self
        callback = _THREAD.callback
        is_guest = callback is not None and callback[0] is not self
        if previous is not None and previous is not self and previous._is_open:
            self._is_shared = previous._is_shared = True
        elif is_guest and self._has_responses:
            self._is_shared = True
        elif len(self._items) == CAPACITY:
            self._wait_for_room(lambda: is_guest or self._is_shared or holds_up())
        with self._changed:
            return self._add(message)

    def _wait_for_room(self, holds_up: Callable[[], bool]) -> None:
        # Past its capacity, it is left to grow until the peer has caught up.
        while True:
            with self._changed:
                if len(self._items) != CAPACITY or not self._is_open:
                    return
                taken = self._taken
                self._changed.wait(PATIENCE)
                is_stalled = self._taken == taken
            if is_stalled and holds_up():
                return


class Inbox:
    """The messages that arrive for an observer."""

    def __init__(self, read: Callable[[], Any]) -> None:
        """`read` waits for the next message, and gives None at the end."""
        self._read = read
        self._ahead: futures.Future[Any] | None = None
        self._busy_since: float | None = None

    def __iter__(self) -> Iterator[Any]:
        while True:
            ahead, self._ahead, self._busy_since = self._ahead, None, None
            if (message := ahead.result() if ahead else self._read()) is None:
                return
            self._busy_since = time.monotonic()
            yield message

    def is_held_up(self) -> bool:
        """Whether a message may go unread because this thread waits."""
        if _THREAD.callback is None or _THREAD.callback[1] is not self:
            # The observer may want a lock that this thread has, or its `request`.
            since = self._busy_since
            return since is not None and time.monotonic() - since >= PATIENCE
        if self._ahead is None:
            self._ahead = futures.Future()
            POOL.submit(settle, self._ahead, self._read)
        if not futures.wait([self._ahead], _GLANCE).done:
            return False
        return self._ahead.exception() is not None or self._ahead.result() is not None
