"""A base for a style's messages, which keeps upb's traps away from its users."""

from __future__ import annotations

import enum
import weakref
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar

from .._shared.loading import pool
from .._shared.upb import bad_keys, memory, reflection, wire

if TYPE_CHECKING:
    from typing_extensions import Self


class Wrapper:
    """One upb message. Fields go by number, and every member starts with `_`."""

    __slots__ = ("__weakref__", "_account", "_children", "_parent", "_pb")

    _pb: Any
    """A write may replace it with a copy, so read it anew each time."""
    _children: dict[int, tuple[Any, Wrapper]]
    """Each sub-message that was read, after its field, by the `id` of its `_pb`."""
    _account: Any
    _parent: Any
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
            pairs = {_scalar(key, k): self._load(field, value, v) for k, v in items}
            return MappingProxyType(dict(sorted(pairs.items())))
        if field.is_repeated:
            return tuple(self._load(field, field, each) for each in stored)
        if field.message_type and not self._has(number):
            return pool.wrapper_class(field.message_type)._wrap(type(stored)())
        return self._load(field, field, stored)

    def _load(self, field: Any, values: Any, stored: Any) -> Any:
        """One value of `field`, whose type is that of `values`."""
        if values.message_type is None:
            return _scalar(values, stored)
        if not hasattr(self, "_children"):
            self._children = {}
        if id(stored) not in self._children:
            child = pool.wrapper_class(values.message_type)._wrap(stored)
            child._parent = weakref.ref(self)
            self._children[id(stored)] = field, child
        return self._children[id(stored)][1]

    def _set(self, number: int, value: Any) -> None:
        """Stores a copy, or clears for None. If it raises, nothing has changed."""
        field = self._field(number)
        try:
            # Built apart, since `value` may be this message or a part of it.
            alone = self._pb_class(**{field.name: _unwrap(field, value)})
        except (TypeError, ValueError) as error:
            name = reflection.declared_full_name(field)
            raise type(error)(f"{name}: {error}") from None
        weigh = memory.weigher_for(field)
        released = weigh(self._pb) if weigh else 0
        self._pb.ClearField(field.name)
        self._pb.MergeFrom(alone)
        if released:
            memory.release(self, released)

    # As a node of `memory`, it moves to a copy once it has released enough.

    def _size(self) -> int:
        return memory.wire_size(self._pb)

    def _copy(self) -> Any:
        return wire.copy_of(self._pb)

    def _plan_move(self, pb: Any, plan: memory.Plan) -> None:
        unseen, moved = dict(getattr(self, "_children", {})), {}
        for field in {field for field, _ in unseen.values()}:
            for old, new in _counterparts(field, self._pb, pb):
                if id(old) in unseen:
                    moved[id(new)] = _, child = unseen.pop(id(old))
                    plan.nodes.append((child, new))
        for _, replaced in unseen.values():
            replaced._parent = None
        plan.assignments += (self, "_pb", pb), (self, "_children", moved)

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


def _counterparts(field: Any, pb: Any, copy: Any) -> Iterable[tuple[Any, Any]]:
    """Each sub-message in a field of `pb`, with the same one of its copy."""
    if not reflection.is_set(pb, field):
        return ()
    old, new = reflection.get(pb, field), reflection.get(copy, field)
    if reflection.is_map(field):
        return [(old[key], new[key]) for key in bad_keys.others_in(old)]
    return zip(old, new, strict=True) if field.is_repeated else [(old, new)]


def _scalar(field: Any, stored: Any) -> Any:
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
            raise _wrong_type("a mapping", value)
        _, values = field.message_type.fields
        return {key: _stored(values, each) for key, each in value.items()}
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise _wrong_type("a list", value)
    return [_stored(field, each) for each in value]


def _stored(field: Any, value: Any) -> Any:
    if not field.message_type:
        if field.enum_type and isinstance(value, enum.Enum):
            cls = pool.wrapper_class(field.enum_type)
            if type(value) is not cls and _stranger(value, cls):
                raise _wrong_type(cls.__name__, value, cls)
        return value
    cls = pool.wrapper_class(field.message_type)
    if not isinstance(value, cls):
        raise _wrong_type(cls.__name__, value, cls)
    return value._pb


def _wrong_type(expected: str, value: object, cls: type | None = None) -> TypeError:
    found = _stranger(value, cls) or type(value).__name__
    return TypeError(f"expected {expected}, got {found}")


def _stranger(value: object, expected: type | None) -> str | None:
    from .._shared.bridges.origins import stranger

    return stranger(value, expected)
