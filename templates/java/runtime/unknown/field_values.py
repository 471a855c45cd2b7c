"""UnknownFieldSet.Field: the values that came under one unknown field number."""

from __future__ import annotations

from operator import methodcaller
from typing import TYPE_CHECKING, Any, NamedTuple

from ..._shared.loading.pool import public
from ..containers.read_only import ReadOnlyList
from ..lang.arguments import Bytes, wrong_type
from ..lang.byte_arrays import signed, view_of
from ..wire.byte_string import ByteString
from ..wire.coded_output import CodedOutputStream
from ..wire.encoding import bits_of

if TYPE_CHECKING:
    from .field_set import UnknownFieldSet


class _Values(NamedTuple):
    varints: tuple[int, ...] = ()
    fixed32s: tuple[int, ...] = ()
    fixed64s: tuple[int, ...] = ()
    delimited: tuple[ByteString, ...] = ()
    groups: tuple[UnknownFieldSet, ...] = ()


@public("com.google.protobuf:UnknownFieldSet.Field")
class Field:
    """A list of values for each wire type.

    Nothing tells whether an unknown number is signed; it is shown so, as in Java.
    """

    __slots__ = ("_values",)

    class Builder:
        """Collects the values of a Field."""

        def __init__(self) -> None:
            self.clear()

        def clear(self) -> Field.Builder:
            self._varints: list[int] = []
            self._fixed32s: list[int] = []
            self._fixed64s: list[int] = []
            self._delimited: list[ByteString] = []
            self._groups: list[UnknownFieldSet] = []
            return self

        def clone(self) -> Field.Builder:
            return Field.newBuilder(self.build())

        __copy__ = clone

        def __reduce__(self) -> tuple[Any, ...]:
            return methodcaller("newBuilder", self.build()), (Field,)

        def build(self) -> Field:
            return Field(
                _Values(
                    tuple(self._varints),
                    tuple(self._fixed32s),
                    tuple(self._fixed64s),
                    tuple(self._delimited),
                    tuple(self._groups),
                )
            )

        def mergeFrom(self, other: Field) -> Field.Builder:
            """Appends the values of `other`."""
            if not isinstance(other, Field):
                raise wrong_type(other, "an UnknownFieldSet.Field")
            self._varints += other._values.varints
            self._fixed32s += other._values.fixed32s
            self._fixed64s += other._values.fixed64s
            self._delimited += other._values.delimited
            self._groups += other._values.groups
            return self

        def addVarint(self, value: int) -> Field.Builder:
            self._varints.append(signed(bits_of(value, 64), 64))
            return self

        def addFixed32(self, value: int) -> Field.Builder:
            self._fixed32s.append(signed(bits_of(value, 32), 32))
            return self

        def addFixed64(self, value: int) -> Field.Builder:
            self._fixed64s.append(signed(bits_of(value, 64), 64))
            return self

        def addLengthDelimited(self, value: Bytes) -> Field.Builder:
            self._delimited.append(ByteString(view_of(value)))
            return self

        def addGroup(self, value: UnknownFieldSet) -> Field.Builder:
            from .field_set import UnknownFieldSet

            if not isinstance(value, UnknownFieldSet):
                raise wrong_type(value, "an UnknownFieldSet")
            self._groups.append(value)
            return self

    def __init__(self, values: _Values) -> None:
        self._values = values

    @staticmethod
    def getDefaultInstance() -> Field:
        return _EMPTY

    @staticmethod
    def newBuilder(copyFrom: Field | None = None) -> Field.Builder:
        return Field.Builder().mergeFrom(copyFrom or _EMPTY)

    def getVarintList(self) -> ReadOnlyList[int]:
        return ReadOnlyList(self._values.varints)

    def getFixed32List(self) -> ReadOnlyList[int]:
        return ReadOnlyList(self._values.fixed32s)

    def getFixed64List(self) -> ReadOnlyList[int]:
        return ReadOnlyList(self._values.fixed64s)

    def getLengthDelimitedList(self) -> ReadOnlyList[ByteString]:
        return ReadOnlyList(self._values.delimited)

    def getGroupList(self) -> ReadOnlyList[UnknownFieldSet]:
        return ReadOnlyList(self._values.groups)

    def writeTo(self, fieldNumber: int, output: CodedOutputStream) -> None:
        for value in self._values.varints:
            output.writeUInt64(fieldNumber, value)
        for value in self._values.fixed32s:
            output.writeFixed32(fieldNumber, value)
        for value in self._values.fixed64s:
            output.writeFixed64(fieldNumber, value)
        for data in self._values.delimited:
            output.writeBytes(fieldNumber, data)
        for group in self._values.groups:
            output.writeGroup(fieldNumber, group)

    def toByteString(self, fieldNumber: int) -> ByteString:
        output = ByteString.newOutput()
        self.writeTo(fieldNumber, CodedOutputStream.newInstance(output))
        return output.toByteString()

    def getSerializedSize(self, fieldNumber: int) -> int:
        return len(self.toByteString(fieldNumber))

    def writeAsMessageSetExtensionTo(
        self, fieldNumber: int, output: CodedOutputStream
    ) -> None:
        for data in self._values.delimited:
            output.writeRawMessageSetExtension(fieldNumber, data)

    def getSerializedSizeAsMessageSetExtension(self, fieldNumber: int) -> int:
        return sum(
            CodedOutputStream.computeRawMessageSetExtensionSize(fieldNumber, data)
            for data in self._values.delimited
        )

    def equals(self, other: object) -> bool:
        return isinstance(other, Field) and self._values == other._values

    def hashCode(self) -> int:
        return signed(hash(self._values), 32)

    def __eq__(self, other: object) -> bool:
        return self.equals(other)

    def __hash__(self) -> int:
        return self.hashCode()

    def __reduce__(self) -> tuple[Any, ...]:
        from .field_set import UnknownFieldSet

        return methodcaller("getField", 1), (UnknownFieldSet({1: self}),)


_EMPTY = Field(_Values())
