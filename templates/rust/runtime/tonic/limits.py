"""Holds calls back, so that only so many run at once or start in a period."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from .status import Status

T = TypeVar("T")


def checked_count(limit: int) -> int:
    """A number of calls. With none, every call would wait forever."""
    if not limit >= 1:
        raise ValueError(f"a limit must let at least one call through, not {limit}")
    return int(limit)


class ChannelLimits:
    """Of one channel: `concurrency` calls at once, and a `rate` of calls in seconds."""

    def __init__(self, concurrency: int | None, rate: tuple[int, float] | None) -> None:
        self._places = asyncio.Semaphore(concurrency) if concurrency else None
        self._rate = rate
        self._queue = asyncio.Lock()
        self._period_end = 0.0
        self._starts_left = 0

    def is_reached(self) -> bool:
        """Whether a call would have to wait."""
        if self._places and self._places.locked():
            return True
        return not self._starts_left and time.monotonic() < self._period_end

    @contextlib.asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait until a call may start. It has its place until the block ends."""
        async with self._places or contextlib.nullcontext():
            if self._rate:
                await self._start(*self._rate)
            yield

    async def _start(self, starts: int, period: float) -> None:
        async with self._queue:
            while not self._starts_left and time.monotonic() < self._period_end:
                await asyncio.sleep(self._period_end - time.monotonic())
            if (now := time.monotonic()) >= self._period_end:
                self._period_end, self._starts_left = now + period, starts
            self._starts_left -= 1


class HandlerLimits:
    """Of one server: how long a handler may take, and how many a connection runs."""

    def __init__(
        self, timeout: float | None, concurrency: int | None, sheds_load: bool
    ) -> None:
        self._timeout = timeout
        self._concurrency = concurrency
        self._sheds_load = sheds_load
        self._places = WeakValueDictionary[str, asyncio.Semaphore]()
        """By the client's address, while it has calls."""

    async def run(self, context: Any, handler: Callable[[], Awaitable[T]]) -> T:
        """What the handler returns in its turn; raises `Status`."""
        if self._concurrency is None:
            return await self._in_time(handler())
        fresh = asyncio.Semaphore(self._concurrency)
        places = self._places.setdefault(context.peer(), fresh)
        if self._sheds_load and places.locked():
            message = "Too many active requests for the connection"
            raise Status.resource_exhausted(message)
        async with places:
            return await self._in_time(handler())

    async def _in_time(self, pending: Awaitable[T]) -> T:
        if self._timeout is None:
            return await pending
        task = asyncio.ensure_future(pending)
        try:
            if not (await asyncio.wait([task], timeout=self._timeout))[0]:
                raise Status.cancelled("Timeout expired")
            return task.result()
        finally:
            task.cancel()
