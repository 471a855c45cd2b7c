"""The short ways to read a sub-message, list or map of an immutable message.

Each gives what `Field.get(pb, frozen=True)` does. They run once for every node of a
tree that is walked, so they make as few Python calls as they can.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._shared.loading import pool
from ..._shared.upb import bad_keys
from ..containers.read_only import (
    NumberList,
    ProtocolStringList,
    ReadOnlyList,
    ReadOnlyMap,
)
from .conversions import STRING, NumberConversion
from .fields import Field, ListField, MapField, SingularField

Reader = Callable[[Any], Any]

_new = object.__new__
_NO_ITEMS: ReadOnlyList[Any] = ReadOnlyList([])
_NO_STRINGS = ProtocolStringList([])
_NO_ENTRIES: ReadOnlyMap[Any, Any] = ReadOnlyMap({})


def reader_for(field: Any) -> Reader:
    """A function from a frozen upb message to the value of one of its fields."""
    if not field.is_extension:
        if type(field) is SingularField and field.message_class is not None:
            return _child(field)
        if type(field) is ListField:
            return _values(field) if field.message_class is None else _children(field)
        if type(field) is MapField:
            return _map(field)
    return lambda pb: field.get(pb, True)


def _child(field: Field) -> Reader:
    name, cls = field.name, field.message_class
    has_field = pool.message_class(field.descriptor.containing_type).HasField

    def read(pb: Any) -> Any:
        if not has_field(pb, name):
            return cls._default
        child = _new(cls)
        child._pb = getattr(pb, name)
        child._kept = None
        return child

    return read


def _children(field: Field) -> Reader:
    name, cls = field.name, field.message_class

    def read(pb: Any) -> Any:
        stored = getattr(pb, name)
        if not stored:
            return _NO_ITEMS
        # A slice is quicker than upb's iterator, which ends by raising IndexError.
        children = []
        for item in stored[:]:
            child = _new(cls)
            child._pb = item
            child._kept = None
            children.append(child)
        result = _new(ReadOnlyList)
        result._items = children
        result._iterate = children.__iter__
        return result

    return read


def _values(field: ListField) -> Reader:
    name, convert, descriptor = field.name, field.read, field.descriptor
    # Each field has its own, so that numpy learns the type of an empty list too.
    no_numbers = NumberList([], descriptor)

    def numbers(pb: Any) -> Any:
        stored = getattr(pb, name)
        return NumberList(stored, descriptor) if stored else no_numbers

    def strings(pb: Any) -> Any:
        stored = getattr(pb, name)
        return ProtocolStringList(stored[:]) if stored else _NO_STRINGS

    def others(pb: Any) -> Any:
        stored = getattr(pb, name)
        return ReadOnlyList([*map(convert, stored[:])]) if stored else _NO_ITEMS

    if type(field.conversion) is NumberConversion:
        return numbers
    return strings if field.conversion is STRING else others


def _map(field: MapField) -> Reader:
    name, convert, cls = field.name, field.read, field.message_class

    def read(pb: Any) -> Any:
        stored = getattr(pb, name)
        if not stored:
            return _NO_ENTRIES
        # A bad key does not sort among the others, so this finds one without a scan.
        try:
            keys = sorted(stored)
        except TypeError:
            return field.get(pb, True)
        if bad_keys.is_bad(keys[0]):
            return field.get(pb, True)
        entries = {}
        for key in keys:
            if cls is None:
                entries[key] = convert(stored[key])
            else:
                child = entries[key] = _new(cls)
                child._pb = stored[key]
                child._kept = None
        result = _new(ReadOnlyMap)
        result._entries = entries
        return result

    return read
