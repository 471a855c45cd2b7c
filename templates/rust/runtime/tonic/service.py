# To a type checker that lacks grpcio, the base from it is `Any`.
# mypy: allow-subclassing-any
"""The base of every generated server: it runs a handler for each call."""

from __future__ import annotations

import asyncio
import contextlib
import copy
import logging
from collections.abc import Awaitable, Callable
from email.utils import formatdate
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NoReturn, TypeAlias, TypeVar

from .envelopes import Interceptor, Request, Response, intercepted
from .grpcio import grpc
from .method import Method
from .settings import Settings
from .status import Status
from .streaming import Streaming, check_stream, each_of
from .tasks import Reader

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")
Handler: TypeAlias = Callable[[Request[Any]], Awaitable[Response[Any]]]

_LOGGER = logging.getLogger("tonic")
_GRPC_CODES = {code.value[0]: code for code in grpc.StatusCode}


class Service(Settings, grpc.GenericRpcHandler, Generic[T]):
    """For `Server.add_service`, or `add_generic_rpc_handlers` of a grpc.aio server."""

    NAME: ClassVar[str]
    """The service's full name in the schema."""
    _timeout: float | None = None

    def __init__(self, inner: T) -> None:
        if isinstance(inner, type):
            raise TypeError(f"expected an instance of {inner.__name__}, got the class")
        self._inner = inner
        self._routes: dict[str, Any] = {}
        self._add_routes(inner)

    @classmethod
    def new(cls, inner: T) -> Self:
        """Serve the methods of `inner`."""
        return cls(inner)

    from_arc = new

    @classmethod
    def with_interceptor(cls, inner: T, interceptor: Interceptor) -> Self:
        """Like `new`, but each request first passes through `interceptor`."""
        service = cls(inner)
        service._interceptor = interceptor
        return service

    def clone(self) -> Self:
        """Another server of the same methods."""
        other = copy.copy(self)
        other._routes = {}
        other._add_routes(self._inner)
        return other

    def service(self, handler_call_details: grpc.HandlerCallDetails) -> Any:
        """grpcio asks this for the handler of each call."""
        return self._routes.get(handler_call_details.method)

    def _add_routes(self, inner: T) -> None:
        """Generated: one call below for each method."""

    def _unary(self, method: Method, handler: Handler) -> None:
        self._add(grpc.unary_unary_rpc_method_handler, method, handler, False)

    def _client_streaming(self, method: Method, handler: Handler) -> None:
        self._add(grpc.stream_unary_rpc_method_handler, method, handler, False)

    def _server_streaming(self, method: Method, handler: Handler) -> None:
        self._add(grpc.unary_stream_rpc_method_handler, method, handler, True)

    def _streaming(self, method: Method, handler: Handler) -> None:
        self._add(grpc.stream_stream_rpc_method_handler, method, handler, True)

    def _add(self, kind: Any, method: Method, handler: Handler, streams: bool) -> None:
        async def answer(received: object, context: Any) -> bytes | None:
            try:
                request = self._request(method, received, context)
                pending = handler(request)
                if self._timeout is not None:
                    pending = _within(self._timeout, pending)
                response = await pending
                if not isinstance(response, Response):
                    kind = type(response).__name__
                    raise TypeError(f"a handler returned {kind}, not Response")
                if streams:
                    await self._send_stream(method, response, context)
                    return None
                data = method.response.encode(response._message, self._encoding_limit)
                if response._metadata or response._received or self._compression:
                    await self._send_headers(response, context)
                return data
            except Status as raised:
                status = raised
            except asyncio.CancelledError:
                # If only the handler was cancelled, the client is still waiting.
                status = Status.cancelled("")
            except Exception:
                _LOGGER.exception("The handler of %s failed", method.path)
                status = Status.unknown("")
            await _end(context, status)

        self._routes[method.path] = kind(answer)

    def _request(self, method: Method, received: object, context: Any) -> Request[Any]:
        request: Request[Any] = Request(None)
        request._context = context
        if self._interceptor is not None:
            request = intercepted(self._interceptor, request)
        if isinstance(received, bytes):
            request._message = method.request.decode(received, self._decoding_limit)
        else:
            request._message = _Requests(context, method, self._decoding_limit)
        return request

    async def _send_headers(self, response: Response[Any], context: Any) -> None:
        if self._compression:
            context.set_compression(self._compression)
        headers = response.metadata()._to_send()
        if "date" not in response.metadata():
            # As tonic does. It lets a client tell an open stream from a refusal.
            headers += (("date", formatdate(usegmt=True)),)
        await _on_the_wire(context.send_initial_metadata(headers))

    async def _send_stream(
        self, method: Method, response: Response[Any], context: Any
    ) -> None:
        check_stream(response._message)
        await self._send_headers(response, context)
        async with contextlib.aclosing(each_of(response._message)) as messages:
            async for message in messages:
                if isinstance(message, Status):
                    raise message
                data = method.response.encode(message, self._encoding_limit)
                await _on_the_wire(context.write(data))


class _Requests(Streaming[Any]):
    """What a client streams."""

    def __init__(self, context: Any, method: Method, limit: int) -> None:
        self._reader = Reader(partial(_receive, context))
        self._codec = method.request
        self._limit = limit

    async def _read(self) -> Any:
        data = (await self._reader.take()).result()
        return None if data is None else self._codec.decode(data, self._limit)


async def _receive(context: Any) -> bytes | None:
    data = await _on_the_wire(context.read())
    if isinstance(data, bytes):
        return data
    # grpcio reports a broken stream as ended, and cancels the handler only then.
    # A second read lets that come first, so that half an upload is not taken.
    await _on_the_wire(context.read())
    return None


async def _on_the_wire(step: Awaitable[T]) -> T:
    try:
        return await step
    except grpc.aio.BaseError:
        raise Status.cancelled("the call has ended") from None


async def _within(timeout: float, pending: Awaitable[T]) -> T:
    task = asyncio.ensure_future(pending)
    try:
        if not (await asyncio.wait([task], timeout=timeout))[0]:
            raise Status.cancelled("Timeout expired")
        return task.result()
    finally:
        task.cancel()


async def _end(context: Any, status: Status) -> NoReturn:
    # `abort` raises `AbortError`, which grpcio expects back.
    with contextlib.suppress(grpc.aio.InternalError, grpc.aio.UsageError):
        message = status.message().encode(errors="replace").decode()
        await context.abort(_GRPC_CODES[status.code()], message, status._trailers())
    # The client is gone. grpcio logs any other way out as a fault.
    raise asyncio.CancelledError
