"""`Struct`, `ListValue` and `Value`, to and from plain Python values."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, cast

from ..fields.codecs import NULL_VALUE
from ..fields.enums import Enum
from ..fields.oneofs import Oneof
from ..lang.arguments import kind_of, stranger, wrong_type
from ..lang.doubles import is_exact_double, would_round
from ..structs.message import Message

if TYPE_CHECKING:
    from typing_extensions import Self


class ValueHelpers(Message):
    """Any JSON value."""

    __slots__ = ()

    @classmethod
    def from_(cls, value: object) -> Self:
        """From None, a bool, number or str, a list or dict of those, or a `Kind`."""
        message = cls.new()
        if isinstance(value, Oneof):
            cls._fields["kind"].set(message, value)
        else:
            _store(message._pb, value)
        return message

    def to_python(self) -> Any:
        """None, a bool, float or str, or a list or dict of those."""
        return _load(self._pb)


class StructHelpers(Message):
    """A JSON object."""

    __slots__ = ()

    @classmethod
    def from_(cls, fields: Mapping[str, object]) -> Self:
        """From a dict of what `Value.from_` takes."""
        if not hasattr(fields, "items"):
            raise wrong_type(fields, "a dict", cls)
        return cls._wrap(_stored_struct(cls._pb_class(), fields))

    def to_python(self) -> dict[str, Any]:
        """A plain dict, in key order."""
        return _load_struct(self._pb)


class ListValueHelpers(Message):
    """A JSON array."""

    __slots__ = ()

    @classmethod
    def from_(cls, values: Iterable[object]) -> Self:
        """From a list of what `Value.from_` takes."""
        try:
            elements = iter(values)
        except TypeError:
            raise wrong_type(values, "a list", cls) from None
        return cls._wrap(_stored_list(cls._pb_class(), elements))

    def to_python(self) -> list[Any]:
        """A plain list."""
        return list(map(_load, self._pb.values))


def _store(pb: Any, value: object, key: str | None = None) -> None:
    """`key` is the nearest one above the value, for an error to name."""
    match value:
        case None:
            pb.null_value = 0
        case bool():
            pb.bool_value = value
        case enum.Enum() | type() if _is_null(value):
            pb.null_value = 0
        case _ if getattr(value, "ndim", 1) == 0 and _is_number(value):
            _store(pb, cast(Any, value).item(), key)
        case int() if not is_exact_double(value):
            raise ValueError(would_round(str(value), key))
        case int() | float():
            pb.number_value = value
        case str():
            pb.string_value = value
        case ValueHelpers():
            pb.CopyFrom(value._pb)
        case StructHelpers():
            pb.struct_value.CopyFrom(value._pb)
        case ListValueHelpers():
            pb.list_value.CopyFrom(value._pb)
        case Mapping():
            _stored_struct(pb.struct_value, value)
        case Iterable() if not isinstance(value, bytes | bytearray | memoryview):
            _stored_list(pb.list_value, value, key)
        case _:
            raise TypeError(f"a Value cannot hold {kind_of(value, Message)}")


def _is_null(value: Any) -> bool:
    """Whether it is prost's variant `NullValue`, or google-cloud-rust's bare name."""
    cls = value if isinstance(value, type) else type(value)
    # Or another output's `NullValue` would be stored as the number 0.
    if not issubclass(cls, Enum) and (found := stranger(value)):
        raise TypeError(f"a Value cannot hold {found}")
    return hasattr(value, "_descriptor") and value._descriptor.full_name == NULL_VALUE


def _is_number(scalar: Any) -> bool:
    """Whether a scalar of numpy's has a bool, int or float as its `item()`."""
    return bool(scalar.dtype.kind in "biuf" and scalar.dtype.char != "g")


def _stored_struct(pb: Any, fields: Mapping[Any, object]) -> Any:
    pb.SetInParent()
    for key, value in fields.items():
        if not isinstance(key, str):
            raise TypeError(f"a Struct's keys are str, not {type(key).__name__}")
        _store(pb.fields[key], value, key)
    return pb


def _stored_list(pb: Any, values: Iterable[object], key: str | None = None) -> Any:
    pb.SetInParent()
    for value in values:
        _store(pb.values.add(), value, key)
    return pb


def _load(pb: Any) -> Any:
    match pb.WhichOneof("kind"):
        case None | "null_value":
            return None
        case "struct_value":
            return _load_struct(pb.struct_value)
        case "list_value":
            return list(map(_load, pb.list_value.values))
        case kind:
            return getattr(pb, kind)


def _load_struct(pb: Any) -> dict[str, Any]:
    return {key: _load(pb.fields[key]) for key in sorted(pb.fields)}
