"""Gives the events of a client's call to its listener."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from ..common.context import CURRENT
from ..common.metadata import Metadata
from ..common.status import Code, Status, StatusRuntimeException
from ..threads import back_pressure
from ..threads.back_pressure import Inbox, is_in_callback, run_callback
from ..threads.executors import AnyExecutor, CallerThread, execute_and_wait
from ..threads.pool import LOG, POOL
from .client_call import StubListener
from .rpc import UNREAD, Rpc
from .vigil import Vigil

UNLIMITED = 2**62
"""A demand that is not counted down."""
_HEADERS_GRACE = 0.1
"""Seconds. grpcio shows no headers as empty ones, and then ends the call at once."""


class Events:
    """Runs callbacks one at a time, and never on grpcio's thread.

    It reads one response ahead. Until that is asked for, it holds no thread.
    """

    _demand = 0
    _held: Any = None
    """A response that waits to be asked for."""
    _abort: Status | None = None
    """How the call ends, if a response is still to be delivered."""
    _crash: Status | None = None
    """How the call ends, since a callback raised."""
    _headers: Metadata | None = None
    _first_read: threading.Event | None = None
    _vigil: Vigil | None = None
    _opening_since: float | None = None
    _is_ready_due = False

    def __init__(
        self,
        rpc: Rpc,
        listener: Any,
        executor: AnyExecutor | None,
        stub: StubListener | None,
    ) -> None:
        self._rpc = rpc
        self._listener = listener
        self._executor = None if executor is POOL else executor
        self._stub = stub
        self._lock = threading.RLock()  # A signal handler may cancel.
        self._turn = threading.Lock()
        self._inbox = Inbox(partial(next, rpc.responses(), None))
        self._responses = iter(self._inbox)

    def run(self) -> None:
        """Delivers from the start, once the call has been given to grpcio."""
        listener, requests = self._listener, self._rpc.requests
        is_stub = isinstance(listener, StubListener)
        if requests and (not is_stub or listener.wants_ready):
            requests.on_room = self._announce_room
            self._open_with(self._tell_ready)
        if not is_stub:
            self._await_headers()
        self._deliver(None)

    def request(self, count: int) -> None:
        with self._lock:
            self._demand += count
            if count and self._held is not None:
                self._resume()

    def abort(self, status: Status) -> None:
        """Ends the call, and drops the responses that have not been delivered."""
        self._rpc.fail(status)
        with self._lock:
            self._abort = self._abort or status
            self._resume()

    def is_held_up(self) -> bool:
        """Whether other work may stall because this thread waits to send."""
        if is_in_callback():
            return self._executor is not None or self._inbox.is_held_up()
        if (since := self._opening_since) is not None:
            return time.monotonic() - since >= back_pressure.PATIENCE
        return self._inbox.is_held_up()

    def _open_with(self, tell: Callable[[Inbox], None]) -> None:
        """Runs a callback that comes before the first read, and so delays it."""
        self._opening_since = time.monotonic()
        tell(self._inbox)
        self._opening_since = None

    def _await_headers(self) -> None:
        self._headers = self._rpc.headers()
        if self._headers.keys():
            self._open_with(self._tell_headers)
        elif not self._rpc.is_done():
            self._first_read = threading.Event()
            POOL.submit(self._tell_headers_of_silent_call, self._first_read)

    def _tell_headers_of_silent_call(self, first_read: threading.Event) -> None:
        if not first_read.wait(_HEADERS_GRACE) and not self._rpc.is_done():
            self._tell_headers(None)

    def _tell_headers(self, reads: Inbox | None) -> None:
        with self._turn:
            headers, self._headers = self._headers, None
            if headers is not None:
                self._tell("onHeaders", (headers,), reads, "Failed to read headers")

    def _announce_room(self) -> None:
        if not self._is_ready_due:
            self._is_ready_due = True
            POOL.submit(self._tell_ready, None)

    def _tell_ready(self, reads: Inbox | None) -> None:
        with self._turn:
            self._is_ready_due = False
            if self._rpc.requests and self._rpc.requests.has_room():
                self._tell("onReady", (), reads, "Failed to call onReady.")

    def _deliver(self, response: Any) -> None:
        """Goes on from a response that was held, if there is one."""
        try:
            if response is None:
                response = self._read_first()
            while response is not None:
                if self._demand < UNLIMITED and not self._claim(response):
                    return
                if self._abort:
                    raise self._abort.asRuntimeException(Metadata())
                with self._turn:
                    self._tell("onMessage", (response,), self._inbox, UNREAD)
                response = next(self._responses, None)
            ending = Status.OK, self._rpc.trailers()
        except StatusRuntimeException as error:
            ending = error.getStatus(), error.getTrailers() or Metadata()
        except Exception as error:  # From an interceptor of a plain grpcio channel.
            ending = Status.fromThrowable(error), Metadata()
        self._close(*ending)

    def _read_first(self) -> Any:
        try:
            response = next(self._responses, None)
        finally:
            if self._first_read:
                self._first_read.set()
        if self._headers is not None and response is not None:
            self._tell_headers(self._inbox)
        return response

    def _claim(self, response: Any) -> bool:
        """Whether to go on. If not, `response` is held."""
        with self._lock:
            if self._demand or self._abort:
                self._demand -= 1
                return True
            self._held = response
            if self._vigil:
                return False
            self._vigil = vigil = Vigil(self._rpc, self.abort)
        self._rpc.when_done(partial(self._outlive_rpc, vigil))
        return False

    def _outlive_rpc(self, vigil: Vigil) -> None:
        if failure := self._rpc.failure:
            self.abort(failure)
        elif self._stub and self._stub.is_blocking_stream:
            self.request(UNLIMITED)
        else:
            vigil.begin()

    def _resume(self) -> None:
        held, self._held = self._held, None
        if held is not None:
            POOL.submit(self._deliver, held)

    def _close(self, status: Status, trailers: Metadata) -> None:
        if self._vigil:
            self._vigil.end()
        with self._turn:
            listener: Any = self._listener
            stub = self._stub
            self._listener = self._stub = None
            if self._crash:
                status, trailers = self._crash, Metadata()
            try:
                self._run(listener.onClose, (status, trailers), None)
            except BaseException as error:
                LOG.exception("Exception thrown by onClose() in ClientCall")
                if stub:  # An interceptor may have kept the end from it.
                    status = Status(Code.CANCELLED, "Failed to call onClose.", error)
                    self._run(stub.onClose, (status, Metadata()), None)

    def _tell(
        self, event: str, arguments: tuple[Any, ...], reads: Inbox | None, fault: str
    ) -> None:
        if self._listener is None or self._crash:
            return
        try:
            self._run(getattr(self._listener, event), arguments, reads)
        except BaseException as error:
            self._crash = Status(Code.CANCELLED, fault, error)
            self.abort(self._crash)

    def _run(
        self, callback: Any, arguments: tuple[Any, ...], reads: Inbox | None
    ) -> None:
        if self._executor is None:
            self._run_here(callback, arguments, reads)
        else:
            task = partial(self._run_here, callback, arguments, reads)
            execute_and_wait(self._executor, task)

    def _run_here(
        self, callback: Any, arguments: tuple[Any, ...], reads: Inbox | None
    ) -> None:
        token = CURRENT.set(self._rpc.context)
        try:
            if type(self._executor) is CallerThread:
                callback(*arguments)  # The caller keeps the duties that it has.
            else:
                run_callback(self._rpc.requests, reads, callback, arguments)
        finally:
            CURRENT.reset(token)
