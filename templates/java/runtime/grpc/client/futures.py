"""The one response of a call, as a future."""

from __future__ import annotations

import contextlib
from concurrent import futures
from typing import Any, TypeVar

from ..common.metadata import Metadata
from ..common.status import Code, Status
from ..threads.futures import ListenableFuture
from .client_call import StubListener
from .stub_calls import CallSource, opened, start_with

T = TypeVar("T")


class SingleResponse(StubListener):
    """Settles a future with the one response of a call."""

    _response: Any = None

    def __init__(self) -> None:
        self.result: futures.Future[Any] = futures.Future()

    def onMessage(self, message: Any, /) -> None:
        if self._response is not None:
            text = "More than one value received for unary call"
            raise Status(Code.INTERNAL, text).asRuntimeException()
        self._response = message

    def finish(self, status: Status, trailers: Metadata) -> None:
        if status.isOk() and self._response is None:
            status = Status(Code.INTERNAL, "No value received for unary call")
        with contextlib.suppress(futures.InvalidStateError):  # It was cancelled.
            if status.isOk():
                self.result.set_result(self._response)
            else:
                self.result.set_exception(status.asRuntimeException(trailers))


class CallFuture(ListenableFuture[T]):
    """The response of a call that is under way. Cancelling it cancels the call."""

    def __init__(self, source: CallSource, request: object) -> None:
        listener = SingleResponse()
        self._result = listener.result
        self._call = opened(source, listener, request)
        start_with(self._call, listener, 2, request)

    def _on_cancel(self, may_interrupt: bool) -> None:
        self._call.cancel("GrpcFuture was cancelled", None)
