"""Extension registries. Only extensions of files that were built need one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Protocol, runtime_checkable

from ..lang.arguments import AnyRegistry, wrong_type
from ..lang.exceptions import IllegalArgumentException, UnsupportedOperationException
from .lookup import is_descriptor

if TYPE_CHECKING:
    from ...com.google.protobuf import Message
    from .field import FieldDescriptor
    from .message import Descriptor


@runtime_checkable
class _Extension(Protocol):
    """A generated extension, whose class is on a later floor."""

    def getDescriptor(self) -> FieldDescriptor: ...

    def getMessageDefaultInstance(self) -> Message | None: ...


class ExtensionRegistryLite(AnyRegistry):
    """A table of extensions. Every instance is in fact an ExtensionRegistry."""

    _eagerly_parse_message_sets: ClassVar[bool] = False

    def __init__(
        self,
        extensions: dict[str, ExtensionRegistry.ExtensionInfo],
        *,
        modifiable: bool,
    ) -> None:
        self._extensions = extensions
        self._dynamic_classes: dict[object, type] = {}
        """By type, the class that parses these extensions."""
        self._built: set[str] = set()
        """The names of those that come from files of `buildFrom`."""
        self._modifiable = modifiable

    @staticmethod
    def newInstance() -> ExtensionRegistry:
        return ExtensionRegistry({}, modifiable=True)

    @staticmethod
    def getEmptyRegistry() -> ExtensionRegistry:
        """Returns the one registry that is empty and cannot be changed."""
        return _EMPTY

    @staticmethod
    def isEagerlyParseMessageSets() -> bool:
        return ExtensionRegistryLite._eagerly_parse_message_sets

    @staticmethod
    def setEagerlyParseMessageSets(isEagerlyParse: bool) -> None:
        """Is only remembered: parsing is always eager."""
        ExtensionRegistryLite._eagerly_parse_message_sets = isEagerlyParse

    def getUnmodifiable(self) -> ExtensionRegistry:
        """Returns a read-only view of this registry."""
        view = ExtensionRegistry(self._extensions, modifiable=False)
        view._dynamic_classes = self._dynamic_classes
        view._built = self._built
        return view

    def add(
        self,
        extension: _Extension | FieldDescriptor,
        defaultInstance: Message | None = None,
        /,
    ) -> None:
        """Adds an extension. The descriptor of a message needs its default instance."""
        from .field import FieldDescriptor

        if isinstance(extension, FieldDescriptor):
            field = extension
        elif isinstance(extension, _Extension) and isinstance(
            field := extension.getDescriptor(), FieldDescriptor
        ):
            defaultInstance = extension.getMessageDefaultInstance()
        else:
            raise wrong_type(extension, "an extension or its descriptor")

        is_message = field.getJavaType() is FieldDescriptor.JavaType.MESSAGE
        if is_message and defaultInstance is None:
            raise IllegalArgumentException(
                "ExtensionRegistry.add() must be provided a default instance when"
                " adding an embedded message extension."
            )
        if not is_message and defaultInstance is not None:
            raise IllegalArgumentException(
                "ExtensionRegistry.add() provided a default instance for a"
                " non-message extension."
            )
        if not field.isExtension():
            raise IllegalArgumentException(
                "ExtensionRegistry.add() was given a FieldDescriptor for a regular"
                " (non-extension) field."
            )
        if not self._modifiable:
            raise UnsupportedOperationException("This registry is read-only")

        info = ExtensionRegistry.ExtensionInfo(field, defaultInstance)
        self._extensions[field.getFullName()] = info
        self._dynamic_classes.clear()
        if field.getFile()._pool is not None:
            self._built.add(field.getFullName())
        if (
            is_message
            and field.getExtensionScope() is field.getMessageType()
            and field.getContainingType()._proto.options.message_set_wire_format
        ):
            # The item of a MessageSet also goes by the name of its type.
            self._extensions[field.getMessageType().getFullName()] = info


class ExtensionRegistry(ExtensionRegistryLite):
    """A table of extensions that can be searched by name and by number."""

    @dataclass(frozen=True, eq=False)
    class ExtensionInfo:
        """An extension, with its default instance if it is a message."""

        descriptor: FieldDescriptor
        defaultInstance: Message | None

    def findImmutableExtensionByName(self, fullName: str) -> ExtensionInfo | None:
        return self._extensions.get(fullName)

    def findImmutableExtensionByNumber(
        self, containingType: Descriptor, fieldNumber: int
    ) -> ExtensionInfo | None:
        for info in self._extensions.values():
            field = info.descriptor
            if (
                field.getNumber() == fieldNumber
                and field.getContainingType() is containingType
            ):
                return info
        if not is_descriptor(containingType):
            raise wrong_type(containingType, "a Descriptor")
        return None

    def getAllImmutableExtensionsByExtendedType(
        self, fullName: str
    ) -> set[ExtensionInfo]:
        return {
            info
            for info in self._extensions.values()
            if info.descriptor.getContainingType().getFullName() == fullName
        }

    findExtensionByName = findImmutableExtensionByName
    findExtensionByNumber = findImmutableExtensionByNumber


_EMPTY = ExtensionRegistry({}, modifiable=False)
