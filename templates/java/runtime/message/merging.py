"""Merges one upb message into another, however deep it nests."""

from __future__ import annotations

from typing import Any

from google.protobuf.message import DecodeError

from ..._shared.upb import bad_keys, wire
from ..._shared.upb.reflection import child, get, is_map, is_set, put

# upb merges by parsing, and so gives up at 100 levels, each of two bytes or more.
_SURELY_SHALLOW = 200


def merge_into(target: Any, source: Any) -> None:
    """Java's `mergeFrom`. The two share no memory."""
    data = source.SerializePartialToString()
    if len(data) < _SURELY_SHALLOW or _parses(type(source), data):
        target.MergeFromString(data)
        return
    # Each level of one copy gives up its fields. What is left of it is parsed, which is
    # seldom anything: upb's parser first visits all the levels below its target.
    pending = [(target, wire.copy_of(source))]
    while pending:
        target, rest = pending.pop()
        for field, stored in rest.ListFields():
            if is_map(field):
                _move_entries(stored, get(target, field))
                continue
            values = stored[:] if field.is_repeated else [stored]
            if field.message_type is None:
                if field.type == field.TYPE_STRING and bytes in map(type, values):
                    continue  # Only parsing stores a string that is not UTF-8.
                for value in values:
                    put(target, field, value)
            elif not field.is_repeated and is_set(target, field):
                pending.append((get(target, field), stored))
            else:
                for value in values:
                    child(target, field).CopyFrom(value)
            if field.is_extension:
                rest.ClearExtension(field)
            else:
                rest.ClearField(field.name)
        if data := rest.SerializePartialToString():
            target.MergeFromString(data)


def _parses(pb_class: Any, data: bytes) -> bool:
    try:
        pb_class.FromString(data)
    except DecodeError:
        return False
    return True


def _move_entries(source: Any, target: Any) -> None:
    """Text that is not UTF-8 stays in `source`, since only parsing can store it."""
    for key in bad_keys.others_in(source):
        value = source[key]
        if isinstance(value, bytes):
            continue
        if isinstance(value, str | int | float):
            target[key] = value
        else:
            if key in target:
                del target[key]
            target[key].CopyFrom(value)
        del source[key]
