"""What a message type can hold at any depth, so that needless walks are skipped."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ..loading.tables import by_descriptor
from . import bad_keys, wire
from .reflection import is_map


@by_descriptor
def may_hold_extensions(descriptor: Any) -> bool:
    """Whether the type, or one below it, has an extension range."""
    return any(each.extension_ranges for each in _reachable(descriptor))


@by_descriptor
def may_lack_fields(descriptor: Any) -> bool:
    """Whether a message of the type can be without a required field."""
    return any(
        each.extension_ranges or any(field.is_required for field in each.fields)
        for each in _reachable(descriptor)
    )


@by_descriptor
def may_hold_string_keys(descriptor: Any) -> bool:
    """Whether a message of the type can have a map with string keys."""
    return may_hold_extensions(descriptor) or any(
        is_map(field) and field.message_type.fields[0].type == field.TYPE_STRING
        for each in _reachable(descriptor)
        for field in each.fields
    )


@by_descriptor
def needs_sorting(descriptor: Any) -> bool:
    """Whether the type can hold maps or extensions, whose order in upb varies."""
    return any(
        each.extension_ranges or any(map(is_map, each.fields))
        for each in _reachable(descriptor)
    )


def may_hold_type(descriptor: Any, wanted: Any) -> bool:
    """Whether a message of the type can be, or have below it, one of type `wanted`."""
    return any(
        each is wanted or each.extension_ranges for each in _reachable(descriptor)
    )


def serializer_for(pb_class: Any) -> Callable[[Any], bytes]:
    """The fastest function that is `wire.serialize` for messages of this class.

    It walks the types below, so call it on first use and keep the result.
    """
    if needs_sorting(pb_class.DESCRIPTOR):
        return wire.serialize
    unsorted: Callable[[Any], bytes] = pb_class.SerializePartialToString
    return unsorted


def sub_messages(field: Any, stored: Any) -> list[Any]:
    """The upb messages in the stored value of a field that is set.

    Not those under a map key that is not UTF-8: see `bad_keys.bad_entries`.
    """
    if is_map(field):
        if field.message_type.fields_by_name["value"].message_type is None:
            return []
        return [stored[key] for key in bad_keys.others_in(stored)]
    if field.message_type is None:
        return []
    return list(stored) if field.is_repeated else [stored]


def _reachable(root: Any) -> Iterator[Any]:
    seen = {None, root}
    pending = [root]
    while pending:
        descriptor = pending.pop()
        yield descriptor
        found = {field.message_type for field in descriptor.fields} - seen
        seen |= found
        pending += found
