"""The descriptor of a .proto file."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from ..._shared.loading import pool
from ..containers.read_only import ReadOnlyList
from .base import GenericDescriptor, find_named, members
from .enums import EnumDescriptor
from .field import FieldDescriptor
from .lookup import describe
from .message import Descriptor
from .service import ServiceDescriptor

if TYPE_CHECKING:
    from ...com.google.protobuf import DescriptorProtos


class FileDescriptor(GenericDescriptor):
    """Describes a .proto file and all that it declares."""

    def __init__(self, upb: Any) -> None:
        proto = pool.file_proto(upb)
        super().__init__(upb, proto, proto.name)
        # Each element of the file enters itself here, under its upb descriptor.
        self._elements: dict[object, GenericDescriptor] = {upb: self}
        self._messages = members(
            Descriptor, self, proto.message_type, upb.message_types_by_name
        )
        self._enums = members(
            EnumDescriptor, self, proto.enum_type, upb.enum_types_by_name
        )
        self._services = members(
            ServiceDescriptor, self, proto.service, upb.services_by_name
        )
        self._extensions = members(
            FieldDescriptor, self, proto.extension, upb.extensions_by_name
        )

    def toProto(self) -> DescriptorProtos.FileDescriptorProto:
        return cast("DescriptorProtos.FileDescriptorProto", self._java_proto())

    def getOptions(self) -> DescriptorProtos.FileOptions:
        """Returns the options, with the custom ones as extensions."""
        return cast("DescriptorProtos.FileOptions", self._java_options())

    def getFile(self) -> FileDescriptor:
        return self

    def getPackage(self) -> str:
        """Returns the package in the schema, which may not be the Java package."""
        return str(self._proto.package)

    def isPlaceholder(self) -> bool:
        return False

    def getDependencies(self) -> ReadOnlyList[FileDescriptor]:
        files = map(pool.POOL.FindFileByName, self._proto.dependency)
        return ReadOnlyList([describe(file) for file in files])

    def getPublicDependencies(self) -> ReadOnlyList[FileDescriptor]:
        files = self.getDependencies()
        return ReadOnlyList(
            [files.get(index) for index in self._proto.public_dependency]
        )

    def getMessageTypes(self) -> ReadOnlyList[Descriptor]:
        return self._messages

    def getMessageTypeCount(self) -> int:
        return len(self._messages)

    def getMessageType(self, index: int) -> Descriptor:
        return self._messages.get(index)

    def getEnumTypes(self) -> ReadOnlyList[EnumDescriptor]:
        return self._enums

    def getEnumTypeCount(self) -> int:
        return len(self._enums)

    def getEnumType(self, index: int) -> EnumDescriptor:
        return self._enums.get(index)

    def getServices(self) -> ReadOnlyList[ServiceDescriptor]:
        return self._services

    def getServiceCount(self) -> int:
        return len(self._services)

    def getService(self, index: int) -> ServiceDescriptor:
        return self._services.get(index)

    def getExtensions(self) -> ReadOnlyList[FieldDescriptor]:
        return self._extensions

    def getExtensionCount(self) -> int:
        return len(self._extensions)

    def getExtension(self, index: int) -> FieldDescriptor:
        return self._extensions.get(index)

    def findMessageTypeByName(self, name: str) -> Descriptor | None:
        return find_named(self._messages, name)

    def findEnumTypeByName(self, name: str) -> EnumDescriptor | None:
        return find_named(self._enums, name)

    def findServiceByName(self, name: str) -> ServiceDescriptor | None:
        return find_named(self._services, name)

    def findExtensionByName(self, name: str) -> FieldDescriptor | None:
        return find_named(self._extensions, name)

    def copyHeadingTo(
        self, builder: DescriptorProtos.FileDescriptorProto.Builder
    ) -> None:
        """Sets the name, package, syntax, edition and options of `builder`."""
        proto = self.toProto()
        builder.setName(proto.getName()).setSyntax(proto.getSyntax())
        if proto.getPackage():
            builder.setPackage(proto.getPackage())
        if proto.hasEdition():
            builder.setEdition(proto.getEdition())
        if proto.getOptions().getSerializedSize():
            builder.setOptions(proto.getOptions())

    def _prefix(self) -> str:
        return f"{self._proto.package}." if self._proto.package else ""

    def _is_proto2(self) -> bool:
        return self._proto.syntax in ("", "proto2")
