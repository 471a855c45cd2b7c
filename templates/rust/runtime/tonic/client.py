"""The base of every generated client."""

from __future__ import annotations

import asyncio
import copy
from functools import partial
from typing import TYPE_CHECKING, Any

from .calls import Call, Responses
from .channel import Channel, Endpoint
from .envelopes import Interceptor, Request, Response, intercepted
from .grpcio import grpc
from .method import Method
from .settings import Settings
from .status import Status
from .streaming import check_stream

if TYPE_CHECKING:
    from typing_extensions import Self


class Client(Settings):
    """Calls one service. A call that fails raises `Status`."""

    def __init__(self, inner: Channel | grpc.aio.Channel) -> None:
        if not isinstance(inner, Channel | grpc.aio.Channel):
            raise TypeError(
                f"expected a Channel of tonic or grpc.aio, got {type(inner).__name__}"
            )
        self._owner = inner
        self._channel: Any = inner._inner if isinstance(inner, Channel) else inner
        self._timeout = inner._timeout if isinstance(inner, Channel) else None
        self._callables: dict[Method, Any] = {}

    @classmethod
    async def connect(cls, dst: str | Endpoint) -> Self:
        """Connect to a URL, with TLS for `https://`; raises `transport.Error`."""
        return cls(await Endpoint.new(dst).connect())

    @classmethod
    def new(cls, inner: Channel | grpc.aio.Channel) -> Self:
        """A client on a channel, which may be grpcio's own."""
        return cls(inner)

    @classmethod
    def with_interceptor(
        cls, inner: Channel | grpc.aio.Channel, interceptor: Interceptor
    ) -> Self:
        """A client whose requests each pass through `interceptor`."""
        client = cls(inner)
        client._interceptor = interceptor
        return client

    def clone(self) -> Self:
        """Another client on the same channel."""
        return copy.copy(self)

    async def _unary(self, method: Method, request: Any) -> Response[Any]:
        message, metadata, timeout = self._prepared(request)
        call = self._callable(method, "unary_unary")(
            method.request.encode(message, self._encoding_limit),
            metadata=metadata,
            timeout=timeout if self._timeout is None else self._sooner(timeout),
            compression=self._compression,
        )
        try:
            data = await call
        except grpc.aio.AioRpcError as error:
            raise Status._received(error) from None
        return await self._response(method, call, data)

    async def _client_streaming(self, method: Method, request: Any) -> Response[Any]:
        source, metadata, timeout = self._prepared(request)
        call = self._sending(
            method, "stream_unary", source, metadata, self._sooner(timeout)
        )
        return await self._response(
            method, call.inner, await call.result_of(call.inner)
        )

    async def _server_streaming(self, method: Method, request: Any) -> Response[Any]:
        message, metadata, timeout = self._prepared(request)
        inner = self._callable(method, "unary_stream")(
            method.request.encode(message, self._encoding_limit),
            metadata=metadata,
            timeout=timeout,
            compression=self._compression,
        )
        return await self._streamed_response(method, Call(inner))

    async def _streaming(self, method: Method, request: Any) -> Response[Any]:
        call = self._sending(method, "stream_stream", *self._prepared(request))
        return await self._streamed_response(method, call)

    def _prepared(self, request: Any) -> tuple[Any, Any, float | None]:
        """The message or stream of a request, its metadata, and its timeout."""
        if not isinstance(request, Request):
            if self._interceptor is None:
                return request, None, None
            request = Request(request)
        if self._interceptor is not None:
            request = intercepted(self._interceptor, request)
        if request._metadata is None and request._context is None:
            return request._message, None, request._timeout
        return request._message, request.metadata()._to_send(), request._time_left()

    def _sooner(self, timeout: float | None) -> float | None:
        return min((t for t in (timeout, self._timeout) if t is not None), default=None)

    def _callable(self, method: Method, kind: str) -> Any:
        # It carries bytes, since grpcio turns the errors of a serializer into `None`.
        if method not in self._callables:
            self._callables[method] = getattr(self._channel, kind)(method.path)
        return self._callables[method]

    def _sending(
        self,
        method: Method,
        kind: str,
        source: object,
        metadata: Any,
        timeout: float | None,
    ) -> Call:
        check_stream(source)
        start = self._callable(method, kind)
        call = Call(
            start(metadata=metadata, timeout=timeout, compression=self._compression)
        )
        call.send_all(
            source, partial(method.request.encode, limit=self._encoding_limit)
        )
        return call

    async def _response(
        self, method: Method, call: Any, data: bytes | None
    ) -> Response[Any]:
        if data is None:
            raise Status.internal("Missing response message.")
        response = Response(method.response.decode(data, self._decoding_limit))
        response._received = (
            await call.initial_metadata(),
            await call.trailing_metadata(),
        )
        return response

    async def _streamed_response(self, method: Method, call: Call) -> Response[Any]:
        decode = partial(method.response.decode, limit=self._decoding_limit)
        responses = Responses(call, decode, self._owner)
        try:
            headers = await asyncio.wait_for(responses.start(), self._timeout)
        except BaseException as error:
            responses.cancel()
            if isinstance(error, asyncio.TimeoutError) and self._timeout is not None:
                raise Status.deadline_exceeded("Deadline Exceeded") from None
            raise
        response = Response(responses)
        response._received = (headers,)
        return response
