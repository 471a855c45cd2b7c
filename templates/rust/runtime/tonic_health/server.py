"""Tells clients which services are serving."""

from __future__ import annotations

import asyncio
import enum
from collections.abc import AsyncIterator

from ...grpc.health.v1 import (
    HealthCheckRequest,
    HealthCheckResponse,
    health_check_response,
)
from ...grpc.health.v1.health_server import Health, HealthServer
from ..tonic import BoxStream, Request, Response, Status
from ..tonic.interceptor import NamedService
from ..tonic.tls import checked_type


class ServingStatus(enum.IntEnum):
    """The health of a service. It equals the status in a response that reports it."""

    Unknown = 0
    Serving = 1
    NotServing = 2

    def into(self) -> health_check_response.ServingStatus:
        """The value in a `HealthCheckResponse`."""
        return health_check_response.ServingStatus(self.value)

    def to_string(self) -> str:
        """Its name."""
        return self.name

    __str__ = __repr__ = to_string

    def __format__(self, spec: str) -> str:
        return self.name if spec in ("?", "#?") else format(self.name, spec)


class _Watched:
    """The status of one service, and the watchers that wait for its next."""

    def __init__(self, status: ServingStatus) -> None:
        self._status = status
        self._is_cleared = False
        self._changes = 0
        self._wakers: set[asyncio.Event] = set()

    def change(self, status: ServingStatus) -> None:
        self._status = status
        self._changes += 1
        self._wake()

    def clear(self) -> None:
        self._is_cleared = True
        self._wake()

    def _wake(self) -> None:
        for each in self._wakers:
            each.set()

    def response(self) -> HealthCheckResponse:
        return HealthCheckResponse(status=self._status.into())

    async def responses(self) -> AsyncIterator[HealthCheckResponse]:
        """The present status, and the latest after each change, even the last."""
        sent, waker = -1, asyncio.Event()
        self._wakers.add(waker)
        try:
            while sent < self._changes or not self._is_cleared:
                if sent < self._changes:
                    sent = self._changes
                    yield self.response()
                else:
                    waker.clear()
                    await waker.wait()
        finally:
            self._wakers.discard(waker)


class HealthReporter:
    """Sets what the health service answers. The whole server has the name `""`."""

    def __init__(self) -> None:
        self._statuses = {"": _Watched(ServingStatus.Serving)}

    @classmethod
    def new(cls) -> HealthReporter:
        """One that knows only the whole server, as serving."""
        return cls()

    default = new

    def clone(self) -> HealthReporter:
        """Itself, as a clone shares the statuses."""
        return self

    async def set_serving(self, service: type[NamedService]) -> None:
        """Report a service, such as `GreeterServer`, as serving."""
        await self.set_service_status(_name_of(service), ServingStatus.Serving)

    async def set_not_serving(self, service: type[NamedService]) -> None:
        """Report a service, such as `GreeterServer`, as not serving."""
        await self.set_service_status(_name_of(service), ServingStatus.NotServing)

    async def set_service_status(
        self, service_name: str, status: ServingStatus
    ) -> None:
        """Report the status of a service by its full name, and tell its watchers."""
        if isinstance(status, health_check_response.ServingStatus):
            raise TypeError(
                "expected tonic_health.ServingStatus, got the ServingStatus of "
                "tonic_health.pb.health_check_response, which is for responses"
            )
        checked_type(status, ServingStatus)
        if watched := self._statuses.get(checked_type(service_name, str)):
            watched.change(status)
        else:
            self._statuses[service_name] = _Watched(status)

    async def clear_service_status(self, service_name: str) -> None:
        """Forget a service, and end the streams of its watchers."""
        if watched := self._statuses.pop(checked_type(service_name, str), None):
            watched.clear()


class HealthService(Health):
    """Answers from a reporter. A service that it does not know gives `NotFound`."""

    def __init__(self, health_reporter: HealthReporter) -> None:
        self._statuses = checked_type(health_reporter, HealthReporter)._statuses

    @classmethod
    def from_health_reporter(cls, health_reporter: HealthReporter) -> HealthService:
        """For `HealthServer.new` or `with_interceptor`."""
        return cls(health_reporter)

    async def check(
        self, request: Request[HealthCheckRequest]
    ) -> Response[HealthCheckResponse]:
        """The present status."""
        return Response.new(self._watched(request).response())

    async def watch(
        self, request: Request[HealthCheckRequest]
    ) -> Response[BoxStream[HealthCheckResponse]]:
        """The present status, and each later one."""
        return Response.new(self._watched(request).responses())

    def _watched(self, request: Request[HealthCheckRequest]) -> _Watched:
        if watched := self._statuses.get(request.get_ref().service):
            return watched
        raise Status.not_found("service not registered")


def health_reporter() -> tuple[HealthReporter, HealthServer]:
    """A reporter, and the service to add to a server."""
    reporter = HealthReporter()
    return reporter, HealthServer.new(HealthService(reporter))


def _name_of(service: type[NamedService]) -> str:
    is_named = isinstance(service, type) and issubclass(service, NamedService)
    if not (is_named and hasattr(service, "NAME")):
        raise TypeError(f"expected a class such as GreeterServer, got {service!r}")
    return service.NAME
