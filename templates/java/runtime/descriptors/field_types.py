"""FieldDescriptor.Type and FieldDescriptor.JavaType."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._shared.loading import pool
from ..lang.java_enum import JavaEnum
from ..wire.field_type import FieldType

if TYPE_CHECKING:
    from ...com.google.protobuf import DescriptorProtos


class JavaType(JavaEnum):
    """The type that Java holds a field's value in."""

    INT = 1
    LONG = 2
    FLOAT = 3
    DOUBLE = 4
    BOOLEAN = 5
    STRING = 6
    BYTE_STRING = 7
    ENUM = 8
    MESSAGE = 9


class Type(JavaEnum):
    """The type of a field in the schema, numbered as in descriptor.proto."""

    DOUBLE = 1
    FLOAT = 2
    INT64 = 3
    UINT64 = 4
    INT32 = 5
    FIXED64 = 6
    FIXED32 = 7
    BOOL = 8
    STRING = 9
    GROUP = 10
    MESSAGE = 11
    BYTES = 12
    UINT32 = 13
    ENUM = 14
    SFIXED32 = 15
    SFIXED64 = 16
    SINT32 = 17
    SINT64 = 18

    @classmethod
    def valueOf(cls, name: str | DescriptorProtos.FieldDescriptorProto.Type, /) -> Type:
        """Returns the type with a name, or the one for descriptor.proto's value."""
        return super().valueOf(name) if isinstance(name, str) else cls(name.getNumber())

    def toProto(self) -> DescriptorProtos.FieldDescriptorProto.Type:
        field = pool.find_message("google.protobuf.FieldDescriptorProto")
        proto_enum = pool.wrapper_class(field.enum_types_by_name["Type"])
        value: DescriptorProtos.FieldDescriptorProto.Type = proto_enum(self._value_)
        return value

    def getJavaType(self) -> JavaType:
        return _JAVA_TYPES[self]


_JAVA_TYPES = {
    each: JavaType(FieldType(each.value).getJavaType().value) for each in Type
}
