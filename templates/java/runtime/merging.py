"""Merges one upb message into another, however deep it nests."""

from __future__ import annotations

from typing import Any

from google.protobuf.message import DecodeError

from .._shared import wire
from .._shared.reachability import sub_messages
from .._shared.reflection import is_map

# upb merges by parsing, and so gives up at 100 levels, each of two bytes or more.
_SURELY_SHALLOW = 200


def merge_into(target: Any, source: Any) -> None:
    """Java's `mergeFrom`. The two share no memory."""
    data = source.SerializePartialToString()
    if len(data) < _SURELY_SHALLOW or _parses(type(source), data):
        target.MergeFromString(data)
        return
    rest = wire.copy_of(source)
    for field, stored in source.ListFields():
        if not sub_messages(field, stored):
            continue
        if field.is_extension:
            rest.ClearExtension(field)
            _merge_messages(field, target.Extensions[field], stored)
        else:
            rest.ClearField(field.name)
            _merge_messages(field, getattr(target, field.name), stored)
    target.MergeFromString(rest.SerializePartialToString())


def _parses(pb_class: Any, data: bytes) -> bool:
    try:
        pb_class.FromString(data)
    except DecodeError:
        return False
    return True


def _merge_messages(field: Any, target: Any, source: Any) -> None:
    if is_map(field):
        for key in source:
            if key in target:
                del target[key]
            target[key].CopyFrom(source[key])
    elif field.is_repeated:
        for item in source:
            target.add().CopyFrom(item)
    else:
        target.SetInParent()
        merge_into(target, source)
