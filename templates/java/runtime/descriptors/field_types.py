"""FieldDescriptor.Type and FieldDescriptor.JavaType."""

from __future__ import annotations

import enum
from typing import TYPE_CHECKING, TypeVar

from ..._shared.loading import pool
from ..lang.exceptions import IllegalArgumentException

if TYPE_CHECKING:
    from ...com.google.protobuf import DescriptorProtos

_E = TypeVar("_E", bound="_JavaEnum")


class _JavaEnum(enum.Enum):
    """Members are numbered from 1, in Java's order."""

    @classmethod
    def values(cls: type[_E]) -> list[_E]:
        return list(cls)

    @classmethod
    def valueOf(cls: type[_E], name: str, /) -> _E:
        if name not in cls.__members__:
            raise IllegalArgumentException(f"No enum constant {cls.__name__}.{name}")
        return cls[name]

    def name(self) -> str:  # type: ignore[override]
        return self._name_

    def ordinal(self) -> int:
        return int(self._value_) - 1

    def compareTo(self: _E, other: _E) -> int:
        return self.ordinal() - other.ordinal()

    def equals(self, other: object) -> bool:
        return self is other

    def toString(self) -> str:
        return self._name_

    def __str__(self) -> str:
        return self._name_


class JavaType(_JavaEnum):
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


class Type(_JavaEnum):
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
    **{each: JavaType.INT for each in Type if each._name_.endswith("32")},
    **{each: JavaType.LONG for each in Type if each._name_.endswith("64")},
    Type.FLOAT: JavaType.FLOAT,
    Type.DOUBLE: JavaType.DOUBLE,
    Type.BOOL: JavaType.BOOLEAN,
    Type.STRING: JavaType.STRING,
    Type.BYTES: JavaType.BYTE_STRING,
    Type.ENUM: JavaType.ENUM,
    Type.GROUP: JavaType.MESSAGE,
    Type.MESSAGE: JavaType.MESSAGE,
}
