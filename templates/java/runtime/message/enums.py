"""The bases of generated enums and of oneof case enums."""

from __future__ import annotations

import enum
from typing import TYPE_CHECKING, Any, overload

from ..._shared.loading import pool
from ..descriptors.lookup import describe, is_enum_value
from ..lang.arguments import as_int, wrong_type
from ..lang.deprecation import deprecated
from ..lang.exceptions import IllegalArgumentException, IllegalStateException

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..descriptors.enums import EnumDescriptor, EnumValueDescriptor

MEMBERS: dict[type, dict[int | None, Any]] = {}
"""For each enum, its members by number.

Getters look here: an enum class's attributes and a subclass of `dict` are both slow.
"""


class _ByNumber(dict[int | None, Any]):
    unrecognized: Any = None

    def __missing__(self, number: int | None) -> Any:
        return self.unrecognized


class EnumLiteMap:
    """Finds the members of one enum by number."""

    def __init__(self, cls: type[EnumLite]) -> None:
        self.findValueByNumber = cls.forNumber


class EnumLite(enum.Enum):
    """What every Java enum with numbers has. A member is not an `int`."""

    _value_: int | None
    _by_number: _ByNumber

    def getNumber(self) -> int:
        """Returns the number that the schema gives this value."""
        number = self._value_
        if number is None:
            raise IllegalArgumentException(
                "Can't get the number of an unknown enum value."
            )
        return number

    def name(self) -> str:  # type: ignore[override]
        """Returns the name of this value."""
        return self._name_

    def ordinal(self) -> int:
        """Returns the position of this value in `values()`."""
        return self.values().index(self)

    def compareTo(self, other: Self, /) -> int:
        """Returns the difference of the two ordinals."""
        if type(other) is not type(self):
            raise wrong_type(other, type(self).__qualname__, type(self))
        return self.ordinal() - other.ordinal()

    def equals(self, other: object, /) -> bool:
        """Returns whether `other` is this very value."""
        return self is other

    def hashCode(self) -> int:
        """Returns a hash that agrees with `equals`."""
        return self.ordinal()

    def toString(self) -> str:
        """Returns the name of this value."""
        return self.name()

    def __str__(self) -> str:
        return self.name()

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    @classmethod
    def values(cls) -> list[Self]:
        """Returns the values in the order of their declaration, without aliases."""
        return list(cls)

    @classmethod
    def forNumber(cls, number: int, /) -> Self | None:
        """Returns the value with this number, or None."""
        return cls._by_number.get(number if type(number) is int else as_int(number))

    @overload
    @classmethod
    def valueOf(cls, key: str, /) -> Self: ...
    @overload
    @classmethod
    @deprecated("Use forNumber().")
    def valueOf(cls, key: int, /) -> Self | None: ...
    @classmethod
    def valueOf(cls, key: Any, /) -> Self | None:
        """Returns the value with this name. Given a number, it is `forNumber`."""
        if isinstance(key, int):
            return cls.forNumber(key)
        if not isinstance(key, str):
            raise wrong_type(key, "a name or a number")
        for member in cls:
            if member.name() == key:
                return member
        raise IllegalArgumentException(f"No enum constant {cls.__qualname__}.{key}")

    @classmethod
    def _index_members(cls) -> None:
        cls._by_number = _ByNumber({member._value_: member for member in cls})
        cls._by_number.unrecognized = cls._by_number.pop(None, None)


class OneofCase(EnumLite):
    """Which member of a oneof is set; its number is that of the field."""

    @classmethod
    def _bind(cls, descriptor: Any) -> None:
        cls._index_members()
        cases = {f.name: cls._by_number[f.number] for f in descriptor.fields}
        owner = pool.wrapper_class(descriptor.containing_type)
        owner._bind_oneof(descriptor.name, {**cases, None: cls._by_number[0]})


class ProtocolMessageEnum(EnumLite):
    """An enum of a schema. In an open one, `UNRECOGNIZED` has None for a number."""

    _descriptor: Any
    _declared: dict[int | None, Any]

    def name(self) -> str:  # type: ignore[override]
        """Returns the name that the schema gives this value."""
        declared = self._declared.get(self._value_)
        return "UNRECOGNIZED" if declared is None else str(declared.name)

    def getValueDescriptor(self) -> EnumValueDescriptor:
        """Returns the descriptor of this value."""
        if self._value_ is None:
            raise IllegalStateException(
                "Can't get the descriptor of an unrecognized enum value."
            )
        value: EnumValueDescriptor = describe(self._declared[self._value_])
        return value

    def getDescriptorForType(self) -> EnumDescriptor:
        """Returns the descriptor of the enum."""
        return self.getDescriptor()

    @classmethod
    def getDescriptor(cls) -> EnumDescriptor:
        """Returns the descriptor of the enum."""
        descriptor: EnumDescriptor = describe(cls._descriptor)
        return descriptor

    @classmethod
    def internalGetValueMap(cls) -> EnumLiteMap:
        """Returns an object whose `findValueByNumber` is `forNumber`."""
        return EnumLiteMap(cls)

    @overload
    @classmethod
    def valueOf(cls, key: str | EnumValueDescriptor, /) -> Self: ...
    @overload
    @classmethod
    @deprecated("Use forNumber().")
    def valueOf(cls, key: int, /) -> Self | None: ...
    @classmethod
    def valueOf(cls, key: Any, /) -> Self | None:
        """Returns the value with this name or descriptor, or `forNumber(key)`."""
        if isinstance(key, str | int) or not is_enum_value(key):
            found: Self | None = super().valueOf(key)
            return found
        if key.getType() is not cls.getDescriptor():
            raise IllegalArgumentException("EnumValueDescriptor is not for this type.")
        member: Self = cls._by_number[key.getNumber()]
        return member

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from ..._shared.bridges.pydantic_field import enum_schema

        return enum_schema(cls, cls.forNumber, cls.getNumber)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: object, handler: Any) -> Any:
        from ..._shared.bridges.json_shape import shape_of

        return handler(shape_of(cls._descriptor))

    @classmethod
    def _bind(cls, descriptor: Any) -> None:
        cls._index_members()
        MEMBERS[cls] = dict(cls._by_number)
        cls._descriptor = descriptor
        values = list(descriptor.values)
        cls._declared = {value.number: value for value in reversed(values)}
        # In the class body, `NAME_VALUE = 1` would be an alias of a member. So the
        # body only declares these constants, one for each value and in their order.
        for constant, value in zip(cls.__annotations__, values, strict=True):
            type.__setattr__(cls, constant, value.number)
