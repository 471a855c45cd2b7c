"""Enums that are prost's `i32`, prost's enum and google-cloud-rust's, all at once."""

from __future__ import annotations

import enum
import functools
import operator
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ..._shared.upb.reflection import enum_names
from ..lang import debug
from ..lang.arguments import stranger, wrong_type
from ..lang.errors import UnknownEnumValue

if TYPE_CHECKING:
    from collections.abc import Callable

    from typing_extensions import Self

E = TypeVar("E", bound="Enum")


class VariantName(str):
    """A variant's name in Python. Call it for the name in the schema."""

    _proto_name: str | None

    def __call__(self) -> str | None:
        """The name in the schema, or `None` for an unknown number."""
        return self._proto_name


class VariantNumber(int):
    """A variant's number, which may also be called."""

    def __call__(self) -> int:
        """The number."""
        return int(self)


def by_number(cls: type[E]) -> dict[int, E]:
    """The known variants. A getter reads a plain dict far faster than an enum class."""
    return {variant._value_: variant for variant in cls.__members__.values()}


class _Variants(dict[int, Any]):
    """Variants by number. One for an unknown number is made anew and never kept."""

    def __init__(self, cls: type[Enum]) -> None:
        super().__init__(by_number(cls))
        self._cls = cls

    def __missing__(self, number: int) -> Any:
        if not -(2**31) <= number < 2**31:
            raise ValueError(f"{number} is out of range for {self._cls.__name__}")
        unknown = int.__new__(self._cls, number)
        unknown._name_ = str(number)
        unknown._value_ = number
        return unknown


class _UnknownValueType(type):
    def __instancecheck__(cls: Any, value: Any) -> bool:
        return isinstance(value, cls._enum) and value not in value._proto_names


class UnknownValue(int, metaclass=_UnknownValueType):
    """The pattern of a number that an enum lacks: `case Priority.UnknownValue(v)`.

    As with any `int`, the pattern binds the value itself.
    """

    _enum: type[Enum]

    def __new__(cls, number: int) -> Self:
        """The enum's value for a number that it lacks."""
        value: Any = cls._enum.from_(number)
        if value.is_valid(value):
            raise ValueError(f"{number:d} is {cls._enum.__name__}.{value!r}")
        return cast("Self", value)


class _EnumType(enum.EnumMeta):
    """Holds `UnknownValue`, where a variant of that name can hide it."""

    UnknownValue: type[UnknownValue]


class _PatternOnFirstUse:
    def __get__(self, cls: type[Enum] | None, owner: object = None) -> Any:
        return self if cls is None else _pattern_of(cls)


@functools.cache
def _pattern_of(cls: type[Enum]) -> type:
    return _UnknownValueType("UnknownValue", (UnknownValue,), {"_enum": cls})


_EnumType.UnknownValue = cast(Any, _PatternOnFirstUse())


class Enum(enum.IntEnum, metaclass=_EnumType):
    """The base of every generated enum. It holds unknown numbers too."""

    _descriptor: Any
    _proto_names: dict[int, str]
    _of: Callable[[int], Any]
    _field_default: Any
    """Set only on an unknown number, read from a field that declares a default."""

    @classmethod
    def _bind(cls, descriptor: Any) -> None:
        cls._descriptor = descriptor
        cls._proto_names = enum_names(descriptor)
        cls._of = _Variants(cls).__getitem__

    @classmethod
    def _missing_(cls, value: object) -> Any:
        return cls._of(int(value)) if isinstance(value, int) else None

    @classmethod
    def default(cls) -> Self:
        """The first variant."""
        return next(iter(cls))

    @classmethod
    def is_valid(cls, value: int) -> bool:
        """Whether a variant has this number."""
        return operator.index(value) in cls._proto_names

    @classmethod
    def from_i32(cls, value: int) -> Self | None:
        """The variant with this number, or `None`."""
        return cls(int(value)) if cls.is_valid(value) else None

    @classmethod
    def try_from(cls, value: int) -> Self:
        """The variant with this number; raises `UnknownEnumValue` if there is none."""
        if not cls.is_valid(value):
            raise UnknownEnumValue(int(value))
        return cls(int(value))

    @classmethod
    def from_str_name(cls, name: str) -> Self | None:
        """The variant with this name in the schema, or `None`."""
        for value in cls._descriptor.values:
            if value.name == name:
                return cls(value.number)
        return None

    @classmethod
    def from_(cls, value: int | str) -> Self:
        """Rust's `from`: any number, or a name in the schema."""
        if isinstance(value, cls):
            return value
        if isinstance(value, str):
            if (variant := cls.from_str_name(value)) is None:
                raise ValueError(f"{cls._descriptor.full_name} has no value {value!r}")
            return variant
        is_bool = isinstance(value, bool) or getattr(value, "dtype", None) == "bool"
        is_other = isinstance(value, enum.Enum) and (
            isinstance(value, Enum) or stranger(value)
        )
        if is_bool or is_other or not hasattr(type(value), "__index__"):
            raise wrong_type(value, cls.__name__, cls)
        return cls(operator.index(value))

    def as_str_name(self) -> str:
        """The name in the schema; raises `UnknownEnumValue` for an unknown number."""
        return self._proto_names[self.try_from(self)]

    @property
    def name(self) -> VariantName:  # pyright: ignore
        """`name` is the name in Python, and `name()` that in the schema."""
        name = VariantName(self._name_)
        name._proto_name = self._proto_names.get(self)
        return name

    @property
    def value(self) -> VariantNumber:  # pyright: ignore
        """`value` and `value()` are both the number."""
        return VariantNumber(self)

    def into(self) -> int:
        """The plain number."""
        return int(self)

    def clone(self) -> Self:
        """Itself."""
        return self

    def eq(self, other: object) -> bool:
        """`self == other`."""
        return self == other

    def ne(self, other: object) -> bool:
        """`self != other`."""
        return self != other

    def __call__(self) -> Self:
        """prost's getter: itself, or its field's default if its number is unknown."""
        if self in self._proto_names:
            return self
        default: Self = getattr(self, "_field_default", self.default())
        return default

    def __repr__(self) -> str:
        return debug.identifier(self._name_)

    def __str__(self) -> str:
        return self._proto_names.get(self, self._name_)

    def __format__(self, spec: str) -> str:
        if spec in ("?", "#?"):
            return repr(self)
        is_numeric = spec.endswith(tuple("bcdeEfFgGnoxX%"))
        return format(int(self) if is_numeric else str(self), spec)

    def __reduce_ex__(self, proto: object) -> tuple[Any, ...]:
        return type(self), (int(self),)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from ..._shared.bridges.pydantic_field import enum_schema

        return enum_schema(cls, cls, int)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: object, handler: Any) -> Any:
        from ..._shared.bridges.json_shape import shape_of

        return handler(shape_of(cls._descriptor))
