"""Copies the fields that a mask names from a message into a builder."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..descriptors.field import FieldDescriptor
    from ..message.builder import Builder
    from ..message.message import Message


class MergeOptions:
    """What `FieldMaskUtil.merge` replaces. By default, nothing."""

    def __init__(self) -> None:
        self._messages = self._repeated = self._primitives = False

    def replaceMessageFields(self) -> bool:
        """Returns whether a sub-message is replaced, not merged."""
        return self._messages

    def replaceRepeatedFields(self) -> bool:
        """Returns whether a list is replaced, not appended to."""
        return self._repeated

    def replacePrimitiveFields(self) -> bool:
        """Returns whether an unset scalar clears the field, not sets its default."""
        return self._primitives

    def setReplaceMessageFields(self, value: bool, /) -> MergeOptions:
        """Sets `replaceMessageFields`."""
        self._messages = value
        return self

    def setReplaceRepeatedFields(self, value: bool, /) -> MergeOptions:
        """Sets `replaceRepeatedFields`."""
        self._repeated = value
        return self

    def setReplacePrimitiveFields(self, value: bool, /) -> MergeOptions:
        """Sets `replacePrimitiveFields`."""
        self._primitives = value
        return self


class TrimOptions:
    """How `FieldMaskUtil.trim` treats a scalar that is named but not set."""

    def __init__(self) -> None:
        self._stays_unset = False

    def retainPrimitiveFieldUnsetState(self) -> bool:
        """Returns whether it stays unset. By default it is set to its default."""
        return self._stays_unset

    def setRetainPrimitiveFieldUnsetState(self, value: bool, /) -> TrimOptions:
        """Sets `retainPrimitiveFieldUnsetState`."""
        self._stays_unset = value
        return self


def merge_paths(
    paths: Iterable[list[str]], source: Message, target: Builder, options: MergeOptions
) -> None:
    """`paths` are normalized. As in Java, one that leads nowhere is skipped."""
    for name, group in itertools.groupby(paths, key=lambda path: path[0]):
        field = source.getDescriptorForType().findFieldByName(name)
        below = [path[1:] for path in group if path[1:]]
        if field is None:
            continue
        if not below:
            _merge_field(field, source, target, options)
        elif is_singular_message(field) and (
            source.hasField(field) or target.hasField(field)
        ):
            child = target.getField(field).toBuilder()
            merge_paths(below, source.getField(field), child, options)
            target.setField(field, child.buildPartial())


def is_singular_message(field: FieldDescriptor) -> bool:
    return not field.isRepeated() and field.getJavaType().name() == "MESSAGE"


def _merge_field(
    field: FieldDescriptor, source: Message, target: Builder, options: MergeOptions
) -> None:
    value = source.getField(field)
    if field.isRepeated():
        if options.replaceRepeatedFields():
            target.clearField(field)
        for element in value:
            target.addRepeatedField(field, element)
    elif is_singular_message(field) and not options.replaceMessageFields():
        if source.hasField(field):
            merged = target.getField(field).toBuilder().mergeFrom(value)
            target.setField(field, merged.build())
    elif source.hasField(field):
        target.setField(field, value)
    elif is_singular_message(field) or options.replacePrimitiveFields():
        target.clearField(field)
    else:
        target.setField(field, value)
