"""Leads from a generated service or method to its descriptor in the schema."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from ...._shared.loading import pool
from ...descriptors.lookup import describe
from .descriptors import AnyMethod, ServiceDescriptor

if TYPE_CHECKING:
    from ...descriptors import file, service


class ProtoFileDescriptorSupplier:
    """What `getSchemaDescriptor()` of a generated service or method returns."""

    def __init__(self, service_name: str) -> None:
        self._service_name = service_name

    def getFileDescriptor(self) -> file.FileDescriptor:
        """Returns the .proto file that declares the service."""
        return self._service().getFile()

    def _service(self) -> service.ServiceDescriptor:
        found: Any = describe(pool.POOL.FindServiceByName(self._service_name))
        return cast("service.ServiceDescriptor", found)


class ProtoServiceDescriptorSupplier(ProtoFileDescriptorSupplier):
    """That of a service."""

    def getServiceDescriptor(self) -> service.ServiceDescriptor:
        """Returns the service, with its options."""
        return self._service()


class ProtoMethodDescriptorSupplier(ProtoServiceDescriptorSupplier):
    """That of a method."""

    def __init__(self, service_name: str, index: int) -> None:
        super().__init__(service_name)
        self._index = index

    def getMethodDescriptor(self) -> service.MethodDescriptor:
        """Returns the method, with its options."""
        return self._service().getMethod(self._index)


def declared_service(name: str, *methods: AnyMethod) -> ServiceDescriptor:
    """The descriptor of a generated service, given its methods in their order."""
    for index, method in enumerate(methods):
        method._schema = ProtoMethodDescriptorSupplier(name, index)
    descriptor = ServiceDescriptor(name, methods)
    descriptor._schema = ProtoServiceDescriptorSupplier(name)
    return descriptor
