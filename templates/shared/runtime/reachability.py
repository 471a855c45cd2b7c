"""What a message type can hold at any depth, so that needless walks are skipped."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from typing import Any

from .reflection import is_map


@functools.cache
def may_hold_extensions(descriptor: Any) -> bool:
    """Whether the type, or one below it, has an extension range."""
    return any(each.extension_ranges for each in _reachable(descriptor))


@functools.cache
def may_lack_fields(descriptor: Any) -> bool:
    """Whether a message of the type can be without a required field."""
    return any(
        each.extension_ranges or any(field.is_required for field in each.fields)
        for each in _reachable(descriptor)
    )


def sub_messages(field: Any, stored: Any) -> list[Any]:
    """The upb messages in the stored value of a field that is set."""
    if is_map(field):
        has_messages = field.message_type.fields_by_name["value"].message_type
        return list(stored.values()) if has_messages else []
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
