"""A set of services, gathered before there is a server."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

from .grpcio import grpc
from .interceptor import InterceptedService
from .service import Service
from .tls import checked_type

Routable: TypeAlias = "InterceptedService[Any, Any] | grpc.GenericRpcHandler"
"""A generated server, with or without interceptors, or grpcio's own handler."""


class Routes:
    """The services for `Server.add_routes`."""

    def __init__(self) -> None:
        self._handlers: tuple[grpc.GenericRpcHandler, ...] = ()

    @classmethod
    def default(cls) -> Routes:
        """No services."""
        return cls()

    @classmethod
    def new(cls, svc: Routable) -> Routes:
        """One service."""
        return cls().add_service(svc)

    @staticmethod
    def builder() -> RoutesBuilder:
        """A builder without services."""
        return RoutesBuilder()

    def add_service(self, svc: Routable) -> Routes:
        """Add a service, and return these routes."""
        self._handlers += (checked_handler(svc, self._handlers),)
        return self

    def prepare(self) -> Routes:
        """Itself, as there is nothing to work out ahead."""
        return self

    def clone(self) -> Routes:
        """A copy, with the same services."""
        other = Routes()
        other._handlers = self._handlers
        return other


class RoutesBuilder:
    """Gathers services for `Routes`."""

    def __init__(self) -> None:
        self._routes = Routes()

    @classmethod
    def default(cls) -> RoutesBuilder:
        """No services."""
        return cls()

    @classmethod
    def from_(cls, routes: Routes) -> RoutesBuilder:
        """A builder that starts with these services."""
        builder = cls()
        builder._routes = checked_type(routes, Routes).clone()
        return builder

    def add_service(self, svc: Routable) -> RoutesBuilder:
        """Add a service, and return this builder."""
        self._routes.add_service(svc)
        return self

    def routes(self) -> Routes:
        """The services so far."""
        return self._routes.clone()

    def clone(self) -> RoutesBuilder:
        """A copy, with the same services."""
        return self.from_(self._routes)


def checked_handler(
    svc: object, others: Iterable[grpc.GenericRpcHandler]
) -> grpc.GenericRpcHandler:
    """The service, unless it is none or has the name of one of the others."""
    if not isinstance(svc, grpc.GenericRpcHandler):
        advice = ": use add_routes" if isinstance(svc, Routes | RoutesBuilder) else ""
        raise TypeError(
            "expected <Service>Server.new(...) or a grpc.GenericRpcHandler, "
            f"got {type(svc).__name__}{advice}"
        )
    if (name := _name_of(svc)) and name in map(_name_of, others):
        raise ValueError(f"{name} was already added")
    return svc


def _name_of(handler: grpc.GenericRpcHandler) -> str | None:
    """The service's full name, unless the handler may serve any."""
    if isinstance(handler, Service):
        return handler.NAME
    if isinstance(handler, grpc.ServiceRpcHandler):
        return str(handler.service_name())
    return None
