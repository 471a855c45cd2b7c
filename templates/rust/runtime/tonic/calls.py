"""A client's call: what it sends, what it receives, and how it fails."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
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

    async def receive(self) -> bytes | None:
        """The next response, or `None` at the end."""
        return await self.result_of(_next_response(self.inner))

    async def only_response(self) -> bytes | None:
        """The response of a call that grpcio takes for a stream, if there is one."""
        data = await self.receive()
        if data is not None and await self.receive() is not None:
            self.inner.cancel()
            if self.has_failed_write:
                await _drain(self.receive)
            raise too_many_responses()
        return data


def too_many_responses() -> Status:
    """The status of a call whose method has only one."""
    return Status.internal("More than one response message.")


async def _next_response(call: Any) -> bytes | None:
    """A message of grpcio's call, or else its real status."""
    try:
        # Unlike `read`, this goes on after a failed write.
        return await anext(aiter(call), None)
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
        return None


async def _drain(
    receive: Callable[[], Awaitable[bytes | None]], owner: object = None
) -> None:
    """Skip what is left. `owner` keeps the channel open meanwhile.

    After a failed write grpcio takes a call for ended, but frees it only then.
    """
    with contextlib.suppress(Status):
        while await receive() is not None:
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
        self._reader = Reader(call.receive)

    async def start(self) -> Any:
        """Wait for the headers and return them; raises if the call was refused."""
        inner = self._call.inner
        headers = await self._call.result_of(inner.initial_metadata())
        if not headers:
            # grpcio reports a refusal as empty headers, and its status a moment later.
            with contextlib.suppress(asyncio.TimeoutError):
                await asyncio.wait_for(self._reader.wait(), _STATUS_WAIT)
        return headers

    async def _read(self) -> Any:
        data = await self._reader.take()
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
            call.has_failed_write = False
            spawn(self._loop, _drain(self._reader.take, self._owner))

    def __del__(self) -> None:
        # Raised if the event loop is closed.
        with contextlib.suppress(RuntimeError):
            self.cancel()
