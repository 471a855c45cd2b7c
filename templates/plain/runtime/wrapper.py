"""A base for a style's messages, which keeps upb's traps away from its users."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar

from .._shared.loading import pool
from .._shared.upb import bad_keys, reflection, wire

if TYPE_CHECKING:
    from typing_extensions import Self


class Wrapper:
    """One upb message. Fields go by number, and every member starts with `_`."""

    __slots__ = ("_pb",)

    _pb: Any
    _pb_class: ClassVar[Any]

    def __init__(self) -> None:
        self._pb = self._pb_class()

    @classmethod
    def _from_bytes(cls, data: bytes) -> Self:
        """Raises `google.protobuf.message.DecodeError`."""
        return cls._wrap(cls._pb_class.FromString(data))

    def _to_bytes(self) -> bytes:
        return wire.serialize(self._pb)

    def _has(self, number: int) -> bool:
        """Whether the field would be serialized."""
        return reflection.is_set(self._pb, self._field(number))

    def _get(self, number: int) -> Any:
        """Lists and maps are read-only copies. A message that is set is live."""
        field = self._field(number)
        stored = reflection.get(self._pb, field)
        if reflection.is_map(field):
            key, value = field.message_type.fields
            items = bad_keys.all_items(self._pb, field, stored)
            pairs = {_load(key, k): _load(value, v) for k, v in items}
            return MappingProxyType(dict(sorted(pairs.items())))
        if field.is_repeated:
            return tuple(_load(field, each) for each in stored)
        if field.message_type and not self._has(number):
            return pool.wrapper_class(field.message_type)._wrap(type(stored)())
        return _load(field, stored)

    def _set(self, number: int, value: Any) -> None:
        """Stores a copy, or clears for None. If it raises, nothing has changed."""
        field = self._field(number)
        try:
            # Built apart, since `value` may be this message or a part of it.
            alone = self._pb_class(**{field.name: _unwrap(field, value)})
        except (TypeError, ValueError) as error:
            name = reflection.declared_full_name(field)
            raise type(error)(f"{name}: {error}") from None
        self._pb.ClearField(field.name)
        self._pb.MergeFrom(alone)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Wrapper) or type(other) is not type(self):
            return NotImplemented
        return bool(self._pb == other._pb)

    def __repr__(self) -> str:
        fields = (each for each, _ in self._pb.ListFields() if not each.is_extension)
        shown = (
            f"{pool.declared_name(f)}={_shown(self._get(f.number))}" for f in fields
        )
        return f"{type(self).__name__}({', '.join(shown)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._from_bytes, (self._to_bytes(),)

    @classmethod
    def _bind(cls, descriptor: Any) -> None:
        cls._pb_class = pool.message_class(descriptor)

    @classmethod
    def _wrap(cls, pb: Any) -> Self:
        message = object.__new__(cls)
        message._pb = pb
        return message

    def _field(self, number: int) -> Any:
        return self._pb.DESCRIPTOR.fields_by_number[number]


def _shown(value: object) -> str:
    return repr(dict(value) if isinstance(value, Mapping) else value)


def _load(field: Any, stored: Any) -> Any:
    if field.message_type:
        return pool.wrapper_class(field.message_type)._wrap(stored)
    if field.enum_type and stored in field.enum_type.values_by_number:
        return pool.wrapper_class(field.enum_type)(stored)
    if field.type == field.TYPE_STRING and isinstance(stored, bytes):
        return stored.decode("utf-8", "replace")
    return stored


def _unwrap(field: Any, value: Any) -> Any:
    if value is None:
        return None
    if not field.is_repeated:
        return _stored(field, value)
    if reflection.is_map(field):
        if not isinstance(value, Mapping):
            raise TypeError(f"expected a mapping, got {type(value).__name__}")
        _, values = field.message_type.fields
        return {key: _stored(values, each) for key, each in value.items()}
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise TypeError(f"expected a list, got {type(value).__name__}")
    return [_stored(field, each) for each in value]


def _stored(field: Any, value: Any) -> Any:
    if not field.message_type:
        return value
    cls = pool.wrapper_class(field.message_type)
    if not isinstance(value, cls):
        raise TypeError(f"expected {cls.__name__}, got {type(value).__name__}")
    return value._pb
