"""The standard health service, `grpc.health.v1.Health`."""

from __future__ import annotations

import threading
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ...._shared.loading import pool
from ...lang.arguments import wrong_type
from ..common.observers import ServerCallStreamObserver
from ..common.status import Status
from ..server.services import BindableService
from ..threads.pool import LOG

if TYPE_CHECKING:
    from ....io.grpc.health.v1 import HealthCheckResponse  # type: ignore[attr-defined, import-not-found, import-untyped, unused-ignore] # isort: skip

# By its name in the schema, since the user's own copy may be in any Java package.
_Response: Any = pool.wrapper_class(
    pool.find_message("grpc.health.v1.HealthCheckResponse")
)
_SERVING, _NOT_SERVING, _SERVICE_UNKNOWN = 1, 2, 3


@dataclass(eq=False)
class _Watcher:
    service: str
    observer: ServerCallStreamObserver[Any]
    last_sent: int | None = None


class HealthStatusManager:
    """Keeps the status of each service, and has the service that reports them."""

    SERVICE_NAME_ALL_SERVICES = ""
    """Stands for the whole server, which starts as SERVING."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._statuses = {self.SERVICE_NAME_ALL_SERVICES: _SERVING}
        self._watchers: set[_Watcher] = set()
        self._is_terminal = False
        service = import_module(_Response.__module__).HealthGrpc.HealthImplBase()
        service.check, service.watch = self._check, self._watch
        self._service: BindableService = service

    def getHealthService(self) -> BindableService:
        """Returns the service to add to a server."""
        return self._service

    def setStatus(
        self, service: str, status: HealthCheckResponse.ServingStatus, /
    ) -> None:
        """Sets the status of a service, and tells those who watch it of a change."""
        _check_name(service)
        number = _Response.newBuilder().setStatus(status).getStatusValue()
        with self._lock:
            if not self._is_terminal:
                self._statuses[service] = number
                self._tell_watchers()

    def clearStatus(self, service: str, /) -> None:
        """Forgets a service: a check gets NOT_FOUND, and a watch SERVICE_UNKNOWN."""
        _check_name(service)
        with self._lock:
            if not self._is_terminal:
                self._statuses.pop(service, None)
                self._tell_watchers()

    def enterTerminalState(self) -> None:
        """Sets every service to NOT_SERVING, and ignores all later changes."""
        with self._lock:
            if self._is_terminal:
                LOG.warning("Already terminating")
            self._is_terminal = True
            self._statuses = dict.fromkeys(self._statuses, _NOT_SERVING)
            self._tell_watchers()

    def _check(self, request: Any, observer: ServerCallStreamObserver[Any]) -> None:
        status = self._statuses.get(request.getService())
        if status is None:
            text = f"unknown service {request.getService()}"
            observer.onError(Status.NOT_FOUND.withDescription(text).asException())
        else:
            observer.onNext(_response(status))
            observer.onCompleted()

    def _watch(self, request: Any, observer: ServerCallStreamObserver[Any]) -> None:
        watcher = _Watcher(request.getService(), observer)

        def forget() -> None:
            with self._lock:
                self._watchers.discard(watcher)

        observer.setOnCancelHandler(forget)
        observer.setOnCloseHandler(forget)
        observer.setOnReadyHandler(lambda: self._tell(watcher))
        with self._lock:
            self._watchers.add(watcher)
            self._tell(watcher)

    def _tell_watchers(self) -> None:
        for watcher in list(self._watchers):
            self._tell(watcher)

    def _tell(self, watcher: _Watcher) -> None:
        """A client that is far behind holds nobody up, and gets the latest later."""
        with self._lock:
            status = self._statuses.get(watcher.service, _SERVICE_UNKNOWN)
            if status != watcher.last_sent and watcher.observer.isReady():
                watcher.last_sent = status
                watcher.observer.onNext(_response(status))


def _check_name(service: object) -> None:
    if not isinstance(service, str):
        raise wrong_type(service, "str")


def _response(status: int) -> Any:
    return _Response.newBuilder().setStatusValue(status).build()
