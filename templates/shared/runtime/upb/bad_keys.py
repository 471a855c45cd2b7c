"""Map keys that are not UTF-8, which proto2 lets in and upb cannot look up.

upb lists such a key as `bytes`, and the user sees it with U+FFFD. Only parsing stores
one, and nothing replaces or removes it. `entries` is upb's own map throughout.
"""

from __future__ import annotations

import threading
from collections.abc import Iterable
from typing import Any

from google.protobuf.message import DecodeError

from ..loading import pool
from . import reflection, wire

REPLACEMENT = "\ufffd"
"""A key without this character is not how a bad one reads."""

_ENTRY_WITH_BAD_KEY = b"\x0a\x01\xff"
_VISITING = threading.Lock()


def are_possible(field: Any) -> bool:
    """Whether the parser lets a bad key into this map."""
    try:
        entry = pool.message_class(field.message_type).FromString(_ENTRY_WITH_BAD_KEY)
    except DecodeError:
        return False
    return is_bad(entry.key)


def is_bad(key: object) -> bool:
    """Whether one of upb's keys is not UTF-8."""
    return type(key) is bytes


def any_in(keys: Iterable[object]) -> bool:
    """Whether any of upb's keys is not UTF-8."""
    return bytes in map(type, keys)


def others_in(entries: Any) -> list[Any]:
    """The keys that upb can look up."""
    return [key for key in entries if type(key) is not bytes]


def readable(key: Any) -> Any:
    """upb's key as the user sees it."""
    return key.decode("utf-8", "replace") if is_bad(key) else key


def reads_as(entries: Any, key: object) -> bool:
    """Whether the map has a bad key that the user sees as `key`."""
    return (
        isinstance(key, str)
        and REPLACEMENT in key
        and any(is_bad(each) and readable(each) == key for each in entries)
    )


def all_items(pb: Any, field: Any, entries: Any) -> list[tuple[Any, Any]]:
    """Every key with its value, in key order. Beside a bad key, all are copies."""
    keys = list(entries)
    if any_in(keys):
        return [(entry.key, entry.value) for entry in _copied_entries(pb, field)]
    return [(key, entries[key]) for key in sorted(keys)]


def bad_entries(pb: Any, field: Any) -> list[Any]:
    """Copies of the entries with a bad key, as upb messages; none if it is no map."""
    if not reflection.is_map(field) or not any_in(reflection.get(pb, field)):
        return []
    return [entry for entry in _copied_entries(pb, field) if is_bad(entry.key)]


def store_entry(pb: Any, field: Any, entry: Any) -> None:
    """Put one of `bad_entries` back into its map."""
    pb.MergeFromString(wire.encode_delimited_field(field.number, wire.serialize(entry)))


def value_at(pb: Any, field: Any, entries: Any, key: object) -> Any:
    """The value at the bad key that reads as `key`. A message is live.

    None for a scalar of a map that `pb` no longer holds, which is out of reach.
    """
    if value_type := field.message_type.fields_by_name["value"].message_type:
        values = _live_messages(entries, pool.message_class(value_type))
        pairs = list(zip(entries, values, strict=True))
    elif getattr(pb, field.name) is entries:
        pairs = all_items(pb, field, entries)
    else:
        return None
    # The least of those that read alike, since upb's order varies between runs.
    alike = {k: value for k, value in pairs if is_bad(k) and readable(k) == key}
    return alike[min(alike)]


def _copied_entries(pb: Any, field: Any) -> list[Any]:
    """A map's entries as upb messages, in key order, read from the wire bytes."""
    from google.protobuf.empty_pb2 import Empty
    from google.protobuf.unknown_fields import UnknownFieldSet

    unparsed: Any = UnknownFieldSet(Empty.FromString(wire.serialize(pb)))
    parse = pool.message_class(field.message_type).FromString
    entries = [parse(f.data) for f in unparsed if f.field_number == field.number]
    return sorted(entries, key=lambda e: e.key if is_bad(e.key) else e.key.encode())


def _live_messages(entries: Any, pb_class: Any) -> list[Any]:
    """The values of upb's map, in its own order.

    Only its `repr` visits them without a look-up, and a copy would swallow writes.
    """
    visited: list[Any] = []

    def visit(pb: Any) -> str:
        visited.append(pb)
        return ""

    with _VISITING:
        pb_class.__repr__ = visit
        try:
            repr(entries)
        finally:
            del pb_class.__repr__
    return visited
