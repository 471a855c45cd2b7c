"""The base of every generated client."""

from __future__ import annotations

import asyncio
import copy
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from . import batches
from .calls import Call, Responses
from .channel import Channel, Endpoint, split_origin
from .envelopes import Request, Response
from .grpcio import grpc
from .interceptor import (
    InterceptedChannel,
    InterceptedService,
    Interceptor,
    chained,
    intercepted,
)
from .method import GrpcMethod, Method
from .settings import Settings
from .status import Status
from .std import TIMEOUT_KEY, parsed_timeout
from .streaming import check_stream

if TYPE_CHECKING:
    from typing_extensions import Self

Transport: TypeAlias = "Channel | grpc.aio.Channel | InterceptedService[Any, Any]"


class Client(Settings):
    """Calls one service. A call that fails raises `Status`."""

    def __init__(self, inner: Transport) -> None:
        if isinstance(inner, InterceptedChannel):
            self._interceptor = inner._interceptor
            inner = inner._channel
        if not isinstance(inner, Channel | grpc.aio.Channel):
            raise TypeError(
                f"expected a Channel of tonic or grpc.aio, got {type(inner).__name__}"
            )
        self._channel = inner
        self._timeout = inner._timeout if isinstance(inner, Channel) else None
        self._callables: dict[tuple[Method, int], Any] = {}
        self._prefix = ""
        self._is_direct = not (isinstance(inner, Channel) and inner._takes_turns)
        """Whether a call starts at once, on this channel and at its method's path."""

    @classmethod
    async def connect(cls, dst: str | Endpoint) -> Self:
        """Connect to a URL, with TLS for `https://`; raises `transport.Error`."""
        return cls(await Endpoint.new(dst).connect())

    @classmethod
    def new(cls, inner: Transport) -> Self:
        """A client on a channel, which may be grpcio's own."""
        return cls(inner)

    @classmethod
    def with_interceptor(cls, inner: Transport, interceptor: Interceptor) -> Self:
        """A client whose requests each pass through `interceptor`."""
        client = cls(inner)
        client._interceptor = chained(interceptor, client._interceptor)
        return client

    @classmethod
    def with_origin(cls, inner: Transport, origin: str) -> Self:
        """A client that puts the URL's path before each method's.

        As in tonic, the host is the channel's: see `Endpoint.origin`.
        """
        client = cls(inner)
        client._prefix = split_origin(origin)[1]
        client._is_direct &= not client._prefix
        return client

    def clone(self) -> Self:
        """Another client on the same channel."""
        return copy.copy(self)

    async def _unary(self, method: Method, request: Any) -> Response[Any]:
        if not self._is_direct:
            return await self._dispatch(Client._unary, method, request)
        message, metadata, timeout = self._prepared(method, request)
        data = method.request.encode(message, self._encoding_limit)
        if self._timeout is not None:
            timeout = self._sooner(timeout)
        if batches.IS_SUPPORTED and isinstance(self._channel, Channel):
            channel = self._channel._receiving(self._decoding_limit)
            call = batches.UnaryCall(channel, method.path, timeout)
            answer = await call.exchange(data, metadata or (), self._compression)
            return self._response(method, answer, call.headers, call.trailers)
        inner = self._callable(method, f"unary_{self._single_kind()}")(
            data, metadata=metadata, timeout=timeout, compression=self._compression
        )
        return await self._single_response(method, Call(inner))

    async def _client_streaming(self, method: Method, request: Any) -> Response[Any]:
        if not self._is_direct:
            return await self._dispatch(Client._client_streaming, method, request)
        source, metadata, timeout = self._prepared(method, request)
        kind = f"stream_{self._single_kind()}"
        call = self._sending(method, kind, source, metadata, self._sooner(timeout))
        return await self._single_response(method, call)

    async def _server_streaming(self, method: Method, request: Any) -> Response[Any]:
        if not self._is_direct:
            return await self._dispatch(Client._server_streaming, method, request)
        message, metadata, timeout = self._prepared(method, request)
        inner = self._callable(method, "unary_stream")(
            method.request.encode(message, self._encoding_limit),
            metadata=metadata,
            timeout=timeout,
            compression=self._compression,
        )
        return await self._streamed_response(method, Call(inner))

    async def _streaming(self, method: Method, request: Any) -> Response[Any]:
        if not self._is_direct:
            return await self._dispatch(Client._streaming, method, request)
        call = self._sending(method, "stream_stream", *self._prepared(method, request))
        return await self._streamed_response(method, call)

    async def _dispatch(
        self,
        kind: Callable[[Client, Method, Any], Awaitable[Response[Any]]],
        method: Method,
        request: Any,
    ) -> Response[Any]:
        """Make the call when its turn has come, through a client that is direct."""
        direct, method = copy.copy(self), copy.copy(method)
        direct._is_direct, direct._callables = True, {}
        method.path = self._prefix + method.path
        if not isinstance(self._channel, Channel):
            return await kind(direct, method, request)
        async with self._channel._turn(self._decoding_limit) as channel:
            direct._channel, direct._timeout = channel, channel._timeout
            return await kind(direct, method, request)

    def _prepared(self, method: Method, request: Any) -> tuple[Any, Any, float | None]:
        """The message or stream of a request, its metadata, and its timeout."""
        if not isinstance(request, Request):
            if self._interceptor is None:
                return request, None, None
            request = Request(request)
        if self._interceptor is not None:
            called = GrpcMethod(*method.path.split("/")[-2:])
            request = intercepted(self._interceptor, request, called)
        if request._metadata is None and request._context is None:
            return request._message, None, None
        metadata = request.metadata()
        timeout = parsed_timeout(metadata.get(TIMEOUT_KEY))
        return request._message, metadata._to_send(), timeout

    def _sooner(self, timeout: float | None) -> float | None:
        return min((t for t in (timeout, self._timeout) if t is not None), default=None)

    def _single_kind(self) -> str:
        """What grpcio is told of a method with one response.

        Its "unary" hangs on a second, but the interceptors of its channel expect that.
        """
        return "stream" if isinstance(self._channel, Channel) else "unary"

    def _callable(self, method: Method, kind: str) -> Any:
        key = method, self._decoding_limit
        if key not in self._callables:
            channel = self._channel
            if isinstance(channel, Channel):
                channel = channel._receiving(self._decoding_limit)
            # It carries bytes, since grpcio turns a serializer's errors into `None`.
            self._callables[key] = getattr(channel, kind)(method.path)
        return self._callables[key]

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

    async def _single_response(self, method: Method, call: Call) -> Response[Any]:
        if self._single_kind() == "stream":
            data = await call.only_response()
        else:
            data = await call.result_of(call.inner)
        headers = await call.inner.initial_metadata()
        trailers = await call.inner.trailing_metadata()
        return self._response(method, data, headers, trailers)

    def _response(
        self, method: Method, data: bytes | None, headers: Any, trailers: Any
    ) -> Response[Any]:
        if data is None:
            raise Status.internal("Missing response message.")
        response = Response(method.response.decode(data, self._decoding_limit))
        response._received = (headers, trailers)
        return response

    async def _streamed_response(self, method: Method, call: Call) -> Response[Any]:
        decode = partial(method.response.decode, limit=self._decoding_limit)
        responses = Responses(call, decode, self._channel)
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
