"""Streams of messages. Each is read on demand, so nothing queues up."""

from __future__ import annotations

import asyncio
import traceback
from collections.abc import AsyncGenerator, AsyncIterable, Generator, Iterable
from typing import Any, Generic, TypeAlias, TypeVar

from .metadata import MetadataMap
from .status import Status

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

BoxStream: TypeAlias = AsyncIterable[T | Status] | Iterable[T | Status]
"""What a handler streams. A `Status`, raised or yielded, ends the call."""


class Streaming(Generic[T_co]):
    """The messages that arrive. `async for` reads them too."""

    _has_ended = False

    async def message(self) -> T_co | None:
        """The next message, or `None` at the end; raises `Status`, once.

        Cancelling it, as a timeout does, loses no message and leaves the call open.
        """
        if self._has_ended:
            return None
        try:
            message = await self._read()
        except Exception:
            self._has_ended = True
            raise
        self._has_ended |= message is None
        return message

    next = message

    async def trailers(self) -> MetadataMap | None:
        """Skip the remaining messages, and return the metadata that follows them."""
        while await self.message() is not None:
            pass
        return await self._trailers()

    def __aiter__(self) -> Streaming[T_co]:
        return self

    async def __anext__(self) -> T_co:
        try:
            message = await self.message()
        except asyncio.CancelledError as error:
            # Python 3.10 keeps this on the task, and its frames would keep the call.
            traceback.clear_frames(error.__traceback__)
            del self
            raise
        if message is None:
            raise StopAsyncIteration
        return message

    async def aclose(self) -> None:
        """Rust's `drop`: read no more. On a client, that cancels the call."""
        self._has_ended = True

    def __repr__(self) -> str:
        return "Streaming"

    async def _read(self) -> T_co | None:
        raise NotImplementedError

    async def _trailers(self) -> MetadataMap | None:
        return None


def check_stream(source: object) -> None:
    """Raise `TypeError` unless `source` can be streamed."""
    if isinstance(source, str | bytes) or not isinstance(
        source, AsyncIterable | Iterable
    ):
        raise TypeError(f"expected a stream of messages, got {type(source).__name__}")


async def each_of(source: Any) -> AsyncGenerator[Any, None]:
    """The items of a plain or an async iterable. Closing this closes a generator."""
    if isinstance(source, AsyncIterable):
        items = aiter(source)
        try:
            async for item in items:
                yield item
        finally:
            if isinstance(items, AsyncGenerator | Streaming):
                await items.aclose()
    else:
        try:
            for item in source:
                yield item
        finally:
            if isinstance(source, Generator):
                source.close()
