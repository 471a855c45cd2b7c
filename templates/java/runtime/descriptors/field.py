"""The descriptor of a field or an extension."""

from __future__ import annotations

import re
from operator import methodcaller
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from ..containers.read_only import ReadOnlyList
from ..lang.arguments import wrong_type
from ..lang.byte_arrays import decode_utf8
from ..lang.exceptions import IllegalArgumentException, UnsupportedOperationException
from ..wire.byte_string import ByteString
from ..wire.field_type import FieldType
from . import features, field_types
from .base import Member
from .lookup import describe

if TYPE_CHECKING:
    from ...com.google.protobuf import DescriptorProtos
    from .enums import EnumDescriptor
    from .message import Descriptor, OneofDescriptor


class FieldDescriptor(Member):
    """Describes a field or an extension."""

    Type: TypeAlias = field_types.Type
    JavaType: TypeAlias = field_types.JavaType

    def toProto(self) -> DescriptorProtos.FieldDescriptorProto:
        return cast("DescriptorProtos.FieldDescriptorProto", self._java_proto())

    def getOptions(self) -> DescriptorProtos.FieldOptions:
        """Returns the options, with the custom ones as extensions."""
        return cast("DescriptorProtos.FieldOptions", self._java_options())

    def getNumber(self) -> int:
        return int(self._proto.number)

    def getJsonName(self) -> str:
        if self._proto.HasField("json_name"):
            return str(self._proto.json_name)
        return re.sub("_+(.?)", lambda match: match[1].upper(), self.getName())

    def getType(self) -> field_types.Type:
        return field_types.Type(self._upb.type)

    def getJavaType(self) -> field_types.JavaType:
        return self.getType().getJavaType()

    def getLiteType(self) -> FieldType:
        return FieldType(self._upb.type)

    def isRequired(self) -> bool:
        return bool(self._upb.is_required)

    def isRepeated(self) -> bool:
        return bool(self._upb.is_repeated)

    def isOptional(self) -> bool:
        return not self.isRequired() and not self.isRepeated()

    def isMapField(self) -> bool:
        if self._upb.message_type is None or not self.isRepeated():
            return False
        return bool(self.getMessageType()._proto.options.map_entry)

    def __reduce__(self) -> tuple[Any, ...]:
        if self.isExtension():
            raise TypeError(f"cannot pickle the extension {self.getFullName()}")
        return methodcaller("findFieldByNumber", self.getNumber()), (self._parent,)

    def isExtension(self) -> bool:
        return bool(self._upb.is_extension)

    def isPackable(self) -> bool:
        return self.isRepeated() and self.getJavaType() not in _LENGTH_DELIMITED

    def isPacked(self) -> bool:
        return self.isPackable() and bool(self._upb.is_packed)

    def hasPresence(self) -> bool:
        """Tells whether being unset differs from holding the default value."""
        return bool(self._upb.has_presence)

    def hasDefaultValue(self) -> bool:
        """Tells whether the schema gives a default."""
        return bool(self._proto.HasField("default_value"))

    def getDefaultValue(self) -> Any:
        """Returns what `getField` gives while unset. A message field raises."""
        java_type = self.getJavaType()
        if java_type is field_types.JavaType.MESSAGE:
            raise UnsupportedOperationException(
                "FieldDescriptor.getDefaultValue() called on an embedded message field."
            )
        if self.isRepeated():
            return ReadOnlyList(())
        if java_type is field_types.JavaType.ENUM:
            enum = self.getEnumType()
            return enum.findValueByName(self._proto.default_value) or enum.getValue(0)
        if java_type is field_types.JavaType.STRING:
            text = self._proto.default_value
            return decode_utf8(text) if isinstance(text, bytes) else text
        if java_type is field_types.JavaType.BYTE_STRING:
            return ByteString(self._upb.default_value)
        return self._upb.default_value

    def getContainingType(self) -> Descriptor:
        """Returns the message with this field; for an extension, the extended one."""
        return cast("Descriptor", describe(self._upb.containing_type))

    def getContainingOneof(self) -> OneofDescriptor | None:
        if not self._proto.HasField("oneof_index"):
            return None
        return self.getContainingType().getOneof(self._proto.oneof_index)

    def getRealContainingOneof(self) -> OneofDescriptor | None:
        """Returns the oneof, unless it only stands for a proto3 `optional`."""
        return None if self._proto.proto3_optional else self.getContainingOneof()

    def getExtensionScope(self) -> Descriptor | None:
        """Returns the message that declares this extension; None at file level."""
        if not self.isExtension():
            raise self._unsupported("an extension")
        return None if self._parent is self._file else cast("Descriptor", self._parent)

    def getMessageType(self) -> Descriptor:
        if self._upb.message_type is None:
            raise self._unsupported("of message type")
        return cast("Descriptor", describe(self._upb.message_type))

    def getEnumType(self) -> EnumDescriptor:
        if self._upb.enum_type is None:
            raise self._unsupported("of enum type")
        return cast("EnumDescriptor", describe(self._upb.enum_type))

    def needsUtf8Check(self) -> bool:
        """Tells whether Java rejects a value of this field that is not UTF-8."""
        if self.getType() is not field_types.Type.STRING:
            return False
        is_in_map = self.getContainingType()._proto.options.map_entry
        if is_in_map or self._is_checked_by_java_alone():
            return True
        declared = features.declared_feature(self, features.UTF8_VALIDATION)
        if declared is None:
            return not self._file._is_proto2()
        return declared == features.VERIFY

    def legacyEnumFieldTreatedAsClosed(self) -> bool:
        """Tells whether Java treats this field's enum as closed, even if it is open."""
        if self.getType() is not field_types.Type.ENUM:
            return False
        return (
            self.getEnumType().isClosed()
            or self._file._is_proto2()
            or bool(features.declared_feature(self, features.JAVA_LEGACY_CLOSED_ENUM))
        )

    def compareTo(self, other: FieldDescriptor) -> int:
        """Orders the fields of one message by number."""
        if not isinstance(other, FieldDescriptor):
            raise wrong_type(other, "a FieldDescriptor")
        if other.getContainingType() is not self.getContainingType():
            raise IllegalArgumentException(
                "FieldDescriptors can only be compared to other FieldDescriptors for"
                " fields of the same message type."
            )
        return self.getNumber() - other.getNumber()

    def toString(self) -> str:
        return self.getFullName()

    def __lt__(self, other: FieldDescriptor) -> bool:
        return self.compareTo(other) < 0

    def __str__(self) -> str:
        return self.toString()

    def _is_checked_by_java_alone(self) -> bool:
        """Whether an option that upb does not know asks for valid UTF-8."""
        return self.getType() is field_types.Type.STRING and (
            self._file._proto.options.java_string_check_utf8
            or features.declared_feature(self, features.JAVA_UTF8_VALIDATION)
            == features.VERIFY
        )

    def _unsupported(self, what: str) -> UnsupportedOperationException:
        return UnsupportedOperationException(f"This field is not {what}. ({self})")


_LENGTH_DELIMITED = (
    field_types.JavaType.STRING,
    field_types.JavaType.BYTE_STRING,
    field_types.JavaType.MESSAGE,
)
