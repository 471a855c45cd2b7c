"""The calls of blocking stubs. Dropping a stream cancels its call."""

from __future__ import annotations

import contextlib
import sys
import threading
import time
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from ...lang.arguments import ABSENT
from ...lang.exceptions import IllegalStateException, NoSuchElementException
from ..common.descriptors import MethodType
from ..common.metadata import Metadata
from ..common.status import Status, StatusException, StatusRuntimeException
from ..threads.concurrency import TimeoutException, TimeUnit, wait_limit
from ..threads.executors import CallerThread
from ..threads.pipe import CAPACITY, Pipe
from ..threads.pool import POOL
from .client_call import StubListener
from .futures import SingleResponse
from .rpc import Rpc
from .stub_calls import AnyCall, CallSource, Plan, opened, start_with

Request = TypeVar("Request")
Response = TypeVar("Response")

_ABANDONED = "The stream was abandoned"
_INTERRUPTED = "Thread interrupted"


def unary_response(source: CallSource, request: object) -> Any:
    """Waits for the one response. Meanwhile this thread runs the call's listeners."""
    if isinstance(source, Plan) and source.bare_link and Rpc.can_run(source.method):
        return Rpc(source.bare_link, source.method, source.options).run(request)
    listener, thread = SingleResponse(), CallerThread()
    try:
        call = opened(source, listener, request, thread)
        start_with(call, listener, 2, request)
        try:
            thread.run_until(listener.result)
            return listener.result.result()
        except BaseException as error:
            # Java's interceptors see this after a failure too.
            call.cancel(None if listener.is_closed else _INTERRUPTED, error)
            raise
    finally:
        thread.leave()


class _Queueing(StubListener):
    """Keeps the responses that were asked for, until they are read."""

    _ending: tuple[Status, Metadata] | None = None

    def __init__(self) -> None:
        self.responses = Pipe()
        self._stirred = threading.Event()

    def onMessage(self, message: Any, /) -> None:
        self.responses.push(message)

    def onReady(self) -> None:
        self._stirred.set()

    def finish(self, status: Status, trailers: Metadata) -> None:
        self._ending = status, trailers
        self.responses.close()
        self._stirred.set()

    def take(self, timeout: float | None = None) -> Any:
        """The next response, or None at the end."""
        if (response := self.responses.take(timeout)) is None:
            self._raise_failure()
        return response

    def await_room(self, call: AnyCall, timeout: float | None) -> bool:
        """Whether `call` is ready, and not over."""
        end = None if timeout is None else time.monotonic() + timeout
        while not self._ending:
            if call.isReady():
                return True
            left = None if end is None else end - time.monotonic()
            if left is not None and left <= 0:
                raise TimeoutException(f"Waited {timeout} seconds")
            self._stirred.wait(left)
            self._stirred.clear()
        self._raise_failure()
        return False

    def _raise_failure(self) -> None:
        if self._ending and not self._ending[0].isOk():
            raise self._ending[0].asRuntimeException(self._ending[1])


class _Reader:
    """Reads a `ClientCall` as an `Rpc` is read."""

    def __init__(self, source: CallSource, request: object) -> None:
        self._listener = _Queueing()
        self.call = opened(source, self._listener, request)
        start_with(self.call, self._listener, 1, request)

    def read(self) -> Any:
        try:
            return self._listener.take()
        except KeyboardInterrupt as error:
            self.call.cancel(_INTERRUPTED, error)
            raise

    def abandon(self) -> None:
        _abandon(self.call, self._listener)


class ResponseIterator(Iterator[Response]):
    """The responses of a stream. A failure raises `StatusRuntimeException`."""

    _reader: Any = None
    _call: AnyCall | None = None
    _next: Response | None = None

    def __init__(self, source: CallSource, request: object) -> None:
        if (
            isinstance(source, Plan)
            and source.bare_link
            and source.method._type is MethodType.SERVER_STREAMING
        ):
            self._reader = rpc = Rpc(source.bare_link, source.method, source.options)
            rpc.request = rpc.prepared(request)
            rpc.start()
        else:
            self._reader = _Reader(source, request)
            self._call = self._reader.call

    def hasNext(self) -> bool:
        """Waits for a response or the end, and returns whether it is a response."""
        if self._next is None:
            self._next = self._reader.read()
        return self._next is not None

    def next(self) -> Response:
        """Returns the next response; raises `NoSuchElementException` at the end."""
        for response in self:
            return response
        raise NoSuchElementException

    def __next__(self) -> Response:
        self.hasNext()
        response, self._next = self._next, None
        if response is None:
            raise StopIteration
        if self._call:
            self._call.request(1)
        return response

    def __del__(self) -> None:
        if self._call:
            self._reader.abandon()
        elif self._reader:
            self._reader.cancel(_ABANDONED)


class BlockingClientCall(Generic[Request, Response]):
    """A stream of a `BlockingV2Stub`. A failure raises `StatusException`.

    One thread may read while another writes. A timeout raises `TimeoutException`.
    """

    _next: Response | None = None
    _is_started = False
    _is_cancelled = False

    def __init__(self, source: Plan, request: object = ABSENT) -> None:
        self._listener = listener = _Queueing()
        listener.wants_ready = listener.is_blocking_stream = True
        self._is_half_closed = request is not ABSENT
        self._call = opened(source, listener, request, POOL)
        start_with(self._call, listener, CAPACITY if source.bare_link else 1, request)
        self._is_started = True

    def read(
        self, timeout: float | None = None, unit: TimeUnit | None = None, /
    ) -> Response | None:
        """Waits for the next response; returns None at the end."""
        self._await_next(wait_limit(timeout, unit))
        response, self._next = self._next, None
        if response is not None:
            self._call.request(1)
        return response

    def hasNext(self) -> bool:
        """Waits for a response or the end, and returns whether it is a response."""
        self._await_next(None)
        return self._next is not None

    def write(
        self,
        request: Request,
        timeout: float | None = None,
        unit: TimeUnit | None = None,
        /,
    ) -> bool:
        """Sends a request; returns False if the server has already succeeded."""
        if self._is_half_closed:
            raise IllegalStateException("Stream is already completed")
        try:
            if not self._listener.await_room(self._call, wait_limit(timeout, unit)):
                return False
        except StatusRuntimeException as error:
            raise checked(error) from error.__cause__
        try:
            self._call.sendMessage(request)
        except IllegalStateException:
            if not self._is_cancelled:  # Another thread may just have done that.
                raise
        return True

    def halfClose(self) -> None:
        """Tells the server that no more requests will come."""
        if self._is_half_closed:
            raise IllegalStateException("call already half-closed")
        self._is_half_closed = True
        if not self._is_cancelled:
            self._call.halfClose()

    def cancel(self, message: str | None, cause: BaseException | None, /) -> None:
        """Ends the call with CANCELLED."""
        self._is_cancelled = True
        self._call.cancel(message, cause)

    def _await_next(self, timeout: float | None) -> None:
        if self._next is None:
            try:
                self._next = self._listener.take(timeout)
            except StatusRuntimeException as error:
                raise checked(error) from error.__cause__

    def __iter__(self) -> Iterator[Response]:
        while (response := self.read()) is not None:
            yield response

    def __del__(self) -> None:
        if self._is_started:
            _abandon(self._call, self._listener)


def _abandon(call: AnyCall, listener: StubListener) -> None:
    """Cancels a call whose stream was dropped."""
    # On another thread, since a finalizer may run under a lock of an interceptor.
    if not listener.is_closed and not sys.is_finalizing():
        with contextlib.suppress(RuntimeError):  # No thread starts during the exit.
            POOL.submit(call.cancel, _ABANDONED, None)


def checked(error: StatusRuntimeException) -> StatusException:
    return error.getStatus().asException(error.getTrailers())
