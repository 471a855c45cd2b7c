"""One call of a client, under each kind of stub."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, NoReturn

from ..lang.arguments import wrong_type
from ..lang.exceptions import IllegalStateException
from .back_pressure import Outbox
from .channels import Channel
from .context import CURRENT, Deadline
from .descriptors import AnyMethod
from .grpcio import grpc
from .metadata import Metadata, from_grpcio, to_grpcio
from .status import Code, Status, StatusRuntimeException
from .threads import POOL

_READERS = threading.BoundedSemaphore(256)
"""The threads that may wait for the responses of unary calls that do not block."""


class CallOptions(NamedTuple):
    """What a stub gives to each of its calls."""

    channel: Channel
    deadline: Deadline | None = None
    wait_for_ready: bool | None = None
    compression: Any = None
    credentials: Any = None
    inbound_limit: int | None = None
    outbound_limit: int | None = None


class ClientCall:
    """Its methods raise `StatusRuntimeException` where grpcio has `RpcError`.

    A single response is read as a stream, since grpcio's own way hangs if a second one
    comes. That takes a thread, so calls beyond the `_READERS` do without; as do those
    on a user's own channel, whose unary interceptors must run.
    """

    _rpc: Any = None
    _failure: Status | None = None
    """Why this side refused or cancelled the call."""
    _refusal: Status | None = None
    """A response was too large or one too many, however well grpcio's call ended."""
    _is_stream = False
    _is_half_closed = False

    def __init__(self, options: CallOptions, method: AnyMethod, request: Any) -> None:
        self._options = options
        self._link = options.channel._link
        self.method = method
        self.context = CURRENT.get()
        self.requests = Outbox() if method._streams_requests else None
        self._request = None if self.requests else self._checked(request)

    def run(self) -> Any:
        """The response of a unary call, by grpcio's quickest way if that will do."""
        options = self._options
        is_limited = options.inbound_limit is not None
        if is_limited or self.context._cancellation or options.channel._captures:
            self.start()
            return self.read()
        if not (arguments := self._enter()):
            raise self._error()
        try:
            begin = self._link.blocking_callable(self.method)
            if self._link.is_ours:
                self._rpc = rpc = begin(self._request, **arguments)
                response = next(rpc, None)
                if next(rpc, None) is not None:
                    self._refuse_second_response()
            else:
                response, self._rpc = begin.with_call(self._request, **arguments)
            if response is not None:
                return response
        except grpc.RpcError as error:
            self._rpc = error
        except ValueError as error:
            self._refuse(error)
        except BaseException as error:  # Such as KeyboardInterrupt.
            self.cancel("Thread interrupted", error)
            raise
        finally:
            self._link.leave()
        raise self._error()

    def start_then(self, reader: Callable[[], object]) -> None:
        """Starts the call, and runs `reader` on a thread when it may `read`."""
        is_unary = not (self.method._streams_requests or self.method._streams_responses)
        if is_unary and not (self._link.is_ours and _READERS.acquire(False)):
            self.start(has_reader=False)
            self.when_done(lambda: POOL.submit(reader))
            return
        try:
            self.start()
        finally:
            if is_unary:
                self.when_done(_READERS.release)
        POOL.submit(reader)

    def start(self, *, has_reader: bool = True) -> None:
        method, limit = self.method, self._options.inbound_limit
        self._is_stream = method._streams_responses or (
            has_reader and self._link.is_ours
        )
        if arguments := self._enter():
            request = iter(self.requests) if self.requests else self._request
            try:
                begin = self._link.callable(method, limit, self._is_stream)
                self._rpc = begin(request, **arguments)
            except grpc.RpcError as error:
                self._rpc = error
            except BaseException as error:
                self._link.leave()
                self._refuse(error)
        if self._rpc is None:
            self._close_requests()
            return
        if self._failure:
            self._rpc.cancel()
        if self.context._cancellation:
            self.context._cancellation.watch(self._follow_context)
        self.when_done(self._release)

    def when_done(self, callback: Callable[[], object]) -> None:
        """`callback` must not block, since grpcio's one thread may run it."""
        if self._rpc is None:
            callback()
        else:
            self._rpc.add_done_callback(lambda _: callback())

    def read(self) -> Any:
        """The one response, or the next of a stream and None at its end."""
        if self.method._streams_responses:
            return self._next()
        response = self._next()
        if response is None:
            raise self._error()
        if self._is_stream and self._next() is not None:
            self._refuse_second_response()
        return response

    def _next(self) -> Any:
        response = self._refusal or self._receive()
        if type(response) is Status:
            self._refuse_response(response)
        return response

    def _refuse_second_response(self) -> NoReturn:
        text = "More than one value received for unary call"
        cause = Status(Code.INTERNAL, text).asRuntimeException()
        self._refuse_response(Status(Code.CANCELLED, "Failed to read message.", cause))

    def _refuse_response(self, status: Status) -> NoReturn:
        self._refusal = status
        self._fail(status)
        raise status.asRuntimeException(Metadata())

    def _receive(self) -> Any:
        if self._rpc is not None:
            try:
                if not self._is_stream:
                    response = self._rpc.result()
                elif (response := next(self._rpc, None)) is not None:
                    return response
            except (grpc.RpcError, grpc.FutureCancelledError):
                pass
            except BaseException as error:  # Such as KeyboardInterrupt.
                self.cancel("Thread interrupted", error)
                raise
            else:
                self._capture()
                return response
            self._capture()
        raise self._error()

    def responses(self) -> Iterator[Any]:
        if self.method._streams_responses:
            while (response := self.read()) is not None:
                yield response
        elif (response := self._next()) is not None:
            # As Java's observers do, it takes no response, and the first of two.
            yield response
            if self._is_stream and self._next() is not None:
                self._refuse_second_response()

    def failure(self) -> StatusRuntimeException | None:
        """Of a call that is over."""
        is_ok = self._rpc is not None and self._rpc.code() is grpc.StatusCode.OK
        return None if is_ok else self._error()

    def write(self, request: Any, timeout: float | None = None) -> bool:
        """Waits for room, and returns whether the call was still open to take it."""
        return self._open_requests().put(self._checked(request), timeout)

    def send(self, request: Any, holds_up: Callable[[], bool]) -> None:
        """As `Outbox.send`."""
        self._open_requests().send(self._checked(request), holds_up)

    def _open_requests(self) -> Outbox:
        if self._is_half_closed or not self.requests:
            raise IllegalStateException("Stream is already completed")
        return self.requests

    def half_close(self) -> None:
        if self._is_half_closed or not self.requests:
            raise IllegalStateException("call already half-closed")
        self._is_half_closed = True
        self.requests.close()

    def cancel(self, message: str | None, cause: BaseException | None = None) -> None:
        self._fail(Status(Code.CANCELLED, message, cause))

    def _fail(self, status: Status) -> None:
        if self._rpc is None or not self._rpc.done():
            self._failure = self._failure or status
            if self._rpc is not None:
                self._rpc.cancel()
                self._close_requests()  # Only now, or it would pass for a half-close.

    def _enter(self) -> dict[str, Any] | None:
        """grpcio's arguments, unless the call fails before it starts."""
        channel, deadline, wait_for_ready, compression, credentials = self._options[:5]
        if inherited := self.context._deadline:
            deadline = min(deadline or inherited, inherited)
        timeout = deadline._seconds_left() if deadline else None
        if (configured := self._link.timeout(self.method)) is not None:
            timeout = configured if timeout is None else min(timeout, configured)
        headers: tuple[Any, ...] = ()
        for each in channel._interceptors:
            headers += to_grpcio(each._sent) if each._sent else ()
        if timeout is not None and timeout <= 0:
            text = "ClientCall started after deadline exceeded"
            self._fail(Status(Code.DEADLINE_EXCEEDED, text))
        elif self.context.isCancelled():
            self._follow_context()
        elif not self._failure and self._link.enter():
            return {
                "timeout": timeout,
                "metadata": headers or None,
                "credentials": credentials,
                "wait_for_ready": wait_for_ready,
                "compression": compression,
            }
        self._fail(Status(Code.UNAVAILABLE, "Channel shutdown invoked"))
        return None

    def _refuse(self, error: BaseException) -> None:
        """grpcio raises ValueError if `shutdownNow` overtakes the start of a call."""
        if not (isinstance(error, ValueError) and self._link.is_forced):
            raise error
        self._fail(_FORCED)

    def _follow_context(self) -> None:
        deadline = self.context._deadline
        if deadline and deadline.isExpired():
            self._fail(Status(Code.DEADLINE_EXCEEDED, "context timed out"))
        else:
            self.cancel("Context cancelled", self.context.cancellationCause())

    def _release(self) -> None:
        self._close_requests()
        if self.context._cancellation:
            self.context._cancellation.forget(self._follow_context)
        self._link.leave()

    def _close_requests(self) -> None:
        if self.requests:
            self.requests.close(discard=True)

    def _capture(self) -> None:
        for headers, trailers in self._options.channel._captures:
            headers.set(from_grpcio(self._rpc.initial_metadata()))
            trailers.set(from_grpcio(self._rpc.trailing_metadata()))

    def _error(self) -> StatusRuntimeException:
        rpc = self._rpc
        code = Code[rpc.code().name] if rpc else Code.CANCELLED
        if code is Code.CANCELLED and (self._failure or self._link.is_forced):
            return (self._failure or _FORCED).asRuntimeException(Metadata())
        status = Status(code, rpc.details() or None)
        if code is Code.OK:
            status = Status(Code.INTERNAL, "No value received for unary call")
        return status.asRuntimeException(from_grpcio(rpc.trailing_metadata()))

    def _checked(self, request: Any) -> Any:
        if type(request) is not self.method._request_class:
            raise wrong_type(request, self.method._request_class.__qualname__)
        limit = self._options.outbound_limit
        if limit is not None and (size := request.getSerializedSize()) > limit:
            text = f"message too large {size} > {limit}"
            cause = Status(Code.RESOURCE_EXHAUSTED, text).asRuntimeException()
            self.cancel("Failed to stream message", cause)
        return request


_FORCED = Status(Code.UNAVAILABLE, "Channel shutdownNow invoked")
