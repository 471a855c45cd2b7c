"""Maps as reflection sees them: lists of entry messages, in key order."""

# pyright: reportIncompatibleVariableOverride=false

from __future__ import annotations

import functools
import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from ..._shared.loading import pool
from ..._shared.upb import bad_keys, reflection
from ..containers.read_only import ReadOnlyList, ReadOnlyMap
from ..descriptors.lookup import is_descriptor
from ..lang.arguments import wrong_type
from ..lang.exceptions import IllegalArgumentException
from ..wire.byte_string import ByteString
from . import dynamic_classes
from .builder import Builder as MessageBuilder
from .conversions import of_same_type
from .crossing import is_same_type
from .fields import ClassOf, MapField
from .message import Message
from .or_builder import MessageOrBuilder

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..descriptors.field import FieldDescriptor
    from ..descriptors.message import Descriptor
    from ..unknown.field_set import UnknownFieldSet
    from ..wire.field_type import FieldType

_BOTH = frozenset({"key", "value"})
_IS_DEFAULT = "#default"


class _EntryOrBuilder(MessageOrBuilder):
    __slots__ = ()

    def getKey(self) -> Any:
        """Returns the key."""
        return self._get("key")

    def getValue(self) -> Any:
        """Returns the value; for an enum, its number."""
        return self._get("value#Value")

    def getAllFields(self) -> ReadOnlyMap[FieldDescriptor, Any]:
        """Returns the key and the value; a builder leaves out what it was not given."""
        fields = filter(self.hasField, self.getDescriptor().getFields())
        return ReadOnlyMap({field: self.getField(field) for field in fields})

    def toString(self) -> str:
        """Returns the fields in text format."""
        from .text_printer import TextPrinter

        fields = (each._upb for each in self.getAllFields())
        values = ((each, [getattr(self._pb, each.name)]) for each in fields)
        return TextPrinter().print_fields(values)


class _EntryBuilder(_EntryOrBuilder, MessageBuilder):
    """It notes which fields were given, since upb forgets a zero in proto3."""

    __slots__ = ("_given_names",)

    _given_names: frozenset[str]

    def setKey(self, key: Any, /) -> Self:
        """Sets the key."""
        return self._set("key", key)

    def setValue(self, value: Any, /) -> Self:
        """Sets the value; for an enum, its number."""
        return self._set("value#Value", value)

    def clearKey(self) -> Self:
        """Clears the key."""
        return self._clear("key")

    def clearValue(self) -> Self:
        """Clears the value."""
        return self._clear("value")

    def clear(self) -> Self:
        """Clears the key and the value."""
        return self.clearKey().clearValue()

    def clone(self) -> Self:
        """Returns an independent builder with the same fields."""
        copy = super().clone()
        copy._given_names = self._given()
        return copy

    def mergeFrom(self, source: Any, /, *extra: Any) -> Self:
        """Merges in an entry, which has both fields, or wire bytes."""
        if isinstance(source, MapEntry) and not extra:
            self._contents_of(source)  # Refuses an entry of another map.
            # An entry's bytes hold even a zero key or value, so both are replaced.
            self._given_names, source = _BOTH, source.toByteArray()
        return super().mergeFrom(source, *extra)

    def setUnknownFields(self, fields: UnknownFieldSet, /) -> Self:
        """Does nothing: an entry has no unknown fields."""
        return self

    mergeUnknownFields = setUnknownFields

    def _given(self) -> frozenset[str]:
        return getattr(self, "_given_names", frozenset())

    def _has(self, field: str) -> bool:
        return self._fields[field].name in self._given() or super()._has(field)

    def _set(self, field: str, value: Any) -> Self:
        super()._set(field, value)
        self._given_names = self._given() | {self._fields[field].name}
        return self

    def _clear(self, field: str) -> Self:
        self._given_names = self._given() - {self._fields[field].name}
        return super()._clear(field)


class MapEntry(_EntryOrBuilder, Message):
    """One key of a map with its value. It always has both, even if they are zero."""

    __slots__ = ()

    Builder: TypeAlias = _EntryBuilder

    @staticmethod
    def newDefaultInstance(
        descriptor: Descriptor,
        keyType: FieldType,
        key: Any,
        valueType: FieldType,
        value: Any,
        /,
    ) -> MapEntry:
        """Returns an entry whose new builders start with `key` and `value`."""
        upb = descriptor._upb if is_descriptor(descriptor) else None
        if not hasattr(upb, "fields_by_number"):
            raise wrong_type(descriptor, "a Descriptor")
        if not reflection.is_map_entry(upb):
            raise IllegalArgumentException(
                f"{descriptor.getFullName()} is no map entry"
            )
        types = [descriptor.getFields()[each].getLiteType() for each in (0, 1)]
        if types != [keyType, valueType]:
            for each in (keyType, valueType):
                if not isinstance(each, type(types[0])):
                    raise wrong_type(each, "a WireFormat.FieldType")
            raise IllegalArgumentException(
                f"{descriptor.getFullName()} maps {types[0]} to {types[1]}"
            )
        is_built = descriptor.getFile()._pool is not None
        cls = (dynamic_classes.class_of if is_built else entry_class)(upb)
        entry: MapEntry = cls.newBuilder().setKey(key).setValue(value).buildPartial()
        entry._keep()[_IS_DEFAULT] = True
        return entry

    def getDefaultInstanceForType(self) -> MapEntry:
        """Returns the entry that a new builder starts as."""
        return self if _IS_DEFAULT in self._keep() else self.getDefaultInstance()

    def newBuilderForType(self) -> _EntryBuilder:
        """Returns a builder that was given neither key nor value."""
        return self.Builder._over(self.getDefaultInstanceForType()._pb)

    def toBuilder(self) -> _EntryBuilder:
        """Returns a builder that starts with this key and value."""
        builder: Any = self.newBuilder()
        builder.setKey(self.getKey()).setValue(self.getValue())
        return cast("_EntryBuilder", builder)

    def toByteArray(self) -> bytes:
        """Returns the wire bytes."""
        return self._deterministic_bytes()

    def getSerializedSize(self) -> int:
        """Returns the length of `toByteArray()`."""
        return len(self.toByteArray())

    def equals(self, other: object, /) -> bool:
        """Returns whether `other` has the same type, key and value."""
        return (
            isinstance(other, MapEntry)
            and is_same_type(self._descriptor, other._descriptor)
            and self.toByteArray() == other.toByteArray()
        )

    def hashCode(self) -> int:
        """Returns a hash that agrees with `equals`."""
        return ByteString(self.toByteArray()).hashCode()

    def _has(self, field: str) -> bool:
        return True

    def __reduce__(self) -> tuple[Any, ...]:
        # Its class has no public name, so it is reached through its map's message.
        entry = self.getDescriptor()
        owner: Any = entry.getContainingType()
        field = next(f for f in owner.getFields() if f._upb.message_type is entry._upb)
        builder = pool.wrapper_class(owner._upb).newBuilder()
        holder = builder.addRepeatedField(field, self).buildPartial()
        return operator.methodcaller("getRepeatedField", field, 0), (holder,)


@functools.cache
def entry_class(descriptor: Any) -> Any:
    """The message class of a map's entries, for which no code is generated."""
    interface = type(
        f"{descriptor.name}OrBuilder", (_EntryOrBuilder,), {"__slots__": ()}
    )
    builder = type("Builder", (interface, _EntryBuilder), {"__slots__": ()})
    namespace = {"__slots__": (), "Builder": builder}
    cls: Any = type(descriptor.name, (interface, MapEntry), namespace)
    cls._bind(descriptor)
    return cls


class EntryListField(MapField):
    """A map field as a list of entries. `EntryOrder` writes to it."""

    def __init__(self, descriptor: Any, class_of: ClassOf) -> None:
        super().__init__(descriptor, "Value", class_of)
        make_class = entry_class if class_of is pool.wrapper_class else class_of
        self.entry_class = make_class(descriptor.message_type)

    def get(self, pb: Any, frozen: bool) -> Any:
        keys = self.sorted_keys(pb)
        return ReadOnlyList([self.entry_for(pb, key) for key in keys])

    def entry_for(self, pb: Any, key: Any) -> Any:
        """The entry of one of `sorted_keys`."""
        stored = self.stored(pb)
        if bad_keys.is_bad(key):
            stored = dict(bad_keys.all_items(pb, self.descriptor, stored))
        builder = self.entry_class.newBuilder().setKey(self.read_key(key))
        return builder.setValue(self.read(stored[key])).buildPartial()

    def checked(self, entry: Any) -> Any:
        """`entry` in this map's own class, if it is of the map's type."""
        if type(entry) is self.entry_class:
            return entry
        if (pb := of_same_type(self.entry_class, entry)) is None:
            raise wrong_type(entry, self.descriptor.message_type.name)
        return self.entry_class._wrap(pb)

    def prepare(self, entries: Any) -> Any:
        if not isinstance(entries, Iterable):
            raise wrong_type(entries, "a list of entries")
        return list(map(self.checked, entries))

    def extend(self, pb: Any, entries: Any) -> None:
        for entry in entries:
            self.put(pb, entry.getKey(), self.write(entry.getValue()))
