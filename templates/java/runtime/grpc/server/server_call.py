"""One call of a server: between grpcio's iterators and a listener's events."""

from __future__ import annotations

import contextlib
import contextvars
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from ...lang.arguments import wrong_type
from ...lang.exceptions import IllegalStateException
from ..common.attributes import Attributes, SecurityLevel, of_connection, security_level
from ..common.compressions import compression
from ..common.context import CURRENT, Cancellation, Context, Deadline, timed_out
from ..common.descriptors import AnyMethod
from ..common.grpcio import grpc
from ..common.metadata import Metadata, from_grpcio, to_grpcio
from ..common.status import Code, Status, StatusRuntimeException
from ..threads.back_pressure import Inbox, Outbox, is_in_callback, run_callback
from ..threads.pipe import Demand
from ..threads.pool import LOG, POOL
from .interceptors import ServerCall

CRASHED = Status(Code.UNKNOWN, "Application error processing RPC")

_NO_DEADLINE = 1e10
_CANCELLED = Status(Code.CANCELLED, "RPC cancelled")
_NO_RESPONSE = Status(Code.INTERNAL, "Completed without a response")
_TOO_MANY_RESPONSES = Status(Code.INTERNAL, "Too many responses")
_TOO_MANY_REQUESTS = Status(Code.INTERNAL, "Too many requests")
_FAULTS = (_NO_RESPONSE, _TOO_MANY_RESPONSES, _TOO_MANY_REQUESTS)
"""For its listener, a call that ends with one of these was cancelled, as in Java."""

_open_calls: set[OpenCall] = set()


@dataclass
class Host:
    """What a server tells each of its calls."""

    executor: Executor | None = None
    """The threads that the user gave for handlers."""
    negotiates_compression: bool = False
    """Whether it has `NEGOTIATED_COMPRESSION`, which a user's own server may not."""
    values: dict[Any, Any] = field(default_factory=dict)
    """What the context of each call starts with."""
    attributes: Attributes = Attributes.EMPTY
    """What holds for each of its connections."""


class _Uncompressed(NamedTuple):
    message: Any


class OpenCall(ServerCall[Any, Any]):
    """The call that interceptors wrap. Its listener's events run one at a time."""

    outcome: tuple[Status, Metadata | None] | None = None
    _response: Any = None
    _is_closed = False
    """By `close`, and not by a cancellation or a fault."""
    _is_answered = False
    """grpcio has been given the outcome."""
    _is_cancelled = False
    _has_ended = False
    _is_half_closed = False
    _is_ready_due = False
    _has_sent_headers = False
    _compresses_messages = True
    _demand: Demand | None = None
    _inbox: Inbox | None = None

    def __init__(
        self, method: AnyMethod, rpc: Any, host: Host, requests: Iterator[Any] | None
    ) -> None:
        """`requests` is None if grpcio has read the only one."""
        self.method = method
        self.rpc = rpc
        self._host = host
        self._must_skip_compression = host.negotiates_compression
        self._responses = (
            Outbox(has_responses=True) if method._streams_responses else None
        )
        if requests is not None:
            self._demand = Demand()
            self._inbox = Inbox(partial(self._next_request, requests))
        self._turn = threading.RLock()
        self._undecided = threading.Lock()
        self._undecided.acquire()
        self._first = threading.Lock()
        self._untold: list[ServerCall.Listener] = []
        """The listener, for whichever of `serve` and `_end` comes last."""
        self._cancellation = Cancellation()
        left = rpc.time_remaining()
        deadline = Deadline(time.monotonic() + left) if left < _NO_DEADLINE else None
        self._context = Context(host.values, deadline, self._cancellation)
        self._variables = contextvars.copy_context()
        """As with grpcio, they last for this call, whichever threads serve it."""
        _open_calls.add(self)
        if not rpc.add_callback(self._end):
            self._end()

    def getMethodDescriptor(self) -> AnyMethod:
        return self.method

    def request(self, count: int, /) -> None:
        if demand := self._demand:
            demand.add(count)

    def sendHeaders(self, headers: Metadata, /) -> None:
        if not isinstance(headers, Metadata):
            raise wrong_type(headers, "Metadata")
        pairs = to_grpcio(headers)
        if self._is_closed:
            raise IllegalStateException("call is closed")
        if self._has_sent_headers:
            if pairs:
                raise IllegalStateException("sendHeaders has already been called")
            return
        self._has_sent_headers = True
        if not self.outcome:
            with contextlib.suppress(grpc.RpcError):  # The client is gone.
                self.rpc.send_initial_metadata(pairs)

    def sendMessage(self, message: Any, /) -> None:
        if type(message) is not (expected := self.method._response_class):
            if expected is not None:
                raise wrong_type(message, expected.__qualname__)
            if message is None:
                raise wrong_type(message, "a response")
        if self._is_closed:
            raise IllegalStateException("call is closed")
        self._has_sent_headers = True
        if not self._compresses_messages:
            message = _Uncompressed(message)
        if self._responses is not None:
            self._responses.send(message, self._holds_up)
        elif self._response is None:
            self._response = message
        else:
            self._settle(_TOO_MANY_RESPONSES)

    def close(self, status: Status, trailers: Metadata | None, /) -> None:
        if not isinstance(status, Status):
            raise wrong_type(status, "a Status")
        if trailers is not None and not isinstance(trailers, Metadata):
            raise wrong_type(trailers, "Metadata")
        if self._is_closed:
            raise IllegalStateException("call already closed")
        self._is_closed = True
        self._settle(status, trailers)

    def isCancelled(self) -> bool:
        return self._is_cancelled

    def isReady(self) -> bool:
        return self._responses.has_room() if self._responses else not self.outcome

    def setCompression(self, name: str, /) -> None:
        algorithm = compression(name)
        if self._host.negotiates_compression:
            self._must_skip_compression = algorithm is grpc.Compression.NoCompression
        else:
            self.rpc.set_compression(algorithm)

    def setMessageCompression(self, enabled: bool, /) -> None:
        self._compresses_messages = enabled

    def getAttributes(self) -> Attributes:
        return of_connection(self.rpc, self._host.attributes)

    def getAuthority(self) -> str | None:
        return authority(self.rpc)

    def getSecurityLevel(self) -> SecurityLevel:
        return security_level(self.getAttributes())

    def _innermost(self) -> OpenCall:
        return self

    def request_all(self) -> None:
        """As a `request(1)` after each one, without the counting."""
        demand, self._demand = self._demand, None
        if demand:
            demand.end()

    def request_headers(self) -> Metadata:
        return from_grpcio(self.rpc.invocation_metadata())

    def serve(self, start: Callable[..., ServerCall.Listener], *arguments: Any) -> None:
        """Gets the listener from `start`, and then feeds it the requests."""
        with self._turn:
            listener = self._guarded(start, self, *arguments, reads=self._inbox)
            if listener is None:
                listener = ServerCall.Listener()
            if listener._awaits_events():
                if self._responses:
                    self._responses.on_room = partial(self._announce_room, listener)
                if not self._is_cancelled:
                    self._guarded(listener.onReady)
        self._untold.append(listener)
        if self._has_ended:
            self._announce_end()
        if self._inbox:
            self._feed(listener, self._inbox)
            self._inbox = None  # It refers to this call, which holds a response.

    def response(self) -> Any:
        """Waits for the outcome, and hands it to grpcio."""
        self._undecided.acquire()
        assert self.outcome
        status, trailers = self.outcome
        if status._code is Code.OK and not self._responses and self._response is None:
            status = _NO_RESPONSE
        self._is_answered = status not in _FAULTS and self.rpc.is_active()
        if trailers:
            self.rpc.set_trailing_metadata(to_grpcio(trailers))
        if status._code is not Code.OK:
            abort(self.rpc, status)
        return None if self._responses else self._outgoing(self._response)

    def responses(self) -> Iterator[Any]:
        """All that is sent, for any kind of method."""
        for response in self._responses or ():
            yield self._outgoing(response)
        if (response := self.response()) is not None:
            yield response

    def _outgoing(self, response: Any) -> Any:
        if type(response) is _Uncompressed:
            response = response.message
        elif not self._must_skip_compression:
            return response
        self.rpc.disable_next_message_compression()
        return response

    def _holds_up(self) -> bool:
        """Whether a writer that waits for this call's client may stop other work."""
        if (inbox := self._inbox) and inbox.is_held_up():
            return True
        # A thread of the user's may serve any call, and so may one of an executor's.
        is_own_thread = is_in_callback() and self._host.executor is None
        return not is_own_thread and len(_open_calls) > 1

    def _settle(self, status: Status, trailers: Metadata | None = None) -> None:
        """Decides how the call ends. Only the first time counts."""
        if self._first.acquire(False):
            self.outcome = status, trailers
            self._undecided.release()
            if self._responses:
                self._responses.close()

    def _feed(self, listener: ServerCall.Listener, requests: Inbox) -> None:
        only = None  # As in Java, a single request waits for the half-close.
        for request in () if self.outcome else requests:
            if demand := self._demand:
                demand.take()
            if self.method._streams_requests:
                self._tell(listener.onMessage, request, reads=requests)
            elif only is None:
                only = request
            else:
                self._settle(_TOO_MANY_REQUESTS)
            if self.outcome:
                return
        if self._is_half_closed:
            if only is not None:
                self._tell(listener.onMessage, only)
            self._tell(listener.onHalfClose)

    def _tell(self, event: Any, *arguments: Any, reads: Inbox | None = None) -> None:
        with self._turn:
            if not self.outcome:
                self._guarded(event, *arguments, reads=reads)

    def _next_request(self, requests: Iterator[Any]) -> Any:
        try:
            # grpcio may show a cancelled stream as complete. Asking again settles it.
            for _ in range(2):
                if (request := next(requests, None)) is not None:
                    return request
            self._is_half_closed = self.rpc.is_active()
        except grpc.RpcError:
            pass
        return None

    def _guarded(
        self, callback: Callable[..., Any], *arguments: Any, reads: Inbox | None = None
    ) -> Any:
        """Runs a user's code on the server's executor. An exception ends the call."""
        task: Any = (self._run, callback, arguments, reads)
        try:
            if executor := self._host.executor:
                return executor.submit(partial(self._variables.run, *task)).result()
            return self._variables.run(*task)
        except BaseException as error:
            self.crash(error)
            return None

    def _run(self, callback: Any, arguments: Any, reads: Inbox | None) -> Any:
        token = CURRENT.set(self._context)
        try:
            return run_callback(self._responses, reads, callback, arguments)
        finally:
            CURRENT.reset(token)

    def crash(self, error: BaseException) -> None:
        """Logs an exception of the user's code, and keeps its text from the client."""
        if not (self._is_cancelled and isinstance(error, StatusRuntimeException)):
            name = self.method._full_name
            LOG.error("Exception in the handler of %s", name, exc_info=error)
        self._settle(CRASHED)

    def _end(self) -> None:
        """Runs on grpcio's one thread, so it must not block."""
        _open_calls.discard(self)
        if not self._is_answered:
            self._is_cancelled = True
            self._settle(_CANCELLED)
            if self._responses:
                self._responses.close(discard=True)
            deadline = self._context._deadline
            is_late = deadline is not None and deadline.isExpired()
            cause = timed_out() if is_late else _CANCELLED.asRuntimeException()
            self._cancellation.cancel(cause)
        if demand := self._demand:
            demand.end()
        self._has_ended = True
        self._announce_end()

    def _announce_end(self) -> None:
        try:
            listener = self._untold.pop()
        except IndexError:
            return
        if self._responses:
            self._responses.on_room = None
        awaits = (
            listener._awaits_cancel if self._is_cancelled else listener._awaits_events
        )
        if awaits():
            POOL.submit(self._tell_end, listener)
        else:
            self._cancellation.cancel()

    def _tell_end(self, listener: ServerCall.Listener) -> None:
        with self._turn:
            is_cancelled = self._is_cancelled
            self._guarded(listener.onCancel if is_cancelled else listener.onComplete)
        self._cancellation.cancel()

    def _announce_room(self, listener: ServerCall.Listener) -> None:
        if not self._is_ready_due and listener._awaits_events():
            self._is_ready_due = True
            POOL.submit(self._tell_ready, listener)

    def _tell_ready(self, listener: ServerCall.Listener) -> None:
        with self._turn:
            self._is_ready_due = False
            if self.isReady():
                self._guarded(listener.onReady)


def abort(rpc: Any, status: Status) -> None:
    """Raises the exception with which grpcio ends a call."""
    text = (status.getDescription() or "").encode(errors="replace").decode()
    rpc.abort(grpc.StatusCode[status.getCode().name()], text)


def authority(rpc: Any) -> str | None:
    # grpcio has it only under a private name. Should that change, it is not known.
    try:
        host: bytes = rpc._rpc_event.call_details.host
    except AttributeError:
        return None
    return host.decode(errors="replace") or None
