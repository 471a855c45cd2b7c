"""Required fields, which in prost are never absent: unset, they hold their default."""

from __future__ import annotations

from typing import Any

from ..._shared.upb import bad_keys, wire
from ..._shared.upb.reachability import (
    may_hold_string_keys,
    may_lack_fields,
    sub_messages,
)


def completed(pb: Any) -> Any:
    """`pb`, or a copy in which each unset required field is set to its default."""
    if pb.IsInitialized():
        return pb
    copy = wire.copy_of(pb)
    _complete(copy)
    return copy


def upb_can_check(message: Any) -> bool:
    """Whether `SerializeToString` is safe.

    It crashes when the path to a missing field has a map key that is not UTF-8.
    """
    return not (may_lack_fields(message) and may_hold_string_keys(message))


def has_endless_default(message: Any, path: tuple[Any, ...] = ()) -> bool:
    """Whether a type requires itself, or a type that does, so no value is complete."""
    return message in path or any(
        has_endless_default(field.message_type, (*path, message))
        for field in message.fields
        if field.is_required and field.message_type is not None
    )


def _complete(pb: Any) -> None:
    for field in pb.DESCRIPTOR.fields:
        if field.is_required and not pb.HasField(field.name):
            if field.message_type is None:
                setattr(pb, field.name, getattr(pb, field.name))
            elif not has_endless_default(field.message_type):
                getattr(pb, field.name).SetInParent()
    for field, stored in pb.ListFields():
        for child in sub_messages(field, stored):
            if not child.IsInitialized():
                _complete(child)
        for entry in bad_keys.bad_entries(pb, field):
            _complete(entry)
            bad_keys.store_entry(pb, field, entry)
