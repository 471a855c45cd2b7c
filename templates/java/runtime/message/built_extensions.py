"""Reads an extension that a message's own pool lacks, and so holds as unknown."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..descriptors.lookup import upb_field
from .or_builder import MessageOrBuilder

if TYPE_CHECKING:
    from ..descriptors.field import FieldDescriptor


class BuiltExtensionReader(MessageOrBuilder):
    """The base of what can have an extension from a file that `buildFrom` made."""

    __slots__ = ()

    def hasField(self, field: FieldDescriptor, /) -> bool:
        """Returns whether a singular field is set or, lacking presence, not zero."""
        return MessageOrBuilder.hasField(_knowing(self, field), field)

    def getField(self, field: FieldDescriptor, /) -> Any:
        """Returns a field's value: a descriptor for an enum, entries for a map."""
        return MessageOrBuilder.getField(_knowing(self, field), field)

    def getRepeatedFieldCount(self, field: FieldDescriptor, /) -> int:
        """Returns the number of elements of a repeated field."""
        return MessageOrBuilder.getRepeatedFieldCount(_knowing(self, field), field)

    def getRepeatedField(self, field: FieldDescriptor, index: int, /) -> Any:
        """Returns one element of a repeated field."""
        return MessageOrBuilder.getRepeatedField(_knowing(self, field), field, index)


def _knowing(message: MessageOrBuilder, field: FieldDescriptor) -> MessageOrBuilder:
    """`message`, or a copy that was parsed again with the field's file."""
    upb, own = upb_field(field), message._descriptor
    if not upb.is_extension or upb.containing_type is own:
        return message
    from . import crossing, dynamic_classes

    file = field.getFile()
    if crossing.holds(own, file) or not crossing.is_same_type(upb.containing_type, own):
        return message
    cls = dynamic_classes.class_that_knows(own, [file])
    copy: MessageOrBuilder = cls._wrap(
        crossing.contents_as(cls._descriptor, message._pb)
    )
    return copy
