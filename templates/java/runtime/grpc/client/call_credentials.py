"""Credentials that add headers to each call, at once or from another thread."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any

from ...lang.arguments import wrong_type
from ...lang.exceptions import IllegalArgumentException, IllegalStateException
from ..common.attributes import Attributes, SecurityLevel
from ..common.descriptors import AnyMethod
from ..common.metadata import Metadata
from ..common.status import Code, Status
from ..threads.callbacks import Runnable, as_function
from ..threads.pool import LOG, JavaExecutor

if TYPE_CHECKING:
    from .call_options import CallOptions

_SERVERS_CODES = {
    Code.INVALID_ARGUMENT,
    Code.NOT_FOUND,
    Code.ALREADY_EXISTS,
    Code.FAILED_PRECONDITION,
    Code.ABORTED,
    Code.OUT_OF_RANGE,
    Code.DATA_LOSS,
}
"""A caller may rely on these to come from the service."""


class CallCredentials(ABC):
    """Gives the headers that prove who calls. They are sent with or without TLS."""

    class RequestInfo(ABC):
        """Describes the call that needs credentials."""

        @abstractmethod
        def getMethodDescriptor(self) -> AnyMethod:
            """Returns the method."""

        def getCallOptions(self) -> CallOptions:
            """Returns the options of the call."""
            raise NotImplementedError

        @abstractmethod
        def getSecurityLevel(self) -> SecurityLevel:
            """Returns NONE unless the channel is known to use TLS."""

        @abstractmethod
        def getAuthority(self) -> str:
            """Returns the name of the server."""

        @abstractmethod
        def getTransportAttrs(self) -> Attributes:
            """Returns what is known of the connection."""

    class MetadataApplier(ABC):
        """Takes the outcome, once and on any thread. The call waits for it."""

        @abstractmethod
        def apply(self, headers: Metadata, /) -> None:
            """Lets the call go on, with these headers added."""

        @abstractmethod
        def fail(self, status: Status, /) -> None:
            """Ends the call."""

    @abstractmethod
    def applyRequestMetadata(
        self,
        requestInfo: CallCredentials.RequestInfo,
        appExecutor: JavaExecutor,
        applier: CallCredentials.MetadataApplier,
        /,
    ) -> None:
        """Answers to `applier`. Work that blocks belongs on `appExecutor`."""

    def thisUsesUnstableApi(self) -> None:  # noqa: B027
        """Does nothing."""


class CompositeCallCredentials(CallCredentials):
    """Sends the headers of two credentials, asking the second after the first."""

    def __init__(self, first: CallCredentials, second: CallCredentials, /) -> None:
        for each in (first, second):
            if not isinstance(each, CallCredentials):
                raise wrong_type(each, "CallCredentials")
        self._first, self._second = first, second

    def applyRequestMetadata(
        self,
        requestInfo: CallCredentials.RequestInfo,
        appExecutor: JavaExecutor,
        applier: CallCredentials.MetadataApplier,
        /,
    ) -> None:
        headers = Metadata()

        def go_on(first: Metadata) -> None:
            headers.merge(first)
            ask(self._second, requestInfo, appExecutor, finish, applier.fail)

        def finish(second: Metadata) -> None:
            headers.merge(second)
            applier.apply(headers)

        ask(self._first, requestInfo, appExecutor, go_on, applier.fail)


class CallInfo(CallCredentials.RequestInfo):
    def __init__(
        self, method: AnyMethod, options: CallOptions, authority: str, has_tls: bool
    ) -> None:
        self._method = method
        self._options = options
        self._authority = authority
        self._has_tls = has_tls

    def getMethodDescriptor(self) -> AnyMethod:
        return self._method

    def getCallOptions(self) -> CallOptions:
        return self._options

    def getSecurityLevel(self) -> SecurityLevel:
        if self._has_tls:
            return SecurityLevel.PRIVACY_AND_INTEGRITY
        return SecurityLevel.NONE

    def getAuthority(self) -> str:
        return self._authority

    def getTransportAttrs(self) -> Attributes:
        return Attributes.EMPTY


class _Applier(CallCredentials.MetadataApplier):
    def __init__(
        self, go_on: Callable[[Metadata], None], end: Callable[[Status], None]
    ) -> None:
        self._go_on = go_on
        self._end = end
        self.answered = threading.Lock()

    def apply(self, headers: Metadata, /) -> None:
        if not isinstance(headers, Metadata):
            raise wrong_type(headers, "Metadata")
        self._answer()
        self._go_on(headers)

    def fail(self, status: Status, /) -> None:
        if not isinstance(status, Status):
            raise wrong_type(status, "a Status")
        if status.isOk():
            raise IllegalArgumentException("Cannot fail with OK status")
        self._answer()
        if (code := status.getCode()) in _SERVERS_CODES:
            detail = "null" if (given := status.getDescription()) is None else given
            text = f"Inappropriate status code from control plane: {code!s} {detail}"
            status = Status(Code.INTERNAL, text, status.getCause())
        self._end(status)

    def _answer(self) -> None:
        if not self.answered.acquire(blocking=False):
            raise IllegalStateException("apply() or fail() already called")


class _Guarded(JavaExecutor):
    """Tells of a task that raises, which would leave its call waiting."""

    def __init__(
        self, executor: JavaExecutor, on_error: Callable[[BaseException], None]
    ) -> None:
        self._executor = executor
        self._on_error = on_error

    def execute(self, task: Runnable, /) -> None:
        function = as_function(task)

        def run() -> None:
            try:
                function()
            except Exception as error:
                self._on_error(error)

        self._executor.execute(run)

    def submit(self, fn: Any, /, *args: Any, **kwargs: Any) -> Future[Any]:
        def follow(future: Future[Any]) -> None:
            if not future.cancelled() and (error := future.exception()):
                self._on_error(error)

        future = self._executor.submit(fn, *args, **kwargs)
        future.add_done_callback(follow)
        return future


def ask(
    credentials: CallCredentials,
    info: CallCredentials.RequestInfo,
    executor: JavaExecutor,
    go_on: Callable[[Metadata], None],
    end: Callable[[Status], None],
) -> None:
    """Calls `go_on` with the headers of `credentials`, or `end` with their failure."""
    applier = _Applier(go_on, end)

    def on_error(error: BaseException) -> None:
        if applier.answered.acquire(blocking=False):
            text = "Credentials should use fail() instead of throwing exceptions"
            end(Status(Code.UNAUTHENTICATED, text, error))
        else:
            LOG.error("Credentials raised after they had answered", exc_info=error)

    try:
        credentials.applyRequestMetadata(info, _Guarded(executor, on_error), applier)
    except Exception as error:
        on_error(error)
