"""The base of every builder."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any, overload

from ..._shared.upb import wire
from ..lang.arguments import ABSENT, wrong_type
from ..lang.exceptions import (
    ClassCastException,
    IllegalArgumentException,
    UninitializedMessageException,
    UnsupportedOperationException,
)
from .conversions import wrong_message
from .entry_writer import EntryWriter
from .or_builder import MessageOrBuilder
from .required import missing_fields
from .sources import merge_input, read_delimited, read_source

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..descriptors.extension_registry import ExtensionRegistryLite as Registry
    from ..descriptors.field import FieldDescriptor
    from ..descriptors.message import OneofDescriptor
    from ..lang.arguments import Bytes
    from ..unknown.field_set import UnknownFieldSet
    from .message import Message
    from .sources import Source

_new = object.__new__


class Builder(EntryWriter):
    """Collects fields for a message. It stays usable after `build()`."""

    __slots__ = ()

    def build(self) -> Message:
        """Returns the message; every required field must be set."""
        if self._may_lack_fields and not self.isInitialized():
            raise UninitializedMessageException(missing_fields(self._pb))
        message: Message = _new(self._message_class)
        message._kept = None
        if self._links is None:
            self._guarded = True
            message._pb = self._pb
        else:
            message._pb = self._freeze()
        return message

    def buildPartial(self) -> Message:
        """Returns the message, even if required fields are missing."""
        message: Message = self._message_class._wrap(self._freeze())
        return message

    def clear(self) -> Self:
        """Clears every field."""
        self._reset()
        return self

    def clone(self) -> Self:
        """Returns an independent builder with the same fields."""
        return self._over(self._freeze())

    @overload
    def mergeFrom(self, message: Message, /) -> Self: ...
    @overload
    def mergeFrom(self, source: Source, registry: Registry = ..., /) -> Self: ...
    @overload
    def mergeFrom(
        self, data: Bytes, offset: int, length: int, registry: Registry = ..., /
    ) -> Self: ...
    def mergeFrom(self, source: Any, /, *extra: Any) -> Self:
        """Merges in a message of this type, or its wire bytes.

        Fields that are set overwrite, sub-messages merge and lists append.
        """
        if isinstance(source, MessageOrBuilder) and not extra:
            self._merge_message(self._contents_of(source))
            return self
        try:
            self._merge_source(source, extra)
        except ClassCastException:
            if extra or not hasattr(source, "_pb_class"):
                raise
            raise wrong_message(source, self._message_class) from None
        return self

    def mergeDelimitedFrom(
        self, stream: wire.Readable, registry: Registry = ABSENT, /
    ) -> bool:
        """Merges in the next length-prefixed message; returns False at the end."""
        given = read_delimited(type(self), stream, registry)
        if given is not None:
            self._merge_input(given, registry)
        return given is not None

    def setField(self, field: FieldDescriptor, value: Any, /) -> Self:
        """Sets a field to a value of the kind that `getField` returns."""
        key = self._key_of(field)
        if self._is_entry_list(key):
            return self._set_entries(key, value)
        return self._set(key, value)

    def clearField(self, field: FieldDescriptor, /) -> Self:
        """Clears a field."""
        return self._clear(self._key_of(field))

    def clearOneof(self, oneof: OneofDescriptor, /) -> Self:
        """Clears whichever member of the oneof is set."""
        name = self._which(oneof)
        return self if name is None else self._clear(name)

    def setRepeatedField(
        self, field: FieldDescriptor, index: int, value: Any, /
    ) -> Self:
        """Replaces one element of a repeated field."""
        key = self._key_of(field, repeated=True)
        if self._is_entry_list(key):
            return self._set_entry_at(key, index, value)
        return self._set_at(key, index, value)

    def addRepeatedField(self, field: FieldDescriptor, value: Any, /) -> Self:
        """Appends an element to a repeated field."""
        key = self._key_of(field, repeated=True)
        if self._is_entry_list(key):
            return self._add_entry(key, value)
        return self._add(key, value)

    def newBuilderForField(self, field: FieldDescriptor, /) -> Builder:
        """Returns a new, unattached builder for the type of a message field."""
        access = self._fields[self._key_of(field)]
        cls = access.entry_class or access.message_class
        if cls is None:
            raise UnsupportedOperationException(f"{access.name} holds no messages")
        builder: Builder = cls.newBuilder()
        return builder

    def getFieldBuilder(self, field: FieldDescriptor, /) -> Builder:
        """Returns the child builder of a singular message field, which it sets."""
        key = self._key_of_parent(field, repeated=False)
        child: Builder = self._child(key)
        return child

    def getRepeatedFieldBuilder(self, field: FieldDescriptor, index: int, /) -> Builder:
        """Returns the child builder of one element of a repeated message field."""
        key = self._key_of_parent(field, repeated=True)
        child: Builder = self._child_at(key, index)
        return child

    def setUnknownFields(self, fields: UnknownFieldSet, /) -> Self:
        """Replaces the unknown fields of this message, not those of its children."""
        data = _bytes_of(fields, self._descriptor)
        if old := wire.unknown_bytes(self._pb):
            known = self._pb_class()
            rest = wire.serialize(self._pb).removesuffix(old)
            merge_input(type(self), known, read_source(rest, ()))
            self._replace(known)
        self._merge_source(data)
        return self

    def mergeUnknownFields(self, fields: UnknownFieldSet, /) -> Self:
        """Adds to the unknown fields."""
        self._merge_source(_bytes_of(fields, self._descriptor))
        return self

    def equals(self, other: object, /) -> bool:
        """Returns whether `other` is this very builder."""
        return self is other

    def hashCode(self) -> int:
        """Returns a hash of this builder's identity."""
        return hash(self) & 0x7FFFFFFF

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return operator.methodcaller("toBuilder"), (self.buildPartial(),)

    @classmethod
    def _contents_of(cls, other: object) -> Any:
        """The frozen upb message of a message or builder of this type."""
        if not isinstance(other, MessageOrBuilder):
            raise wrong_message(other, cls._message_class)
        pb = other._freeze() if isinstance(other, Builder) else other._pb
        if other._descriptor is cls._descriptor:
            return pb
        from . import crossing

        if not crossing.is_same_type(other._descriptor, cls._descriptor):
            raise IllegalArgumentException(
                "mergeFrom(Message) can only merge messages of the same type."
            )
        return crossing.contents_as(cls._descriptor, pb)

    def _key_of_parent(self, field: FieldDescriptor, repeated: bool) -> str:
        key = self._key_of(field, repeated)
        access = self._fields[key]
        if access.message_class is None or self._is_entry_list(key):
            raise UnsupportedOperationException(f"{access.name} has no child builders")
        return key


def _bytes_of(fields: UnknownFieldSet, descriptor: Any) -> bytes:
    from ..unknown.field_set import UnknownFieldSet

    if not isinstance(fields, UnknownFieldSet):
        raise wrong_type(fields, "an UnknownFieldSet")
    return fields._bytes_in(descriptor)
