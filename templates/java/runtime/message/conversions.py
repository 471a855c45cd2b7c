"""How one value of a field passes between upb and the Java style."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ..._shared.loading import pool
from ..descriptors.lookup import describe, is_enum_value
from ..lang.arguments import as_bytes, as_int, wrong_type
from ..lang.exceptions import ClassCastException
from ..wire.byte_string import ByteString
from ..wire.strings import storable_text, text, utf8
from .or_builder import MessageOrBuilder


class Conversion(NamedTuple):
    """A pair of functions. `write` refuses the types that javac would and upb not."""

    read: Callable[[Any], Any]
    write: Callable[[Any], Any]


class NumberConversion(Conversion):
    """For numbers and bools, whose lists pass to and from upb in one piece."""


def _same(value: Any) -> Any:
    return value


def _integer(value: Any) -> Any:
    return value if type(value) is int else as_int(value)


def _real(value: Any) -> Any:
    if type(value) is bool:
        raise wrong_type(value, "float")
    return value


def _boolean(value: Any) -> Any:
    if type(value) is bool:
        return value
    if getattr(value, "dtype", None) != "bool":  # numpy's is not Python's
        raise wrong_type(value, "bool")
    return value


_INTEGER = NumberConversion(_same, _integer)
_REAL = NumberConversion(_same, _real)
_BOOLEAN = NumberConversion(_same, _boolean)
STRING = Conversion(text, storable_text)
_STRING_BYTES = Conversion(utf8, as_bytes)
_BYTES = Conversion(ByteString, as_bytes)


def conversion_for(field: Any, view: str, message_class: Any = None) -> Conversion:
    """The conversion for the values of a upb field. `FieldTable` explains views."""
    if message_class is not None:
        return _for_message(message_class, takes_dynamic=view != "")
    if field.enum_type is not None:
        if view == "Value":
            return Conversion(_same, _integer)
        if view == "Reflected":
            return _for_enum_descriptor(describe(field.enum_type))
        return _for_enum(pool.wrapper_class(field.enum_type))
    if field.type == field.TYPE_STRING:
        return _STRING_BYTES if view == "Bytes" else STRING
    if field.type == field.TYPE_BYTES:
        return _BYTES
    if field.type in (field.TYPE_FLOAT, field.TYPE_DOUBLE):
        return _REAL
    return _BOOLEAN if field.type == field.TYPE_BOOL else _INTEGER


def _for_message(cls: Any, takes_dynamic: bool) -> Conversion:
    # What this gives is never written to again, so upb can copy it anywhere safely,
    # even into the builder that it came from.
    def write(value: Any) -> Any:
        if type(value) is cls:
            return value._pb
        if type(value) is cls.Builder:
            return value.build()._pb
        if takes_dynamic and (pb := of_same_type(cls, value)) is not None:
            return pb
        raise wrong_message(value, cls)

    return Conversion(cls._wrap, write)


def wrong_message(value: Any, cls: Any) -> TypeError:
    """The exception for a value that is no message of the class `cls`."""
    is_dynamic = cls.__name__ == "DynamicMessage"
    if not is_dynamic and type(value).__name__ != "DynamicMessage":
        return wrong_type(value, cls.__qualname__, cls)
    expected = cls._descriptor.full_name
    if not isinstance(value, MessageOrBuilder) or not hasattr(value, "toBuilder"):
        return wrong_type(value, expected, None if is_dynamic else cls)
    given = value._descriptor.full_name
    if given == expected:
        given += " with another descriptor: pass it by its bytes"
    return ClassCastException(f"expected {expected}, got {given}")


def of_same_type(cls: Any, value: Any) -> Any:
    """The contents, for `cls`, of another class's message of its type, or None."""
    from . import crossing

    if not isinstance(value, MessageOrBuilder) or not hasattr(value, "toBuilder"):
        return None
    if crossing.is_same_type(cls._descriptor, value._descriptor):
        return crossing.contents_as(cls._descriptor, value._pb)
    return None


def _for_enum(cls: Any) -> Conversion:
    def write(value: Any) -> Any:
        if type(value) is not cls:
            raise wrong_type(value, cls.__qualname__, cls)
        return value.getNumber()

    return Conversion(cls._by_number.__getitem__, write)


def _for_enum_descriptor(enum: Any) -> Conversion:
    full_name = enum.getFullName()

    def write(value: Any) -> Any:
        # A file that was built twice has two descriptors of each enum.
        if not is_enum_value(value) or not (
            value.getType() is enum
            or (enum.getFile()._pool and value.getType().getFullName() == full_name)
        ):
            raise wrong_type(value, f"a value descriptor of {full_name}")
        return value.getNumber()

    return Conversion(enum.findValueByNumberCreatingIfUnknown, write)
