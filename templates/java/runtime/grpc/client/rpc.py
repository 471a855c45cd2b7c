"""One call of a client, on grpcio."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from ...lang.arguments import wrong_type
from ..common.cancellation import status_of_cancelled
from ..common.compressions import COMPRESSIONS
from ..common.context import CURRENT
from ..common.descriptors import AnyMethod, MethodType
from ..common.grpcio import grpc
from ..common.metadata import Metadata, from_grpcio
from ..common.status import Code, Status, StatusRuntimeException
from ..threads.back_pressure import Outbox
from ..threads.concurrency import TimeUnit
from ..threads.pool import POOL
from .call_options import CallOptions
from .link import Link

FORCED = Status(Code.UNAVAILABLE, "Channel shutdownNow invoked")
UNREAD = "Failed to read message."
_UNSENT = "Failed to stream message"

_READERS = threading.BoundedSemaphore(256)
"""The threads that may wait for the responses of unary calls that do not block."""


class Rpc:
    """Its methods raise `StatusRuntimeException` where grpcio has `RpcError`.

    A single response is read as a stream, since grpcio's own way hangs if a second one
    comes. That takes a thread, so calls beyond the `_READERS` do without; as do those
    on a user's own channel, whose unary interceptors must run.
    """

    _rpc: Any = None
    failure: Status | None = None
    """Why this side refused or cancelled the call."""
    _refusal: Status | None = None
    """A response was too large or one too many, however well grpcio's call ended."""
    _is_stream = False
    _is_admitted = False
    request: Any = None
    """The `prepared` request, of a method that has one."""
    sent_headers: tuple[Any, ...] = ()

    def __init__(self, link: Link, method: AnyMethod, options: CallOptions) -> None:
        self._options = options
        self.link = link
        self.method = method
        self.context = CURRENT.get()
        self.requests: Outbox | None = None
        if method._streams_requests:
            threshold = options._ready_threshold
            self.requests = _MeteredOutbox(threshold) if threshold else Outbox()

    def change(self, **options: Any) -> None:
        """Changes options of a call that has yet to `start`."""
        self._options = self._options._with(**options)

    @staticmethod
    def can_run(method: AnyMethod) -> bool:
        """Whether `run` takes calls of this method."""
        is_generated = method._request_class and method._response_class
        return bool(is_generated) and method._type is MethodType.UNARY

    def run(self, request: Any) -> Any:
        """The response of a unary call, by grpcio's quickest way if that will do."""
        self.request = self.prepared(request)
        if self._options._inbound_limit is not None or self.context._cancellation:
            self.start()
            return self.read()
        if not (arguments := self._enter()):
            raise self._error()
        try:
            begin = self.link.blocking_callable(self.method)
            if self.link.is_ours:
                self._rpc = rpc = begin(self.request, **arguments)
                if self.failure:
                    rpc.cancel()
                response = next(rpc, None)
                if next(rpc, None) is not None:
                    self._refuse_second_response()
            else:
                response, self._rpc = begin.with_call(self.request, **arguments)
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
            self.link.leave()
        raise self._error()

    def admit(self) -> bool:
        """Counts it as open from now, if the channel allows. It must `start` later."""
        if (seconds := self.seconds_left()) is not None:
            self._options = self._options.withDeadlineAfter(seconds, TimeUnit.SECONDS)
            if seconds <= 0:
                return False
        self._is_admitted = self.link.enter()
        return self._is_admitted

    def start_then(self, reader: Callable[[], object], *, is_awaited: bool) -> None:
        """Starts the call, and runs `reader` on a thread when it may `read`.

        A call that a thread `is_awaited` by does not count among the `_READERS`.
        """
        is_unary = not (self.method._streams_requests or self.method._streams_responses)
        is_counted = is_unary and self.link.is_ours and not is_awaited
        has_reader = _READERS.acquire(False) if is_counted else self.link.is_ours
        try:
            self.start(has_reader=has_reader)
        except Exception as error:
            self.fail(Status(Code.INTERNAL, "Failed to start the call", error))
            self._close_requests()
        finally:
            if is_counted and has_reader:
                self.when_done(_READERS.release)
        if is_unary and not has_reader:
            self.when_done(lambda: POOL.submit(reader))
        else:
            POOL.submit(reader)

    def start(self, *, has_reader: bool = True) -> None:
        method, limit = self.method, self._options._inbound_limit
        self._is_stream = method._streams_responses or (
            has_reader and self.link.is_ours
        )
        if arguments := self._enter():
            request = iter(self.requests) if self.requests else self.request
            try:
                begin = self.link.callable(method, limit, self._is_stream)
                self._rpc = begin(request, **arguments)
            except grpc.RpcError as error:
                self._rpc = error
            except BaseException as error:
                self.link.leave()
                self._refuse(error)
        if self._rpc is None:
            self._close_requests()
            return
        if self.failure:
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
        response: Any = self._refusal or self._receive()
        if type(response) is Status:
            self._refuse_response(response)
        if self.method._response_class is None and response is not None:
            try:  # Here, since a user's marshaller must not run on grpcio's thread.
                return self.method._parse_response(response)
            except Exception as error:
                self._refuse_response(Status(Code.CANCELLED, UNREAD, error))
        return response

    def _refuse_second_response(self) -> NoReturn:
        text = "More than one value received for unary call"
        cause = Status(Code.INTERNAL, text).asRuntimeException()
        self._refuse_response(Status(Code.CANCELLED, UNREAD, cause))

    def _refuse_response(self, status: Status) -> NoReturn:
        self._refusal = status
        self.fail(status)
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
                return response
        raise self._error()

    def responses(self) -> Iterator[Any]:
        """All that the server sends, however many the method allows."""
        while (response := self._next()) is not None:
            yield response
            if not self._is_stream:
                return

    def headers(self) -> Metadata:
        """Waits for the server's headers, or for the end of a call that has none."""
        return from_grpcio(self._rpc and self._rpc.initial_metadata())

    def trailers(self) -> Metadata:
        return from_grpcio(self._rpc.trailing_metadata())

    def is_done(self) -> bool:
        """Of a call that has been started."""
        return self._rpc is None or self._rpc.done()

    def cancel(self, message: str | None, cause: BaseException | None = None) -> None:
        self.fail(Status(Code.CANCELLED, message, cause))

    def fail(self, status: Status) -> None:
        if self._rpc is None or not self._rpc.done():
            self.failure = self.failure or status
            if self._rpc is not None:
                self._rpc.cancel()
                self._close_requests()  # Only now, or it would pass for a half-close.

    def seconds_left(self) -> float | None:
        """By the options, the context and the service config."""
        deadline = self._options._deadline
        if inherited := self.context._deadline:
            deadline = min(deadline or inherited, inherited)
        seconds = deadline._seconds_left() if deadline else None
        if (configured := self.link.timeout(self.method)) is not None:
            return configured if seconds is None else min(seconds, configured)
        return seconds

    def _enter(self) -> dict[str, Any] | None:
        """grpcio's arguments, unless the call fails before it starts."""
        options, timeout = self._options, self.seconds_left()
        if timeout is not None and timeout <= 0:
            text = "ClientCall started after deadline exceeded"
            self.fail(Status(Code.DEADLINE_EXCEEDED, text))
        elif self.context.isCancelled():
            self._follow_context()
        elif options._compressor not in COMPRESSIONS:
            text = f"Unable to find compressor by name {options._compressor}"
            self.fail(Status(Code.INTERNAL, text))
        elif not self.failure and (self._is_admitted or self.link.enter()):
            return {
                "timeout": timeout,
                "metadata": self.sent_headers or None,
                "credentials": options._grpcio_credentials,
                "wait_for_ready": options._wait_for_ready,
                "compression": COMPRESSIONS[options._compressor],
            }
        self.fail(Status(Code.UNAVAILABLE, "Channel shutdown invoked"))
        if self._is_admitted:
            self.link.leave()
        return None

    def _refuse(self, error: BaseException) -> None:
        """grpcio raises ValueError if `shutdownNow` overtakes the start of a call."""
        if not (isinstance(error, ValueError) and self.link.is_forced):
            raise error
        self.fail(FORCED)

    def context_status(self) -> Status:
        """How a call ends whose context is cancelled."""
        deadline = self.context._deadline
        if deadline and deadline.isExpired():
            return Status(Code.DEADLINE_EXCEEDED, "context timed out")
        return status_of_cancelled(self.context) or Status.CANCELLED

    def _follow_context(self) -> None:
        self.fail(self.context_status())

    def _release(self) -> None:
        self._close_requests()
        if self.context._cancellation:
            self.context._cancellation.forget(self._follow_context)
        self.link.leave()

    def _close_requests(self) -> None:
        if self.requests:
            self.requests.close(discard=True)

    def _error(self) -> StatusRuntimeException:
        rpc = self._rpc
        code = Code[rpc.code().name] if rpc else Code.CANCELLED
        if code is Code.CANCELLED and (self.failure or self.link.is_forced):
            return (self.failure or FORCED).asRuntimeException(Metadata())
        status = Status(code, rpc.details() or None)
        if code is Code.OK:
            status = Status(Code.INTERNAL, "No value received for unary call")
        return status.asRuntimeException(from_grpcio(rpc.trailing_metadata()))

    def prepared(self, request: Any) -> Any:
        """What grpcio takes for a request. One that cannot be sent fails the call."""
        method, limit = self.method, self._options._outbound_limit
        if method._request_class is None:
            try:
                request = method._serialize_request(request)
            except Exception as error:
                self.cancel(_UNSENT, error)
                return b""
        elif type(request) is not method._request_class:
            raise wrong_type(request, method._request_class.__qualname__)
        if limit is not None and (size := _size(request)) > limit:
            text = f"message too large {size} > {limit}"
            cause = Status(Code.RESOURCE_EXHAUSTED, text).asRuntimeException()
            self.cancel(_UNSENT, cause)
        return request


class _MeteredOutbox(Outbox):
    """Has no room either while it holds `threshold` bytes."""

    def __init__(self, threshold: int) -> None:
        super().__init__()
        self._threshold = threshold
        self._bytes = 0

    def has_room(self) -> bool:
        return self._bytes < self._threshold and super().has_room()

    def _add(self, item: Any) -> bool:
        self._bytes += _size(item)
        return super()._add(item)

    def take(self, timeout: float | None = None) -> Any:
        if (item := super().take(timeout)) is not None:
            with self._changed:
                before = self._bytes
                self._bytes = after = before - _size(item)
            if after < self._threshold <= before and (on_room := self.on_room):
                on_room()
        return item


def _size(request: Any) -> int:
    return len(request) if isinstance(request, bytes) else request.getSerializedSize()
