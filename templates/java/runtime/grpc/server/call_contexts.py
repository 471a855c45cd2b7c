"""`Contexts`, which joins contexts with interceptors and statuses."""

from __future__ import annotations

from typing import Any

from ...lang.arguments import wrong_type
from ..common.cancellation import status_of_cancelled
from ..common.context import Context
from ..common.metadata import Metadata
from ..common.status import Status
from .interceptors import ServerCall, ServerCallHandler, checked_listener


class Contexts:
    """Joins contexts with interceptors and statuses."""

    @staticmethod
    def interceptCall(
        context: Context,
        call: ServerCall,
        headers: Metadata,
        next: ServerCallHandler,
        /,
    ) -> ServerCall.Listener:
        """Lets the call go on, with `context` as that of its handler and events."""
        listener = context.call(lambda: next.startCall(call, headers))
        return _InContext(checked_listener(listener, next), context)

    @staticmethod
    def statusFromCancelled(context: Context, /) -> Status | None:
        """Returns the status that says why it was cancelled; None if it was not."""
        if not isinstance(context, Context):
            raise wrong_type(context, "a Context")
        return status_of_cancelled(context)


class _InContext(ServerCall.Listener[Any]):
    def __init__(self, listener: ServerCall.Listener, context: Context) -> None:
        self._listener = listener
        self._context = context

    def onMessage(self, message: Any, /) -> None:
        self._context.call(lambda: self._listener.onMessage(message))

    def onHalfClose(self) -> None:
        self._context.call(self._listener.onHalfClose)

    def onCancel(self) -> None:
        self._context.call(self._listener.onCancel)

    def onComplete(self) -> None:
        self._context.call(self._listener.onComplete)

    def onReady(self) -> None:
        self._context.call(self._listener.onReady)

    def _awaits_events(self) -> bool:
        return self._listener._awaits_events()

    def _awaits_cancel(self) -> bool:
        return self._listener._awaits_cancel()
