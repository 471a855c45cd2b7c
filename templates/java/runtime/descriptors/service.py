"""The descriptors of services and their methods."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from ..containers.read_only import ReadOnlyList
from .base import GenericDescriptor, Member, find_named, members
from .lookup import describe

if TYPE_CHECKING:
    from ...com.google.protobuf import DescriptorProtos
    from .message import Descriptor


class ServiceDescriptor(Member):
    """Describes a service."""

    def __init__(
        self, upb: Any, proto: Any, parent: GenericDescriptor, index: int
    ) -> None:
        super().__init__(upb, proto, parent, index)
        self._methods = members(
            MethodDescriptor, self, proto.method, upb.methods_by_name
        )

    def toProto(self) -> DescriptorProtos.ServiceDescriptorProto:
        return cast("DescriptorProtos.ServiceDescriptorProto", self._java_proto())

    def getOptions(self) -> DescriptorProtos.ServiceOptions:
        """Returns the options, with the custom ones as extensions."""
        return cast("DescriptorProtos.ServiceOptions", self._java_options())

    def getMethods(self) -> ReadOnlyList[MethodDescriptor]:
        return self._methods

    def getMethodCount(self) -> int:
        return len(self._methods)

    def getMethod(self, index: int) -> MethodDescriptor:
        return self._methods.get(index)

    def findMethodByName(self, name: str) -> MethodDescriptor | None:
        return find_named(self._methods, name)


class MethodDescriptor(Member):
    """Describes one method of a service."""

    def toProto(self) -> DescriptorProtos.MethodDescriptorProto:
        return cast("DescriptorProtos.MethodDescriptorProto", self._java_proto())

    def getOptions(self) -> DescriptorProtos.MethodOptions:
        """Returns the options, with the custom ones as extensions."""
        return cast("DescriptorProtos.MethodOptions", self._java_options())

    def getService(self) -> ServiceDescriptor:
        return cast(ServiceDescriptor, self._parent)

    def getInputType(self) -> Descriptor:
        return cast("Descriptor", describe(self._upb.input_type))

    def getOutputType(self) -> Descriptor:
        return cast("Descriptor", describe(self._upb.output_type))

    def isClientStreaming(self) -> bool:
        return bool(self._proto.client_streaming)

    def isServerStreaming(self) -> bool:
        return bool(self._proto.server_streaming)
