# To a type checker that lacks grpcio, the base from it is `Any`.
# mypy: allow-subclassing-any
"""The base of every generated server: it runs a handler for each call."""

from __future__ import annotations

import asyncio
import contextlib
import copy
import inspect
import logging
import sys
from collections.abc import Awaitable, Callable
from email.utils import formatdate
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeAlias, TypeVar

from .envelopes import Request, Response
from .grpcio import grpc
from .interceptor import InterceptedService, Interceptor, chained, intercepted
from .limits import HandlerLimits
from .method import Method
from .settings import Settings
from .status import Code, Status
from .streaming import Streaming, check_stream, each_of
from .tasks import Reader

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")
Handler: TypeAlias = Callable[[Request[Any]], Awaitable[Response[Any]]]

_LOGGER = logging.getLogger("tonic")
_GRPC_CODES = {code.value[0]: code for code in grpc.StatusCode}
_HANDLER_KINDS: dict[tuple[bool, bool], Callable[[Any], Any]] = {
    (False, False): grpc.unary_unary_rpc_method_handler,
    (True, False): grpc.stream_unary_rpc_method_handler,
    (False, True): grpc.unary_stream_rpc_method_handler,
    (True, True): grpc.stream_stream_rpc_method_handler,
}
"""By whether grpcio streams the requests, and the responses."""
_NEEDS_ASYNCIO = (
    "a Rust-style service runs on asyncio: add it to tonic's Server or to "
    "grpc.aio.server(), not to grpc.server()"
)


class Service(
    Settings, InterceptedService[Any, Any], grpc.GenericRpcHandler, Generic[T]
):
    """For `Server.add_service`, or `add_generic_rpc_handlers` of a grpc.aio server."""

    _limits: HandlerLimits | None = None
    _is_hosted = False
    """Whether tonic's `Server` runs it, and not a server of the user's."""

    def __init__(self, inner: T) -> None:
        if isinstance(inner, type):
            raise TypeError(f"expected an instance of {inner.__name__}, got the class")
        self._inner = inner
        self._routes: dict[str, Any] = {}
        self._add_routes(inner)

    @classmethod
    def new(cls, inner: T) -> Self:  # type: ignore[override]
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

    def _behind(self, interceptor: Interceptor) -> Self:
        other = self.clone()
        other._interceptor = chained(interceptor, self._interceptor)
        return other

    def _hosted(self, limits: HandlerLimits | None) -> Self:
        """A copy for tonic's `Server`."""
        other = copy.copy(self)
        other._limits, other._is_hosted = limits, True
        return other.clone()

    @property
    def service(self) -> Any:  # type: ignore[override, unused-ignore]
        """What grpcio asks for the handler of each call."""
        # A synchronous server looks for this as soon as the service is added.
        if sys._getframe(1).f_globals.get("__name__") == "grpc._server":
            raise TypeError(_NEEDS_ASYNCIO)
        return self._route

    def _route(self, handler_call_details: grpc.HandlerCallDetails) -> Any:
        try:
            asyncio.get_running_loop()
        except RuntimeError:
            raise TypeError(_NEEDS_ASYNCIO) from None
        return self._routes.get(handler_call_details.method)

    def _add_routes(self, inner: T) -> None:
        """Generated: one call below for each method."""

    def _unary(self, method: Method, handler: Handler) -> None:
        self._add(method, handler, takes_stream=False, gives_stream=False)

    def _client_streaming(self, method: Method, handler: Handler) -> None:
        self._add(method, handler, takes_stream=True, gives_stream=False)

    def _server_streaming(self, method: Method, handler: Handler) -> None:
        self._add(method, handler, takes_stream=False, gives_stream=True)

    def _streaming(self, method: Method, handler: Handler) -> None:
        self._add(method, handler, takes_stream=True, gives_stream=True)

    def _add(
        self, method: Method, handler: Handler, takes_stream: bool, gives_stream: bool
    ) -> None:
        if inspect.isasyncgenfunction(handler) or inspect.isgeneratorfunction(handler):
            raise TypeError(
                f"the handler of {method.path} uses yield: write an async def that "
                "returns Response.new(...), with a generator in it for a stream"
            )

        async def respond(received: object, context: Any) -> Response[Any]:
            request = self._request(context)
            if takes_stream:
                request._message = _Requests(context, method, self._decoding_limit)
            else:
                if not isinstance(received, bytes):
                    received = await _only_request(context)
                request._message = method.request.decode(received, self._decoding_limit)
            return await handler(request)

        async def answer(received: object, context: Any) -> bytes | None:
            try:
                if self._limits is None:
                    response = await respond(received, context)
                else:
                    pending = partial(respond, received, context)
                    response = await self._limits.run(context, pending)
                if not isinstance(response, Response):
                    kind = type(response).__name__
                    raise TypeError(f"a handler returned {kind}, not Response")
                if gives_stream:
                    await self._send_stream(method, response, context)
                    return None
                data = method.response.encode(response._message, self._encoding_limit)
                if response._metadata or response._received or self._compression:
                    await self._send_headers(response, context)
                self._prepare_message(context)
                return data
            except Status as raised:
                status = raised
            except asyncio.CancelledError:
                # If only the handler was cancelled, the client is still waiting.
                status = Status.cancelled("")
            except Exception:
                _LOGGER.exception("The handler of %s failed", method.path)
                status = Status.unknown("")
            if status.code() is Code.Ok and gives_stream:
                context.set_details(_sendable(status.message()))
                context.set_trailing_metadata(status._trailers())
                return None
            await _end(context, status)

        # Left to read the one request itself, grpcio never ends a call that has none.
        # But that kind is what the interceptors of a user's server expect.
        kind = _HANDLER_KINDS[takes_stream or self._is_hosted, gives_stream]
        self._routes[method.path] = kind(answer)

    def _request(self, context: Any) -> Request[Any]:
        """The request without its message, as the interceptor leaves it."""
        request: Request[Any] = Request(None)
        request._context = context
        if self._interceptor is None:
            return request
        return intercepted(self._interceptor, request)

    def _prepare_message(self, context: Any) -> None:
        # Once one of its services compresses, tonic's `Server` does so for all.
        if self._is_hosted and not self._compression:
            context.disable_next_message_compression()

    async def _send_headers(self, response: Response[Any], context: Any) -> None:
        if self._compression and not self._is_hosted:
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
                self._prepare_message(context)
                await _on_the_wire(context.write(data))


class _Requests(Streaming[Any]):
    """What a client streams."""

    def __init__(self, context: Any, method: Method, limit: int) -> None:
        self._reader = Reader(partial(_receive, context))
        self._codec = method.request
        self._limit = limit

    async def _read(self) -> Any:
        data = await self._reader.take()
        return None if data is None else self._codec.decode(data, self._limit)


async def _only_request(context: Any) -> bytes:
    data = await _on_the_wire(context.read())
    if not isinstance(data, bytes):
        raise Status.internal("Missing request message.")
    if isinstance(await _on_the_wire(context.read()), bytes):
        raise Status.internal("More than one request message.")
    return data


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


def _sendable(message: str) -> str:
    return message.encode(errors="replace").decode()


async def _end(context: Any, status: Status) -> NoReturn:
    if status.code() is Code.Ok:
        # grpcio cannot end well without the response. tonic's client would say this.
        status = Status.internal("Missing response message.")
    # `abort` raises `AbortError`, which grpcio expects back.
    with contextlib.suppress(grpc.aio.InternalError, grpc.aio.UsageError):
        message = _sendable(status.message())
        await context.abort(_GRPC_CODES[status.code()], message, status._trailers())
    # The client is gone. grpcio logs any other way out as a fault.
    raise asyncio.CancelledError
