"""Work that goes on when the task that asked for it is cancelled."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from .status import Status

T = TypeVar("T")

_READ_AHEAD = 2
"""Messages. With fewer, each read would need a task of its own."""

_tasks: set[asyncio.Task[Any]] = set()
"""The event loop holds its tasks only weakly."""


def spawn(
    loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, T]
) -> asyncio.Task[T]:
    """A task that runs to its end, though nothing refers to it."""
    task = loop.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


class Reader:
    """Makes reads cancel-safe: a task does them, and keeps each until it is taken.

    `receive` must not refer to the stream, or a read would keep it from being dropped.
    """

    def __init__(self, receive: Callable[[], Awaitable[bytes | None]]):
        self._receive = receive
        self._messages: deque[bytes] = deque()
        self._failure: Exception | None = None
        self._has_ended = False
        self._is_reading = False
        self._has_news = asyncio.Event()

    async def wait(self) -> None:
        """Wait for a message or the end. A failure is raised once, in its turn."""
        while not self._messages and not self._has_ended:
            if not self._is_reading:
                self._is_reading = True
                spawn(asyncio.get_running_loop(), self._read_ahead())
            self._has_news.clear()
            await self._has_news.wait()
        if self._failure and not self._messages:
            try:
                raise self._failure
            finally:
                self._failure = None

    async def take(self) -> bytes | None:
        """The next message, or `None` at the end. Of several readers, one gets it."""
        await self.wait()
        return self._messages.popleft() if self._messages else None

    async def _read_ahead(self) -> None:
        try:
            while (data := await self._receive()) is not None:
                self._messages.append(data)
                self._has_news.set()
                if len(self._messages) >= _READ_AHEAD:
                    self._is_reading = False
                    return
        except asyncio.CancelledError:
            self._failure = Status.cancelled("the call was cancelled")
        except Exception as error:
            self._failure = error
        self._has_ended = True
        self._has_news.set()
