"""The descriptor of a .proto file."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from ..._shared.loading import pool
from ..containers.read_only import ReadOnlyList
from ..lang.arguments import wrong_type
from .base import GenericDescriptor, find_named, members
from .enums import EnumDescriptor
from .field import FieldDescriptor
from .lookup import describe
from .message import Descriptor
from .service import ServiceDescriptor

if TYPE_CHECKING:
    from ...com.google.protobuf import DescriptorProtos
    from .built_pools import BuiltPool


class FileDescriptor(GenericDescriptor):
    """Describes a .proto file and all that it declares."""

    _pool: BuiltPool | None = None
    """That of a file which was built at run time."""
    _is_placeholder = False

    def __init__(self, upb: Any, proto: Any) -> None:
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

    @staticmethod
    def buildFrom(
        proto: DescriptorProtos.FileDescriptorProto,
        dependencies: Iterable[FileDescriptor],
        allowUnknownDependencies: bool = False,
        /,
    ) -> FileDescriptor:
        """Returns a new file; `DescriptorValidationException` if it is not valid.

        With `allowUnknownDependencies`, a type that is missing is an empty message.
        """
        from .building import build_file

        declaration = pool.find_message("google.protobuf.FileDescriptorProto")
        if not isinstance(proto, cls := pool.wrapper_class(declaration)):
            raise wrong_type(proto, "a FileDescriptorProto", cls)
        if not isinstance(dependencies, Iterable):
            raise wrong_type(dependencies, "a list of FileDescriptors")
        files = list(dependencies)
        for each in files:
            if not isinstance(each, FileDescriptor):
                raise wrong_type(each, "a FileDescriptor")
        data = proto.toByteArray()
        return build_file(FileDescriptor, data, files, allowUnknownDependencies)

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
        return self._is_placeholder

    def getDependencies(self) -> ReadOnlyList[FileDescriptor]:
        return ReadOnlyList([f for f in self._imports if not f._is_placeholder])

    def getPublicDependencies(self) -> ReadOnlyList[FileDescriptor]:
        files = {file.getName(): file for file in self._imports}
        names = (self._proto.dependency[i] for i in self._proto.public_dependency)
        return ReadOnlyList([files[name] for name in names if name in files])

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

    # A built file is given the next two.

    @cached_property
    def _imports(self) -> list[FileDescriptor]:
        return [describe(pool.POOL.FindFileByName(n)) for n in self._proto.dependency]

    @cached_property
    def _storable(self) -> Any:
        """The declaration from which other pools make their copies."""
        from .building import storable_form

        return storable_form(self._proto)

    def _elements_by(self, copy: Any) -> dict[object, GenericDescriptor]:
        """The elements, by their descriptors in one of upb's copies of this file."""
        if copy is self._upb:
            return self._elements
        theirs = FileDescriptor(copy, self._proto)._elements
        return dict(zip(theirs, self._elements.values(), strict=True))

    def _prefix(self) -> str:
        return f"{self._proto.package}." if self._proto.package else ""

    def _is_proto2(self) -> bool:
        return self._proto.syntax not in ("proto3", "editions")
