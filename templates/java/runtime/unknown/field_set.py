"""UnknownFieldSet: the fields of a message that its schema does not declare."""

from __future__ import annotations

from collections.abc import Iterable
from operator import methodcaller
from typing import TYPE_CHECKING, Any, TypeAlias, overload

from google.protobuf import unknown_fields

from ..._shared.loading.pool import public
from ..._shared.upb.wire import Readable, Writable, unknown_bytes, write_all
from ..containers.read_only import ReadOnlyMap
from ..lang.arguments import Bytes, wrong_type
from ..lang.byte_arrays import signed
from ..lang.exceptions import IllegalArgumentException
from ..wire import wire_format
from ..wire.byte_string import ByteString
from ..wire.coded_input import CodedInputStream
from ..wire.coded_output import CodedOutputStream
from ..wire.encoding import delimited
from . import field_values, message_sets

if TYPE_CHECKING:
    from ...com.google.protobuf import ExtensionRegistryLite

_Field: TypeAlias = field_values.Field
_Source: TypeAlias = Bytes | Readable | CodedInputStream


@public("com.google.protobuf:UnknownFieldSet")
class UnknownFieldSet:
    """An immutable map from field numbers to their values, in number order."""

    __slots__ = ("_fields",)

    Field: TypeAlias = field_values.Field

    class Builder:
        """Collects unknown fields. It stays usable after `build()`."""

        def __init__(self) -> None:
            self._fields: dict[int, _Field.Builder] = {}

        def build(self) -> UnknownFieldSet:
            numbers = sorted(self._fields)
            return UnknownFieldSet({n: self._fields[n].build() for n in numbers})

        buildPartial = build

        def clone(self) -> UnknownFieldSet.Builder:
            return self.build().toBuilder()

        __copy__ = clone

        def __reduce__(self) -> tuple[Any, ...]:
            return methodcaller("toBuilder"), (self.build(),)

        def getDefaultInstanceForType(self) -> UnknownFieldSet:
            return _EMPTY

        def isInitialized(self) -> bool:
            return True

        def asMap(self) -> ReadOnlyMap[int, _Field]:
            return self.build().asMap()

        def hasField(self, number: int) -> bool:
            return number in self._fields

        def clear(self) -> UnknownFieldSet.Builder:
            self._fields.clear()
            return self

        def clearField(self, number: int) -> UnknownFieldSet.Builder:
            self._fields.pop(_checked(number), None)
            return self

        def addField(self, number: int, field: _Field) -> UnknownFieldSet.Builder:
            """Sets a field, in place of any with the same number."""
            self._fields[_checked(number)] = _Field.Builder().mergeFrom(field)
            return self

        def mergeField(self, number: int, field: _Field) -> UnknownFieldSet.Builder:
            """Appends the values of `field` to those with the same number."""
            if number not in self._fields:
                return self.addField(number, field)
            self._fields[number].mergeFrom(field)
            return self

        def mergeVarintField(self, number: int, value: int) -> UnknownFieldSet.Builder:
            return self.mergeField(number, _Field.Builder().addVarint(value).build())

        def mergeLengthDelimitedField(
            self, number: int, value: Bytes
        ) -> UnknownFieldSet.Builder:
            field = _Field.Builder().addLengthDelimited(value).build()
            return self.mergeField(number, field)

        @overload
        def mergeFrom(
            self,
            source: UnknownFieldSet | _Source,
            registry: ExtensionRegistryLite = ...,
            /,
        ) -> UnknownFieldSet.Builder: ...
        @overload
        def mergeFrom(
            self,
            source: Bytes,
            offset: int,
            length: int,
            registry: ExtensionRegistryLite = ...,
            /,
        ) -> UnknownFieldSet.Builder: ...
        def mergeFrom(self, source: Any, /, *rest: Any) -> UnknownFieldSet.Builder:
            """Appends the fields of another set, or those parsed from `source`."""
            if isinstance(source, UnknownFieldSet):
                for number, field in source._fields.items():
                    self.mergeField(number, field)
                return self
            if not isinstance(source, CodedInputStream):
                bounds = rest[:2] if len(rest) > 1 else ()
                source = CodedInputStream.newInstance(source, *bounds)
            while (tag := source.readTag()) and self.mergeFieldFrom(tag, source):
                pass
            return self

        def mergeDelimitedFrom(
            self, stream: Readable, registry: ExtensionRegistryLite | None = None
        ) -> bool:
            """Parses a length and that many bytes; returns False at the end."""
            coded = CodedInputStream.newInstance(stream)
            if coded.isAtEnd():
                return False
            self.mergeFrom(coded.readByteArray())
            return True

        def mergeFieldFrom(self, tag: int, source: CodedInputStream) -> bool:
            """Parses the field whose tag was read; returns False at a group's end."""
            number, wire_type = (tag & 0xFFFF_FFFF) >> 3, tag & 7
            value: object
            if wire_type == wire_format.VARINT:
                value = source.readInt64()
            elif wire_type == wire_format.FIXED32:
                value = source.readFixed32()
            elif wire_type == wire_format.FIXED64:
                value = source.readFixed64()
            elif wire_type == wire_format.LENGTH_DELIMITED:
                value = source.readByteArray()
            elif wire_type == wire_format.START_GROUP:
                source._enter_group()
                value = UnknownFieldSet.parseFrom(source)
                source._leave_group(number)
            else:
                return source.skipField(tag)
            self._add(_checked(number), wire_type, value)
            return True

        def _add(self, number: int, wire_type: int, value: object) -> None:
            if number not in self._fields:
                self._fields[number] = _Field.Builder()
            _ADDERS[wire_type](self._fields[number], value)

    def __init__(self, fields: dict[int, _Field]) -> None:
        self._fields = fields

    @staticmethod
    def _of(pb: Any) -> UnknownFieldSet:
        """Returns a snapshot of the unknown fields of a upb message."""
        if message_sets.is_message_set(pb.DESCRIPTOR):
            # upb's own list leaves out every field that did not come as an item.
            return message_sets.from_items(UnknownFieldSet.parseFrom(unknown_bytes(pb)))
        fields: Any = unknown_fields.UnknownFieldSet(pb)
        return _from_upb(fields) if len(fields) else _EMPTY

    def _bytes_in(self, descriptor: Any) -> bytes:
        """Returns the wire bytes that these fields have in a message of some type."""
        if message_sets.is_message_set(descriptor):
            return message_sets.as_items(self)
        return self.toByteArray()

    @staticmethod
    def getDefaultInstance() -> UnknownFieldSet:
        return _EMPTY

    @staticmethod
    def newBuilder(copyFrom: UnknownFieldSet | None = None) -> UnknownFieldSet.Builder:
        return UnknownFieldSet.Builder().mergeFrom(copyFrom or _EMPTY)

    @staticmethod
    def parseFrom(source: _Source) -> UnknownFieldSet:
        """Parses any message without its schema."""
        return UnknownFieldSet.Builder().mergeFrom(source).build()

    def getDefaultInstanceForType(self) -> UnknownFieldSet:
        return _EMPTY

    def newBuilderForType(self) -> UnknownFieldSet.Builder:
        return UnknownFieldSet.Builder()

    def toBuilder(self) -> UnknownFieldSet.Builder:
        return UnknownFieldSet.newBuilder(self)

    def isInitialized(self) -> bool:
        return True

    def isEmpty(self) -> bool:
        return not self._fields

    def asMap(self) -> ReadOnlyMap[int, _Field]:
        return ReadOnlyMap(self._fields)

    def hasField(self, number: int) -> bool:
        return number in self._fields

    def getField(self, number: int) -> _Field:
        """Returns the values under a number; an empty Field if there are none."""
        return self._fields.get(number, _Field.getDefaultInstance())

    def toByteArray(self) -> bytes:
        return b"".join(field.toByteString(n) for n, field in self._fields.items())

    def toByteString(self) -> ByteString:
        return ByteString(self.toByteArray())

    def getSerializedSize(self) -> int:
        return len(self.toByteArray())

    def writeTo(self, output: Writable | CodedOutputStream) -> None:
        if not hasattr(output, "write"):
            raise wrong_type(output, "a binary stream")
        write_all(output, self.toByteArray())

    def writeDelimitedTo(self, output: Writable) -> None:
        write_all(output, delimited(self.toByteArray()))

    def writeAsMessageSetTo(self, output: CodedOutputStream) -> None:
        for number, field in self._fields.items():
            field.writeAsMessageSetExtensionTo(number, output)

    def getSerializedSizeAsMessageSet(self) -> int:
        return sum(
            field.getSerializedSizeAsMessageSetExtension(number)
            for number, field in self._fields.items()
        )

    def toString(self) -> str:
        from .entries import of_set
        from .printer import lay_out, unknown_lines

        return lay_out(unknown_lines(of_set(self)), single_line=False)

    def equals(self, other: object) -> bool:
        return isinstance(other, UnknownFieldSet) and self._fields == other._fields

    def hashCode(self) -> int:
        return signed(hash(tuple(self._fields.items())), 32)

    def __eq__(self, other: object) -> bool:
        return self.equals(other)

    def __hash__(self) -> int:
        return self.hashCode()

    def __str__(self) -> str:
        return self.toString()

    def __repr__(self) -> str:
        return f"UnknownFieldSet.parseFrom({self.toByteArray()!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return methodcaller("parseFrom", self.toByteArray()), (UnknownFieldSet,)


_EMPTY = UnknownFieldSet({})
_ADDERS: dict[int, Any] = {
    wire_format.VARINT: _Field.Builder.addVarint,
    wire_format.FIXED32: _Field.Builder.addFixed32,
    wire_format.FIXED64: _Field.Builder.addFixed64,
    wire_format.LENGTH_DELIMITED: _Field.Builder.addLengthDelimited,
    wire_format.START_GROUP: _Field.Builder.addGroup,
}


def _checked(number: int) -> int:
    # An item of a MessageSet may have a number that no other field can.
    if not 0 < number < 1 << 31:
        raise IllegalArgumentException(f"{number} is not a valid field number.")
    return number


def _from_upb(fields: Iterable[Any]) -> UnknownFieldSet:
    builder = UnknownFieldSet.Builder()
    for field in fields:
        is_group = field.wire_type == wire_format.START_GROUP
        value = _from_upb(field.data) if is_group else field.data
        builder._add(field.field_number, field.wire_type, value)
    return builder.build()
