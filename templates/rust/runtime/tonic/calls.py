"""A client's call that streams in either direction."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from .grpcio import grpc
from .metadata import MetadataMap
from .status import Status
from .streaming import Streaming, each_of
from .tasks import Reader, spawn

T = TypeVar("T")

_STATUS_WAIT = 0.25
"""Seconds. Only a foreign server that sends empty headers and then idles costs them."""

_FAILED_WRITE = "Internal error from Core"
"""When a write meets the end of a call, grpcio sets this status until the real one is
in. That comes only once the remaining messages have been read."""


class Call:
    """grpcio's call, with the task that feeds it and the ways in which it fails."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self.has_failed_write = False
        self._failure: Exception | None = None

    def send_all(self, source: object, encode: Callable[[Any], bytes]) -> None:
        """Send a stream's messages, each once the one before it has left."""
        # grpcio's own sender outlives the call, and swallows what the stream raises.
        sender = spawn(asyncio.get_running_loop(), self._send_all(source, encode))
        self.inner.add_done_callback(lambda _: sender.cancel())

    async def _send_all(self, source: object, encode: Callable[[Any], bytes]) -> None:
        try:
            async with contextlib.aclosing(each_of(source)) as messages:
                async for message in messages:
                    if not await _was_sent(self.inner.write(encode(message))):
                        self.has_failed_write = True
                        return
            await _was_sent(self.inner.done_writing())
        except Exception as error:
            if not self.inner.cancel():
                raise  # The call ended first, so only the event loop can report it.
            self._failure = error
        except asyncio.CancelledError:
            self.inner.cancel()
            raise

    async def result_of(self, step: Awaitable[T]) -> T:
        """What a step of the call gives; raises `Status`, or what the stream raised."""
        was_cancelled = self.inner.cancelled()
        try:
            return await step
        except grpc.aio.AioRpcError as error:
            raise self._failure or Status._received(error) from None
        except asyncio.CancelledError:
            # grpcio raises this for a cancelled call too, though the task goes on.
            if self._failure:
                raise self._failure from None
            if was_cancelled:
                raise Status.cancelled("the call was cancelled") from None
            self.inner.cancel()
            raise


async def _received(call: Any) -> AsyncGenerator[bytes, None]:
    """Each message of grpcio's call, and then its real status."""
    try:
        # Unlike `read`, this goes on after a failed write.
        async for data in call:
            yield data
    except grpc.aio.AioRpcError as error:
        if error.details() != _FAILED_WRITE:
            raise
        for _ in range(1000):
            if await call.details() != _FAILED_WRITE:
                break
            await asyncio.sleep(0.001)
        if (code := await call.code()) is not grpc.StatusCode.OK:
            headers, trailers = error.initial_metadata(), await call.trailing_metadata()
            details = await call.details()
            raise grpc.aio.AioRpcError(code, headers, trailers, details) from None


async def _next(messages: AsyncIterator[bytes]) -> bytes | None:
    return await anext(messages, None)


async def _drain(reader: Reader, owner: object) -> None:
    """`owner` keeps the channel open meanwhile."""
    with contextlib.suppress(grpc.aio.AioRpcError):
        while (await reader.take()).result() is not None:
            pass


async def _was_sent(step: Awaitable[None]) -> bool:
    """If not, the call is over, and its reader learns why."""
    try:
        await step
    except (grpc.aio.AioRpcError, grpc.aio.BaseError, asyncio.InvalidStateError):
        return False
    return True


class Responses(Streaming[Any]):
    """What a server streams. Dropping it cancels the call."""

    def __init__(self, call: Call, decode: Callable[[bytes], Any], owner: object):
        self._call = call
        self._decode = decode
        self._owner = owner
        """Keeps the channel open."""
        self._loop = asyncio.get_running_loop()
        self._reader = Reader(partial(_next, _received(call.inner)))

    async def start(self) -> Any:
        """Wait for the headers and return them; raises if the call was refused."""
        inner = self._call.inner
        headers = await self._call.result_of(inner.initial_metadata())
        if not headers:
            # grpcio reports a refusal as empty headers, and its status a moment later.
            first = self._reader.peek()
            await asyncio.wait([first], timeout=_STATUS_WAIT)
            if first.done():
                await self._call.result_of(first)
        return headers

    async def _read(self) -> Any:
        data = await self._call.result_of(await self._reader.take())
        if data is None:
            if self._call.inner.cancelled():
                raise Status.cancelled("the call was cancelled")
            return None
        try:
            return self._decode(data)
        except Status:
            self.cancel()
            raise

    async def _trailers(self) -> MetadataMap | None:
        return MetadataMap._received(await self._call.inner.trailing_metadata())

    async def aclose(self) -> None:
        self.cancel()
        await super().aclose()

    def cancel(self) -> None:
        """End the call, unless it has ended."""
        call = self._call
        call.inner.cancel()
        if call.has_failed_write and not self._has_ended and self._loop.is_running():
            # grpcio takes it for ended, but frees it only when all has been read.
            call.has_failed_write = False
            spawn(self._loop, _drain(self._reader, self._owner))

    def __del__(self) -> None:
        # Raised if the event loop is closed.
        with contextlib.suppress(RuntimeError):
            self.cancel()
