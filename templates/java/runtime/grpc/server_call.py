"""One call of a server: between grpcio's iterators and a handler's observers."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from ..lang.arguments import wrong_type
from ..lang.exceptions import IllegalStateException
from .back_pressure import Inbox, Outbox, is_in_callback, run_callback
from .channels import compression
from .context import CURRENT, Cancellation, Context, Deadline
from .descriptors import AnyMethod
from .grpcio import grpc
from .metadata import Metadata, from_grpcio, to_grpcio
from .observers import ServerCallStreamObserver
from .pipe import Demand
from .status import Code, Status, StatusRuntimeException
from .threads import LOG, POOL

if TYPE_CHECKING:
    from .interceptors import ServerCall

_NO_DEADLINE = 1e10
_CRASHED = Status(Code.UNKNOWN, "Application error processing RPC")
_CANCELLED = Status(Code.CANCELLED, "client cancelled")
_NO_RESPONSE = Status(Code.INTERNAL, "Completed without a response")
_TOO_MANY = Status(Code.INTERNAL, "Too many responses")

_open_calls: set[Responder] = set()


class Host(NamedTuple):
    """What a server tells each of its calls."""

    executor: Executor | None = None
    """The threads that the user gave for handlers."""
    negotiates_compression: bool = False
    """Whether it has `NEGOTIATED_COMPRESSION`, which a user's own server may not."""
    values: dict[Any, Any] = {}  # noqa: RUF012
    """What the context of each call starts with."""


class Responder(ServerCallStreamObserver[Any]):
    """A handler's `responseObserver`. The callbacks of a call run one at a time."""

    _response: Any = None
    _outcome: tuple[Status, Metadata | None] | None = None
    _is_ended_by_handler = False
    _is_answered = False
    """grpcio has been given the outcome."""
    _is_cancelled = False
    _is_ready_due = False
    _is_set_up = False
    _on_ready: Callable[[], object] | None = None
    _on_cancel: Callable[[], object] | None = None
    _on_close: Callable[[], object] | None = None
    _demand: Demand | None = None
    _inbox: Inbox | None = None
    _has_sent_headers = False
    _has_responded = False
    headers: Metadata | None = None
    wrapper: ServerCall | None = None
    """An interceptor's, through which goes all that the handler sends."""

    def __init__(self, method: AnyMethod, rpc: Any, host: Host) -> None:
        self.method = method
        self._host = host
        self._must_skip_compression = host.negotiates_compression
        self.rpc = rpc
        self._responses = (
            Outbox(has_responses=True) if method._streams_responses else None
        )
        self._turn = threading.RLock()
        self._undecided = threading.Lock()
        self._undecided.acquire()
        self._first = threading.Lock()
        self._cancellation = Cancellation()
        left = rpc.time_remaining()
        deadline = Deadline(time.monotonic() + left) if left < _NO_DEADLINE else None
        self.context = Context(host.values, deadline, self._cancellation)
        _open_calls.add(self)
        if not rpc.add_callback(self._end):
            self._end()

    def onNext(self, value: Any, /) -> None:
        self._check_open()
        if self.wrapper is None:
            self.send(value)
            return
        if not self._has_responded:
            self._has_responded = True
            self.wrapper.sendHeaders(Metadata())
        self.wrapper.sendMessage(value)

    def send_headers(self, headers: Metadata) -> None:
        pairs = to_grpcio(headers)
        if not self._has_sent_headers:
            self._has_sent_headers = True
            with contextlib.suppress(grpc.RpcError):  # The client is gone.
                self.rpc.send_initial_metadata(pairs)
        elif pairs:
            raise IllegalStateException("sendHeaders has already been called")

    def send(self, value: Any) -> None:
        if type(value) is not self.method._response_class:
            raise wrong_type(value, self.method._response_class.__qualname__)
        if self._responses is None:
            if self._response is not None:
                self.close(_TOO_MANY)
            self._response = value
        elif not self._responses.send(value, self._holds_up) and not self._on_cancel:
            text = "call already cancelled"
            raise Status(Code.CANCELLED, text).asRuntimeException()

    def _holds_up(self) -> bool:
        """Whether a writer that waits for this call's client may stop other work."""
        if self._inbox and self._inbox.is_held_up():
            return True
        # A thread of the user's may serve any call, and so may one of an executor's.
        is_own_thread = is_in_callback() and self._host.executor is None
        return not is_own_thread and len(_open_calls) > 1

    def onError(self, error: Exception, /) -> None:
        self._finish(Status.fromThrowable(error), Status.trailersFromThrowable(error))

    def onCompleted(self) -> None:
        self._finish(Status.OK, None)

    def _finish(self, status: Status, trailers: Metadata | None) -> None:
        self._check_open()
        self._is_ended_by_handler = True
        if self.wrapper is None:
            self.close(status, trailers)
        else:
            self.wrapper.close(status, trailers or Metadata())

    def isCancelled(self) -> bool:
        return self._is_cancelled

    def isReady(self) -> bool:
        return self._responses.has_room() if self._responses else not self._outcome

    def setOnReadyHandler(self, handler: Callable[[], object], /) -> None:
        self._check_in_setup("onReadyHandler")
        self._on_ready = handler

    def setOnCancelHandler(self, handler: Callable[[], object], /) -> None:
        self._check_in_setup("onCancelHandler")
        self._on_cancel = handler

    def setOnCloseHandler(self, handler: Callable[[], object], /) -> None:
        self._check_in_setup("onCloseHandler")
        self._on_close = handler

    def disableAutoRequest(self) -> None:
        self._check_in_setup("auto flow control")
        self._demand = Demand()
        self._cancellation.watch(self._demand.end)

    def request(self, count: int, /) -> None:
        if self._demand:
            self._demand.add(count)

    def setCompression(self, name: str, /) -> None:
        algorithm = compression(name)
        if self._host.negotiates_compression:
            self._must_skip_compression = algorithm is grpc.Compression.NoCompression
        else:
            self.rpc.set_compression(algorithm)

    def getRequestHeaders(self) -> Metadata:
        if self.headers is None:
            self.headers = from_grpcio(self.rpc.invocation_metadata())
        return self.headers

    def close(self, status: Status, trailers: Metadata | None = None) -> None:
        """Settles how the call ends. Only the first time counts."""
        if self._first.acquire(False):
            self._outcome = status, trailers
            self._undecided.release()
            if self._responses:
                self._responses.close()

    def serve(self, handler: Callable[..., Any], request: Any) -> None:
        """Runs the handler, and then feeds it the requests if they are a stream."""
        is_stream = self.method._streams_requests
        if is_stream:
            self._inbox = Inbox(partial(self._next_request, request))
        with self._turn:
            arguments = (self,) if is_stream else (request, self)
            observer = self._guarded(handler, *arguments, reads=self._inbox)
            self._is_set_up = True
        if self._on_cancel or self._on_close:
            self._cancellation.watch(lambda: POOL.submit(self._run_last_handler))
        if self._on_ready:
            if self._responses:
                self._responses.on_room = self._announce_room
            self._run_ready_handler()
        if self._inbox and not self._is_ended_by_handler:
            self._feed(observer, self._inbox)

    def response(self) -> Any:
        """Waits for the outcome, and hands it to grpcio."""
        self._undecided.acquire()
        assert self._outcome
        status, trailers = self._outcome
        self._is_answered = self.rpc.is_active()
        if trailers:
            self.rpc.set_trailing_metadata(to_grpcio(trailers))
        if status._code is Code.OK:
            if self._responses or self._response is not None:
                if self._must_skip_compression:
                    self.rpc.disable_next_message_compression()
                return self._response
            status = _NO_RESPONSE
        text = (status.getDescription() or "").encode(errors="replace").decode()
        self.rpc.abort(grpc.StatusCode[status.getCode().name()], text)

    def responses(self) -> Iterator[Any]:
        for response in self._responses or ():
            if self._must_skip_compression:
                self.rpc.disable_next_message_compression()
            yield response
        self.response()

    def _feed(self, observer: Any, requests: Inbox) -> None:
        if observer is None:
            # With an outcome, the handler raised or an interceptor refused the call.
            if not self._outcome:
                self._crash(wrong_type(None, "the handler to return a StreamObserver"))
            return
        for request in requests:
            if self._demand:
                self._demand.take()
            with self._turn:
                if self._outcome:
                    break
                self._guarded(_tell, observer, "onNext", request, reads=requests)
        with self._turn:
            if self._is_cancelled:
                error = _CANCELLED.asRuntimeException()
                self._guarded(_tell, observer, "onError", error)
            elif not self._outcome:
                self._guarded(_tell, observer, "onCompleted")

    def _next_request(self, requests: Iterator[Any]) -> Any:
        try:
            # grpcio may show a cancelled stream as complete. Asking again settles it.
            request = next(requests, None) or next(requests, None)
            if request is not None or self.rpc.is_active():
                return request
        except grpc.RpcError:
            pass
        self._end()
        return None

    def _guarded(
        self, callback: Callable[..., Any], *arguments: Any, reads: Inbox | None = None
    ) -> Any:
        """Runs a user's code on the server's executor. An exception ends the call."""
        try:
            if executor := self._host.executor:
                return executor.submit(self._run, callback, arguments, reads).result()
            return self._run(callback, arguments, reads)
        except BaseException as error:
            self._crash(error)
            return None

    def _run(self, callback: Any, arguments: Any, reads: Inbox | None) -> Any:
        token = CURRENT.set(self.context)
        try:
            return run_callback(self._responses, reads, callback, arguments)
        finally:
            CURRENT.reset(token)

    def _crash(self, error: BaseException) -> None:
        if not (self._is_cancelled and isinstance(error, StatusRuntimeException)):
            name = self.method._full_name
            LOG.error("Exception in the handler of %s", name, exc_info=error)
        self.close(_CRASHED)

    def _end(self) -> None:
        """Runs on grpcio's one thread, so it must not block."""
        _open_calls.discard(self)
        if not self._is_answered:
            self._is_cancelled = True
            self.close(_CANCELLED)
            if self._responses:
                self._responses.close(discard=True)
        self._cancellation.cancel()

    def _run_last_handler(self) -> None:
        if handler := self._on_cancel if self._is_cancelled else self._on_close:
            with self._turn:
                self._guarded(handler)

    def _announce_room(self) -> None:
        if not self._is_ready_due:
            self._is_ready_due = True
            POOL.submit(self._run_ready_handler)

    def _run_ready_handler(self) -> None:
        with self._turn:
            self._is_ready_due = False
            if self._on_ready and self.isReady():
                self._guarded(self._on_ready)

    def _check_open(self) -> None:
        if self._is_ended_by_handler:
            raise IllegalStateException("call already closed")

    def _check_in_setup(self, setting: str) -> None:
        if self._is_set_up:
            raise IllegalStateException(
                f"Cannot alter {setting} after the handler has returned"
            )


def _tell(observer: Any, event: str, *arguments: Any) -> None:
    """Looks the method up here, so that one that is missing ends the call too."""
    getattr(observer, event)(*arguments)
