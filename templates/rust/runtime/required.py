"""Required fields, which in prost are never absent: unset, they hold their default."""

from __future__ import annotations

from typing import Any

from .._shared import wire


def completed(pb: Any) -> Any:
    """`pb`, or a copy in which each unset required field is set to its default."""
    if pb.IsInitialized():
        return pb
    copy = wire.copy_of(pb)
    _complete(copy)
    return copy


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
    for field, value in pb.ListFields():
        for child in _children(field, value):
            if not child.IsInitialized():
                _complete(child)


def _children(field: Any, value: Any) -> Any:
    message = field.message_type
    if message is None:
        return ()
    if message.GetOptions().map_entry:
        return value.values() if message.fields_by_name["value"].message_type else ()
    return value if field.is_repeated else (value,)
