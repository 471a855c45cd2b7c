"""Work that goes on when the task that asked for it is cancelled."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
Read: TypeAlias = "asyncio.Task[bytes | None]"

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
    """Makes reads cancel-safe: one that is given up on is kept for the next reader.

    `receive` must not refer to the stream, or a read would keep it from being dropped.
    """

    def __init__(self, receive: Callable[[], Coroutine[Any, Any, bytes | None]]):
        self._receive = receive
        self._pending: Read | None = None

    def peek(self) -> Read:
        """The next read, which is started if need be."""
        if self._pending is None:
            self._pending = spawn(asyncio.get_running_loop(), self._receive())
            self._pending.add_done_callback(_silence)
        return self._pending

    async def take(self) -> Read:
        """The next read, once it is done. Of several readers, only one gets it."""
        while not (read := self.peek()).done():
            await asyncio.wait([read])
        self._pending = None
        return read


def _silence(read: Read) -> None:
    """Else asyncio logs a failure that no reader came back for."""
    if not read.cancelled():
        read.exception()
