# Only a program with services has grpcio, so type checkers must do without it.
# mypy: disable-error-code="import-not-found, import-untyped"
# pyright: reportMissingImports=false
"""A client's call that streams in either direction."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import grpc

from .metadata import MetadataMap
from .status import Status
from .streaming import Streaming, each_of

T = TypeVar("T")

_STATUS_WAIT = 0.25
"""Seconds. Only a foreign server that sends empty headers and then idles costs them."""

_senders: set[asyncio.Task[None]] = set()
"""The event loop holds its tasks only weakly."""


class Call:
    """grpcio's call, with the task that feeds it and the ways in which it fails."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self._failure: Exception | None = None

    def send_all(self, source: object, encode: Callable[[Any], bytes]) -> None:
        """Send a stream's messages, each once the one before it has left."""
        # grpcio's own sender outlives the call, and swallows what the stream raises.
        sender = asyncio.create_task(self._send_all(source, encode))
        _senders.add(sender)
        sender.add_done_callback(_senders.discard)
        self.inner.add_done_callback(lambda _: sender.cancel())

    async def _send_all(self, source: object, encode: Callable[[Any], bytes]) -> None:
        try:
            async with contextlib.aclosing(each_of(source)) as messages:
                async for message in messages:
                    data = encode(message)
                    try:
                        await self.inner.write(data)
                    except (grpc.aio.AioRpcError, asyncio.InvalidStateError):
                        return  # The call is over, and its reader learns why.
            await self.inner.done_writing()
        except Exception as error:
            self._failure = error
            self.inner.cancel()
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


class Responses(Streaming[Any]):
    """What a server streams. Dropping it cancels the call."""

    def __init__(self, call: Call, decode: Callable[[bytes], Any], owner: object):
        self._call = call
        self._decode = decode
        self._owner = owner
        """Keeps the channel open."""
        self._first: asyncio.Future[Any] | None = None

    async def start(self) -> Any:
        """Wait for the headers and return them; raises if the call was refused."""
        inner = self._call.inner
        headers = await self._call.result_of(inner.initial_metadata())
        if not headers:
            # grpcio reports a refusal as empty headers, and its status a moment later.
            first = self._first = asyncio.ensure_future(inner.read())
            first.add_done_callback(lambda _: first.cancelled() or first.exception())
            await asyncio.wait([first], timeout=_STATUS_WAIT)
            if first.done():
                await self._call.result_of(first)
        return headers

    async def _read(self) -> Any:
        step, self._first = self._first or self._call.inner.read(), None
        data = await self._call.result_of(step)
        if not isinstance(data, bytes):
            return None
        try:
            return self._decode(data)
        except Status:
            self.cancel()
            raise

    async def _trailers(self) -> MetadataMap | None:
        return MetadataMap._received(await self._call.inner.trailing_metadata())

    async def aclose(self) -> None:
        await super().aclose()
        self.cancel()

    def cancel(self) -> None:
        """End the call, unless it has ended."""
        self._call.inner.cancel()

    def __del__(self) -> None:
        # Raised if the event loop is closed.
        with contextlib.suppress(RuntimeError):
            self.cancel()
