"""Oneofs as Rust enums: a class for the oneof, and a subclass for each variant."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from ..._shared.loading import pool
from ..lang import debug
from ..lang.arguments import stranger
from ..lang.traits import Derived
from . import views
from .codecs import owned
from .singular import Field, OptionalField

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")
Source = TypeVar("Source")

_new = object.__new__


class Oneof(Derived):
    """The base of every generated oneof."""

    __slots__ = ("_value",)
    _value: Any

    _descriptor: ClassVar[Any]
    _variants: ClassVar[dict[str, Any]]
    """By the name of their field."""
    _field_name: ClassVar[str]
    _class_name: ClassVar[str]

    def __init_subclass__(cls, field: str = "") -> None:
        super().__init_subclass__()
        if field:
            cls._field_name = field
            cls._class_name = cls.__name__

    @classmethod
    def _bind(cls, descriptor: Any) -> None:
        variants = cls.__subclasses__()
        cls._descriptor = descriptor
        cls._variants = {variant._field_name: variant for variant in variants}
        # Variants are defined after their base, so in its body each annotated
        # attribute holds the name of a variant's class. The class replaces the name.
        by_name = {variant._class_name: variant for variant in variants}
        for alias in cls.__annotations__:
            setattr(cls, alias, by_name[getattr(cls, alias)])

    @classmethod
    def _field(cls) -> OptionalField:
        owner = pool.wrapper_class(cls._descriptor.containing_type)
        field: OptionalField = owner._fields[cls._field_name]
        return field

    @classmethod
    def _holding(cls, value: Any) -> Self:
        variant = _new(cls)
        variant._value = value
        return variant

    def __init__(self) -> None:
        raise TypeError(f"{type(self).__name__} is a oneof; call one of its variants")

    def clone(self) -> Self:
        """A copy that shares nothing with the message it was read from."""
        return self._holding(owned(self._value))

    def _compared(self) -> Any:
        # As in a message, NaN equals NaN, and -0.0 differs from 0.0.
        return repr(self._value) if isinstance(self._value, float) else self._value

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Oneof):
            return NotImplemented
        return type(self) is type(other) and self._compared() == other._compared()

    def __hash__(self) -> int:
        return hash((type(self), self._compared()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (owned(self._value),)

    def _debug(self, pretty: bool) -> str:
        codec = self._field().codec
        return self._debug_of(codec.debug(codec.store(self._value), pretty), pretty)

    @classmethod
    def _debug_of(cls, payload: str, pretty: bool) -> str:
        return debug.variant(debug.identifier(cls.__name__), payload, pretty)


class Variant(Oneof, Generic[T]):
    """One case of a oneof, with its payload."""

    __slots__ = ()

    if TYPE_CHECKING:
        __match_args__ = ("value",)
    else:
        __match_args__ = ("_value",)  # The slot is quicker than its property.

        def __class_getitem__(cls, payload):
            # Only type checkers need it, and `Generic` would slow every import.
            return cls

    def __init__(self, value: T, /) -> None:
        self._value = self._field().checked(value)

    @property
    def value(self) -> T:
        """The payload, Rust's `.0`. A struct read from a message is a live view."""
        value: T = self._value
        return value


class ConvertingVariant(Variant[T], Generic[T, Source]):
    """A variant whose payload may also be given as a `Source`."""

    __slots__ = ()

    def __init__(self, value: T | Source, /) -> None:
        self._value = self._field().checked(value)


class OneofField:
    """The struct field that holds a oneof: a variant, or `None`."""

    def __init__(self, descriptor: Any) -> None:
        self._name = descriptor.name
        self._full_name = descriptor.full_name
        self._cls = pool.wrapper_class(descriptor)
        # It is slow to look up on a message.
        self._which_oneof = pool.message_class(descriptor.containing_type).WhichOneof
        self._cases = {
            name: (variant, variant._field())
            for name, variant in self._cls._variants.items()
        }

    def get(self, owner: Any) -> Any:
        """The variant that is set."""
        kept = owner._kept
        return kept[self._name] if self._name in kept else self.keep(owner)

    def keep(self, owner: Any) -> Any:
        """The first read."""
        pb, variant = owner._pb, None
        if (name := self._which_oneof(pb, self._name)) is not None:
            cls, field = self._cases[name]
            variant = _new(cls)  # `_holding`, without the call.
            as_is = field.codec.loads_as_is
            variant._value = getattr(pb, name) if as_is else field.get(owner)
        return views.keep(owner, self._name, variant)

    def set(self, owner: Any, value: Any) -> None:
        """Store a copy of a variant, or clear the oneof for `None`."""
        if value is None:
            if name := owner._pb.WhichOneof(self._name):
                self._cases[name][1].unset(owner)
        elif isinstance(value, self._cls):
            self._cases[value._field_name][1].set(owner, value._value)
        else:
            expected = self._cls.__name__
            found = stranger(value, self._cls) or type(value).__qualname__
            raise TypeError(
                f"{self._full_name} takes a variant of {expected} or None: got {found}"
            )

    def debug(self, pb: Any, pretty: bool) -> str:
        """The `Debug` text of the `Option`."""
        name = pb.WhichOneof(self._name)
        if name is None:
            return "None"
        variant, field = self._cases[name]
        payload = Field.debug(field, pb, pretty)
        return debug.variant("Some", variant._debug_of(payload, pretty), pretty)
