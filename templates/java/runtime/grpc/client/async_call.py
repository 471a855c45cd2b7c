"""A call of an async stub, whose responses go to an observer."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...lang.arguments import ABSENT, wrong_type
from ...lang.exceptions import IllegalArgumentException, IllegalStateException
from ..common.descriptors import MethodType
from ..common.metadata import Metadata
from ..common.observers import ClientCallStreamObserver, StreamObserver
from ..common.status import Code, Status
from ..threads.callbacks import Runnable, as_function
from .client_call import StubListener
from .events import UNLIMITED
from .stub_calls import CallSource, Plan, opened, start_with


class _ToObserver(StubListener):
    ask: Callable[[int], None] | None = None
    """Asks for the next response, where that is automatic."""
    on_ready: Callable[[], object] | None = None
    _has_response = False

    def __init__(self, observer: StreamObserver[Any], is_stream: bool) -> None:
        self._observer = observer
        self._is_stream = is_stream

    def onMessage(self, message: Any, /) -> None:
        if self._has_response and not self._is_stream:
            text = "More than one responses received for unary or client-streaming call"
            raise Status(Code.INTERNAL, text).asRuntimeException()
        self._has_response = True
        self._observer.onNext(message)
        if self.ask:
            self.ask(1)

    def onReady(self) -> None:
        if self.on_ready:
            self.on_ready()

    def finish(self, status: Status, trailers: Metadata) -> None:
        self.ask = self.on_ready = None
        if status.isOk():
            self._observer.onCompleted()
        else:
            self._observer.onError(status.asRuntimeException(trailers))


class AsyncCall(ClientCallStreamObserver[Any]):
    """Starts a call, and sends its requests.

    Any thread may cancel it, so what is sent after that is dropped and does not raise.
    """

    _initial_count = 1
    _cancellation: tuple[str | None, BaseException | None] | None = None
    _is_started = False
    _is_aborted = False
    _is_completed = False

    def __init__(
        self,
        source: CallSource,
        observer: StreamObserver[Any],
        kind: MethodType,
        request: object = None,
    ) -> None:
        if not hasattr(observer, "onNext"):
            raise wrong_type(observer, "a StreamObserver")
        self._is_stream = not kind.serverSendsOneMessage()
        self._is_completed = kind.clientSendsOneMessage()
        request = request if self._is_completed else ABSENT
        self._listener = listener = _ToObserver(observer, self._is_stream)
        self._call = call = opened(source, listener, request)
        if self._is_stream:
            listener.ask = call.request
        if before_start := getattr(observer, "beforeStart", None):
            before_start(self)
        self._is_started = True
        if listener.ask and isinstance(source, Plan) and source.bare_link:
            listener.ask, self._initial_count = None, UNLIMITED  # No one counts them.
        if cancellation := self._cancellation:
            start_with(call, listener, 0)
            call.cancel(*cancellation)
            return
        try:
            start_with(call, listener, self._widened(self._initial_count), request)
        except IllegalStateException:
            if not self._cancellation:
                raise

    def onNext(self, value: Any, /) -> None:
        if self._is_aborted:
            raise IllegalStateException("Stream was terminated by error")
        if self._is_completed:
            raise IllegalStateException("Stream is already completed")
        try:
            self._call.sendMessage(value)
        except IllegalStateException:
            if not self._cancellation:
                raise

    def onError(self, error: Exception, /) -> None:
        self._is_aborted = True
        self.cancel("Cancelled by client with StreamObserver.onError()", error)

    def onCompleted(self) -> None:
        self._is_completed = True
        try:
            self._call.halfClose()
        except IllegalStateException:
            if not self._cancellation:
                raise

    def cancel(self, message: str | None, cause: BaseException | None, /) -> None:
        self._cancellation = self._cancellation or (message, cause)
        if self._is_started:
            self._call.cancel(message, cause)

    def isReady(self) -> bool:
        return self._call.isReady()

    def setMessageCompression(self, enabled: bool, /) -> None:
        self._call.setMessageCompression(enabled)

    def setOnReadyHandler(self, handler: Runnable, /) -> None:
        self._check_not_started("onReadyHandler")
        self._listener.on_ready = as_function(handler)
        self._listener.wants_ready = True

    def disableAutoRequestWithInitial(self, count: int, /) -> None:
        self._check_not_started("auto flow control")
        self._listener.ask = None
        self._initial_count = 0
        self.request(count)

    def request(self, count: int, /) -> None:
        if count < 0:
            raise IllegalArgumentException("Number requested must be non-negative")
        if self._is_started:
            self._call.request(self._widened(count))
        else:
            self._initial_count += count

    def _widened(self, count: int) -> int:
        """One more than a single response, so that a second is noticed."""
        return 2 if count == 1 and not self._is_stream else count

    def _check_not_started(self, setting: str) -> None:
        if self._is_started:
            raise IllegalStateException(
                f"Cannot alter {setting} after call started. Use ClientResponseObserver"
            )
