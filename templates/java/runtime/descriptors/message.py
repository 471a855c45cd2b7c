"""The descriptors of messages and their oneofs."""

from __future__ import annotations

from operator import methodcaller
from typing import TYPE_CHECKING, Any, cast

from ..._shared.loading import pool
from ..containers.read_only import ReadOnlyList
from .base import GenericDescriptor, Member, find_named, members
from .enums import EnumDescriptor
from .field import FieldDescriptor
from .lookup import describe

if TYPE_CHECKING:
    from ...com.google.protobuf import DescriptorProtos


class Descriptor(Member):
    """Describes a message type."""

    _parse_dynamic: Any = None
    """`DynamicMessage.parseFrom` keeps this type's own function here."""

    def __init__(
        self, upb: Any, proto: Any, parent: GenericDescriptor, index: int
    ) -> None:
        super().__init__(upb, proto, parent, index)
        self._fields = ReadOnlyList(
            [
                FieldDescriptor(
                    upb.fields_by_number[field.number], field, self, position
                )
                for position, field in enumerate(proto.field)
            ]
        )
        self._fields_by_number = {field.getNumber(): field for field in self._fields}
        self._oneofs = ReadOnlyList(
            [
                OneofDescriptor(upb.oneofs[position], oneof, self, position)
                for position, oneof in enumerate(proto.oneof_decl)
            ]
        )
        self._real_oneofs = ReadOnlyList(
            [oneof for oneof in self._oneofs if not oneof._is_synthetic()]
        )
        self._extensions = members(
            FieldDescriptor, self, proto.extension, upb.extensions_by_name
        )
        # By position, since the pool may hold a map's entry under another name.
        nested = {m.name: upb.nested_types[n] for n, m in enumerate(proto.nested_type)}
        self._nested_types: ReadOnlyList[Descriptor] = members(
            Descriptor, self, proto.nested_type, nested
        )
        self._enum_types = members(
            EnumDescriptor, self, proto.enum_type, upb.enum_types_by_name
        )
        self._fields_by_name = {
            field.getName(): field for field in (*self._fields, *self._extensions)
        }

    def toProto(self) -> DescriptorProtos.DescriptorProto:
        return cast("DescriptorProtos.DescriptorProto", self._java_proto())

    def getOptions(self) -> DescriptorProtos.MessageOptions:
        """Returns the options, with the custom ones as extensions."""
        return cast("DescriptorProtos.MessageOptions", self._java_options())

    def getContainingType(self) -> Descriptor | None:
        """Returns the message that this type is nested in, or None."""
        parent = self._upb.containing_type
        return None if parent is None else describe(parent)

    def isPlaceholder(self) -> bool:
        return self._file.isPlaceholder()

    def isReservedName(self, name: str) -> bool:
        return name in self._proto.reserved_name

    def isReservedNumber(self, number: int) -> bool:
        return any(
            each.start <= number < each.end for each in self._proto.reserved_range
        )

    def isExtendable(self) -> bool:
        return bool(self._proto.extension_range)

    def isExtensionNumber(self, number: int) -> bool:
        return any(
            each.start <= number < each.end for each in self._proto.extension_range
        )

    def getFields(self) -> ReadOnlyList[FieldDescriptor]:
        return self._fields

    def getFieldCount(self) -> int:
        return len(self._fields)

    def getField(self, index: int) -> FieldDescriptor:
        return self._fields.get(index)

    def getOneofs(self) -> ReadOnlyList[OneofDescriptor]:
        return self._oneofs

    def getOneofCount(self) -> int:
        return len(self._oneofs)

    def getOneof(self, index: int) -> OneofDescriptor:
        return self._oneofs.get(index)

    def getRealOneofs(self) -> ReadOnlyList[OneofDescriptor]:
        """Returns the oneofs, less those that stand for a proto3 `optional`."""
        return self._real_oneofs

    def getRealOneofCount(self) -> int:
        return len(self._real_oneofs)

    def getRealOneof(self, index: int) -> OneofDescriptor:
        return self._real_oneofs.get(index)

    def getExtensions(self) -> ReadOnlyList[FieldDescriptor]:
        """Returns the extensions declared in this message, whatever they extend."""
        return self._extensions

    def getExtensionCount(self) -> int:
        return len(self._extensions)

    def getExtension(self, index: int) -> FieldDescriptor:
        return self._extensions.get(index)

    def getNestedTypes(self) -> ReadOnlyList[Descriptor]:
        return self._nested_types

    def getNestedTypeCount(self) -> int:
        return len(self._nested_types)

    def getNestedType(self, index: int) -> Descriptor:
        return self._nested_types.get(index)

    def getEnumTypes(self) -> ReadOnlyList[EnumDescriptor]:
        return self._enum_types

    def getEnumTypeCount(self) -> int:
        return len(self._enum_types)

    def getEnumType(self, index: int) -> EnumDescriptor:
        return self._enum_types.get(index)

    def findFieldByName(self, name: str) -> FieldDescriptor | None:
        """Returns a field, an extension declared in this message, or None."""
        return self._fields_by_name.get(name)

    def __reduce__(self) -> tuple[Any, ...]:
        if self._file._pool is not None:
            raise TypeError(f"cannot pickle {self.getFullName()}, of a built file")
        if (parent := self.getContainingType()) is not None:
            return methodcaller("findNestedTypeByName", self.getName()), (parent,)
        return methodcaller("getDescriptor"), (pool.wrapper_class(self._upb),)

    def findFieldByNumber(self, number: int) -> FieldDescriptor | None:
        return self._fields_by_number.get(number)

    def findNestedTypeByName(self, name: str) -> Descriptor | None:
        return find_named(self._nested_types, name)

    def findEnumTypeByName(self, name: str) -> EnumDescriptor | None:
        return find_named(self._enum_types, name)


class OneofDescriptor(Member):
    """Describes a oneof."""

    def __init__(self, upb: Any, proto: Any, parent: Descriptor, index: int) -> None:
        super().__init__(upb, proto, parent, index)
        self._message = parent
        self._fields: ReadOnlyList[FieldDescriptor] = ReadOnlyList(
            [
                field
                for field in parent._fields
                if field._proto.HasField("oneof_index")
                and field._proto.oneof_index == index
            ]
        )

    def toProto(self) -> DescriptorProtos.OneofDescriptorProto:
        return cast("DescriptorProtos.OneofDescriptorProto", self._java_proto())

    def getOptions(self) -> DescriptorProtos.OneofOptions:
        """Returns the options, with the custom ones as extensions."""
        return cast("DescriptorProtos.OneofOptions", self._java_options())

    def getContainingType(self) -> Descriptor:
        return self._message

    def getFields(self) -> ReadOnlyList[FieldDescriptor]:
        return self._fields

    def getFieldCount(self) -> int:
        return len(self._fields)

    def getField(self, index: int) -> FieldDescriptor:
        return self._fields.get(index)

    def _is_synthetic(self) -> bool:
        return bool(self._fields.get(0)._proto.proto3_optional)
