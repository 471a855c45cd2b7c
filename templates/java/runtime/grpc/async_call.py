"""A call of an async stub, whose responses go to an observer."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from ..lang.arguments import wrong_type
from ..lang.exceptions import IllegalStateException
from .back_pressure import Inbox, run_callback
from .client_call import ClientCall
from .metadata import Metadata
from .observers import ClientCallStreamObserver, StreamObserver
from .pipe import Demand
from .status import Code, Status, StatusRuntimeException
from .threads import POOL


class AsyncCall(ClientCallStreamObserver[Any]):
    """Runs the callbacks of one call one at a time, and never on grpcio's thread."""

    _on_ready: Callable[[], object] | None = None
    _demand: Demand | None = None
    _is_ready_due = False
    _is_started = False
    _is_aborted = False

    def __init__(self, call: ClientCall, observer: StreamObserver[Any]) -> None:
        if not hasattr(observer, "onNext"):
            raise wrong_type(observer, "a StreamObserver")
        self._call = call
        self._observer = observer
        self._turn = threading.Lock()
        self._inbox = Inbox(partial(next, call.responses(), None))
        if before_start := getattr(observer, "beforeStart", None):
            before_start(self)
        self._is_started = True
        call.start_then(partial(call.context.run, self._deliver))
        if self._demand:
            call.when_done(self._demand.end)
        if call.requests and self._on_ready:
            call.requests.on_room = self._announce_room
            self._announce_room()

    def onNext(self, value: Any, /) -> None:
        if self._is_aborted:
            raise IllegalStateException("Stream was terminated by error")
        self._call.send(value, self._inbox.is_held_up)

    def onError(self, error: Exception, /) -> None:
        self._is_aborted = True
        self.cancel("Cancelled by client with StreamObserver.onError()", error)

    def onCompleted(self) -> None:
        self._call.half_close()

    def cancel(self, message: str | None, cause: BaseException | None, /) -> None:
        self._call.cancel(message, cause)

    def isReady(self) -> bool:
        return self._call.requests is not None and self._call.requests.has_room()

    def setOnReadyHandler(self, handler: Callable[[], object], /) -> None:
        self._check_not_started("onReadyHandler")
        self._on_ready = handler

    def disableAutoRequestWithInitial(self, count: int, /) -> None:
        self._check_not_started("auto flow control")
        self._demand = Demand()
        self._demand.add(count)

    def request(self, count: int, /) -> None:
        if self._demand:
            self._demand.add(count)

    def _check_not_started(self, setting: str) -> None:
        if self._is_started:
            raise IllegalStateException(
                f"Cannot alter {setting} after call started. Use ClientResponseObserver"
            )

    def _announce_room(self) -> None:
        if not self._is_ready_due:
            self._is_ready_due = True
            POOL.submit(self._call.context.run, self._run_ready_handler)

    def _run_ready_handler(self) -> None:
        with self._turn:
            self._is_ready_due = False
            try:
                if self._on_ready and self.isReady():
                    self._run(self._on_ready)
            except Exception as error:
                self.cancel("Failed to call onReady.", error)

    def _deliver(self) -> None:
        try:
            for response in self._inbox:
                if self._demand:
                    self._demand.take()
                self._pass_on(response)
        except StatusRuntimeException as error:
            with self._turn:
                self._run(self._observer.onError, error)
        else:
            with self._turn:
                self._run(self._observer.onCompleted)

    def _pass_on(self, response: Any) -> None:
        try:
            with self._turn:
                self._run(self._observer.onNext, response, reads=self._inbox)
        except Exception as error:
            status = Status(Code.CANCELLED, "Failed to read message.", error)
            self.cancel(status.getDescription(), error)
            raise status.asRuntimeException(Metadata()) from error

    def _run(
        self, callback: Callable[..., object], *args: Any, reads: Inbox | None = None
    ) -> None:
        run_callback(self._call.requests, reads, callback, args)
