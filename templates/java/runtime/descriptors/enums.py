"""The descriptors of enums and their values."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast
from weakref import WeakValueDictionary

from ..containers.read_only import ReadOnlyList
from .base import GenericDescriptor, Member
from .lookup import describe

if TYPE_CHECKING:
    from ...com.google.protobuf import DescriptorProtos
    from .message import Descriptor


class EnumDescriptor(Member):
    """Describes an enum type."""

    def __init__(
        self, upb: Any, proto: Any, parent: GenericDescriptor, index: int
    ) -> None:
        super().__init__(upb, proto, parent, index)
        self._values = ReadOnlyList(
            [
                EnumValueDescriptor(upb.values[position], value, self, position)
                for position, value in enumerate(proto.value)
            ]
        )
        self._by_name = {value.getName(): value for value in self._values}
        self._by_number = {value.getNumber(): value for value in reversed(self._values)}
        # Weak, because the input decides how many unknown numbers there are.
        self._unknown: WeakValueDictionary[int, EnumValueDescriptor] = (
            WeakValueDictionary()
        )

    def toProto(self) -> DescriptorProtos.EnumDescriptorProto:
        return cast("DescriptorProtos.EnumDescriptorProto", self._java_proto())

    def getOptions(self) -> DescriptorProtos.EnumOptions:
        """Returns the options, with the custom ones as extensions."""
        return cast("DescriptorProtos.EnumOptions", self._java_options())

    def getContainingType(self) -> Descriptor | None:
        """Returns the message that this type is nested in, or None."""
        parent = self._upb.containing_type
        return None if parent is None else describe(parent)

    def isPlaceholder(self) -> bool:
        return False

    def isReservedName(self, name: str) -> bool:
        return name in self._proto.reserved_name

    def isReservedNumber(self, number: int) -> bool:
        return any(
            each.start <= number <= each.end for each in self._proto.reserved_range
        )

    def isClosed(self) -> bool:
        """Tells whether an undeclared number is parsed as an unknown field."""
        return bool(self._upb.is_closed)

    def getValues(self) -> ReadOnlyList[EnumValueDescriptor]:
        return self._values

    def getValueCount(self) -> int:
        return len(self._values)

    def getValue(self, index: int) -> EnumValueDescriptor:
        return self._values.get(index)

    def findValueByName(self, name: str) -> EnumValueDescriptor | None:
        return self._by_name.get(name)

    def findValueByNumber(self, number: int) -> EnumValueDescriptor | None:
        """Returns the first value that is declared with a number, or None."""
        return self._by_number.get(number)

    def findValueByNumberCreatingIfUnknown(self, number: int) -> EnumValueDescriptor:
        """Returns a value for any number. An undeclared one has the index -1."""
        if known := self._by_number.get(number) or self._unknown.get(number):
            return known
        name = f"UNKNOWN_ENUM_VALUE_{self.getName()}_{number}"
        proto = type(self._proto.value[0])(name=name, number=number)
        return self._unknown.setdefault(
            number, EnumValueDescriptor(None, proto, self, -1)
        )


class EnumValueDescriptor(Member):
    """Describes one value of an enum."""

    def __init__(
        self, upb: Any, proto: Any, parent: EnumDescriptor, index: int
    ) -> None:
        super().__init__(upb, proto, parent, index)
        self._enum = parent

    def toProto(self) -> DescriptorProtos.EnumValueDescriptorProto:
        return cast("DescriptorProtos.EnumValueDescriptorProto", self._java_proto())

    def getOptions(self) -> DescriptorProtos.EnumValueOptions:
        """Returns the options, with the custom ones as extensions."""
        return cast("DescriptorProtos.EnumValueOptions", self._java_options())

    def getNumber(self) -> int:
        return int(self._proto.number)

    def getType(self) -> EnumDescriptor:
        return self._enum

    def toString(self) -> str:
        return self.getName()

    def __str__(self) -> str:
        return self.toString()
