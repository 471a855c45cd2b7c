"""The `ClientCall` at the end of the interceptors, which reaches the server."""

from __future__ import annotations

import threading
from functools import partial
from typing import Any

from ...lang.arguments import as_int, wrong_type
from ...lang.exceptions import (
    IllegalArgumentException,
    IllegalStateException,
    UnsupportedOperationException,
)
from ..common.descriptors import AnyMethod
from ..common.metadata import Metadata, to_grpcio
from ..common.status import Code, Status, StatusRuntimeException
from ..threads.executors import Adapted, CallerThread
from ..threads.pipe import CAPACITY
from ..threads.pool import POOL
from .call_credentials import CallCredentials, CallInfo, ask
from .call_options import CallOptions
from .client_call import ClientCall, StubListener
from .events import Events
from .link import Link
from .rpc import Rpc
from .vigil import Vigil


class NetworkCall(ClientCall[Any, Any]):
    """Goes to grpcio once it has its credentials, and its request if it has one."""

    _events: Events | None = None
    _vigil: Vigil | None = None
    _stub: StubListener | None = None
    """The listener, if it is a stub's and nothing wraps it."""
    _lacks_credentials = False
    _is_launched = False
    _is_half_closed = False
    _is_cancelled = False
    _is_paced = False

    def __init__(
        self, link: Link, method: AnyMethod, options: CallOptions, *, is_prompt: bool
    ) -> None:
        """A call `is_prompt` if its one request is sure to follow its start."""
        self._rpc = Rpc(link, method, options)
        self._options = options
        self._is_prompt = is_prompt
        self._executor = options._executor or link.executor
        self._lock = threading.RLock()  # A signal handler may cancel.

    def start(self, listener: ClientCall.Listener[Any], headers: Metadata, /) -> None:
        if self._events:
            raise IllegalStateException("Already started")
        self._check_not_cancelled()
        if not hasattr(listener, "onClose"):
            raise wrong_type(listener, "a ClientCall.Listener")
        if not isinstance(headers, Metadata):
            raise wrong_type(headers, "Metadata")
        rpc, credentials = self._rpc, self._options._credentials
        if isinstance(listener, StubListener):
            self._stub = listener
        stub = self._stub or self._options._stub
        if stub and stub.is_blocking_stream and rpc.requests:
            self._is_paced = True
            rpc.requests.room_at = CAPACITY // 2
        rpc.sent_headers = to_grpcio(headers)
        self._lacks_credentials = credentials is not None
        self._events = Events(rpc, listener, self._executor, stub)
        if rpc.requests and not credentials:
            self._launch()
        elif not self._is_prompt:
            self._wait_to_launch(credentials)

    def request(self, count: int, /) -> None:
        events = self._started()
        if as_int(count) < 0:
            raise IllegalArgumentException("Number requested must be non-negative")
        events.request(count)

    def sendMessage(self, message: Any, /) -> None:
        events, rpc = self._started(), self._rpc
        self._check_not_cancelled()
        if self._is_half_closed:
            raise IllegalStateException("call was half-closed")
        message = rpc.prepared(message)
        if rpc.failure:
            self._abort(rpc.failure)
        elif rpc.requests and self._is_paced:
            rpc.requests.push(message)
        elif rpc.requests:
            rpc.requests.send(message, events.is_held_up)
        elif rpc.request is None:
            rpc.request = message
        else:
            self._abort(Status(Code.INTERNAL, "Too many requests"))

    def halfClose(self) -> None:
        self._started()
        self._check_not_cancelled()
        if self._is_half_closed:
            raise IllegalStateException("call already half-closed")
        self._is_half_closed = True
        if self._rpc.requests:
            # After a failure, grpcio's call must be cancelled before the requests end.
            if not self._rpc.failure:
                self._rpc.requests.close()
        elif self._rpc.request is None:
            self._abort(Status(Code.INTERNAL, "Half-closed without a request"))
        elif not self._lacks_credentials:
            self._launch()

    def cancel(self, message: str | None, cause: BaseException | None, /) -> None:
        if not self._is_cancelled:
            self._is_cancelled = True
            self._abort(Status(Code.CANCELLED, message, cause))

    def isReady(self) -> bool:
        if not self._events or self._is_half_closed or self._lacks_credentials:
            return False
        requests = self._rpc.requests
        return requests.has_room() if requests else not self._is_launched

    def setMessageCompression(self, enabled: bool, /) -> None:
        self._started()
        compressor = self._options._compressor
        if not self._rpc.requests:
            self._rpc.change(_compressor=compressor if enabled else None)
        elif not enabled and compressor not in (None, "identity"):
            raise UnsupportedOperationException(
                "grpcio compresses all requests of a stream or none: use another call"
            )

    def _started(self) -> Events:
        if not self._events:
            raise IllegalStateException("Not started")
        return self._events

    def _check_not_cancelled(self) -> None:
        if self._is_cancelled:
            raise IllegalStateException("call was cancelled")

    def _wait_to_launch(self, credentials: CallCredentials | None) -> None:
        rpc = self._rpc
        if not rpc.admit():
            self._launch()
            return
        self._vigil = vigil = Vigil(rpc, self._abort)
        vigil.begin()
        if credentials and not self._is_launched:
            link = rpc.link
            info = CallInfo(rpc.method, self._options, link.authority, link.has_tls)
            # The thread of a blocking call must stay free to end it at its deadline.
            executor = None if type(self._executor) is CallerThread else self._executor
            ask(credentials, info, Adapted(executor or POOL), self._apply, self._abort)

    def _apply(self, headers: Metadata) -> None:
        rpc = self._rpc
        rpc.sent_headers += to_grpcio(headers)
        self._lacks_credentials = False
        if rpc.requests or (self._is_half_closed and rpc.request is not None):
            self._launch()

    def _abort(self, status: Status) -> None:
        if self._events:
            self._events.abort(status)
            self._launch()

    def _launch(self) -> None:
        with self._lock:
            if self._is_launched:
                return
            self._is_launched = True
        vigil, self._vigil = self._vigil, None
        if vigil:
            vigil.end()
        rpc, caller = self._rpc, self._executor
        if type(caller) is not CallerThread:
            rpc.start_then(self._started().run, is_awaited=False)
        elif (
            self._stub
            and rpc.link.is_ours
            and rpc.can_run(rpc.method)
            and not rpc.failure
        ):
            # Only headers or the request were intercepted, so one thread will do.
            caller.execute(partial(self._run_for, self._stub))
        else:
            rpc.start_then(self._started().run, is_awaited=True)

    def _run_for(self, stub: StubListener) -> None:
        try:
            stub.onMessage(self._rpc.run(self._rpc.request))
        except StatusRuntimeException as error:
            stub.onClose(error.getStatus(), error.getTrailers() or Metadata())
        else:
            stub.onClose(Status.OK, Metadata())
