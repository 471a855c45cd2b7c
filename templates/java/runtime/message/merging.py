"""Merges one upb message into another, however deep it nests."""

from __future__ import annotations

from typing import Any

from google.protobuf.message import DecodeError

from ..._shared.upb import bad_keys, wire
from ..._shared.upb.reachability import sub_messages
from ..._shared.upb.reflection import is_map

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
        if is_map(field):
            _move_entries(stored, *(getattr(pb, field.name) for pb in (rest, target)))
        elif field.is_extension:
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


def _move_entries(source: Any, rest: Any, target: Any) -> None:
    """A key that is not UTF-8 stays in `rest`, since only parsing can store it."""
    for key in bad_keys.others_in(source):
        del rest[key]
        if key in target:
            del target[key]
        target[key].CopyFrom(source[key])


def _merge_messages(field: Any, target: Any, source: Any) -> None:
    if field.is_repeated:
        for item in source:
            target.add().CopyFrom(item)
    else:
        target.SetInParent()
        merge_into(target, source)
