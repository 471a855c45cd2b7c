"""Java's `WireFormat`: tags, and how each type of field is written."""

from __future__ import annotations

from typing import TypeAlias

from ..lang.java_enum import JavaEnum
from . import wire_format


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


class FieldType(JavaEnum):
    """The type of a field, numbered as in descriptor.proto."""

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

    def getJavaType(self) -> JavaType:
        """Returns the type that Java holds the value in."""
        name = self._name_
        return JavaType[_JAVA_TYPES.get(name) or _JAVA_TYPES.get(name[-2:], name)]

    def getWireType(self) -> int:
        """Returns one of `WireFormat`'s `WIRETYPE_` constants."""
        return _WIRE_TYPES.get(self._name_, wire_format.VARINT)

    def isPackable(self) -> bool:
        """Returns whether a list of this type can be packed."""
        wire_type = self.getWireType()
        return wire_type not in (wire_format.LENGTH_DELIMITED, wire_format.START_GROUP)


# By a type's name or its end, where the Java type is named otherwise.
_JAVA_TYPES = {
    "32": "INT",
    "64": "LONG",
    "BOOL": "BOOLEAN",
    "BYTES": "BYTE_STRING",
    "GROUP": "MESSAGE",
}
_WIRE_TYPES = {
    **dict.fromkeys(("FLOAT", "FIXED32", "SFIXED32"), wire_format.FIXED32),
    **dict.fromkeys(("DOUBLE", "FIXED64", "SFIXED64"), wire_format.FIXED64),
    **dict.fromkeys(("STRING", "BYTES", "MESSAGE"), wire_format.LENGTH_DELIMITED),
    "GROUP": wire_format.START_GROUP,
}
_FieldType: TypeAlias = FieldType
_JavaType: TypeAlias = JavaType


class WireFormat:
    """Takes apart the tags that `CodedInputStream.readTag` returns."""

    FieldType: TypeAlias = _FieldType
    JavaType: TypeAlias = _JavaType

    WIRETYPE_VARINT = wire_format.VARINT
    WIRETYPE_FIXED64 = wire_format.FIXED64
    WIRETYPE_LENGTH_DELIMITED = wire_format.LENGTH_DELIMITED
    WIRETYPE_START_GROUP = wire_format.START_GROUP
    WIRETYPE_END_GROUP = wire_format.END_GROUP
    WIRETYPE_FIXED32 = wire_format.FIXED32

    @staticmethod
    def getTagFieldNumber(tag: int, /) -> int:
        """Returns the field number in a tag."""
        return (tag & 0xFFFFFFFF) >> 3

    @staticmethod
    def getTagWireType(tag: int, /) -> int:
        """Returns the wire type in a tag."""
        return tag & 7
