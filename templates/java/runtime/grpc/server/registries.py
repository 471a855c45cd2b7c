"""Where a server looks for the methods that its own services lack."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod

from ...containers.read_only import ReadOnlyList
from .method_definitions import ServerMethodDefinition
from .services import AnyService, ServerServiceDefinition, bound


class HandlerRegistry(ABC):
    """Finds methods for a server's `fallbackHandlerRegistry`, on any thread."""

    @abstractmethod
    def lookupMethod(
        self, methodName: str, authority: str | None, /
    ) -> ServerMethodDefinition | None:
        """Returns the method `package.Service/Method`, or None."""

    def getServices(self) -> ReadOnlyList[ServerServiceDefinition]:
        """Returns the services that it knows of in advance."""
        return ReadOnlyList([])


class MutableHandlerRegistry(HandlerRegistry):
    """Holds services that come and go while a server runs."""

    def __init__(self) -> None:
        self._services: dict[str, ServerServiceDefinition] = {}
        self._lock = threading.Lock()

    def addService(self, service: AnyService, /) -> ServerServiceDefinition | None:
        """Adds a service, and returns the one of its name that it replaces, or None."""
        service = bound(service)
        with self._lock:
            previous = self._services.get(service.service_name())
            self._services[service.service_name()] = service
        return previous

    def removeService(self, service: ServerServiceDefinition, /) -> bool:
        """Removes this very definition, and returns whether it was there."""
        name = service.getServiceDescriptor().getName()
        with self._lock:
            if self._services.get(name) is not service:
                return False
            del self._services[name]
            return True

    def getServices(self) -> ReadOnlyList[ServerServiceDefinition]:
        with self._lock:
            return ReadOnlyList(list(self._services.values()))

    def lookupMethod(
        self, methodName: str, authority: str | None = None, /
    ) -> ServerMethodDefinition | None:
        service = self._services.get(methodName.rpartition("/")[0])
        return service.getMethod(methodName) if service else None
