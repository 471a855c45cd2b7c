"""Map keys that are not UTF-8, which proto2 lets in and upb cannot look up.

upb lists such a key as `bytes`, and the user sees it with U+FFFD.
"""

from __future__ import annotations

import threading
from typing import Any

from google.protobuf import message as upb

from ..._shared.loading import pool
from ..._shared.upb.reflection import stored_entries

_ENTRY_WITH_BAD_KEY = b"\x0a\x01\xff"
_VISITING = threading.Lock()


def are_possible(field: Any) -> bool:
    """Whether the parser lets such a key into this map."""
    try:
        entry = pool.message_class(field.message_type).FromString(_ENTRY_WITH_BAD_KEY)
    except upb.DecodeError:
        return False
    return type(entry.key) is bytes


def readable(key: Any) -> Any:
    """upb's key as the user sees it."""
    return key.decode("utf-8", "replace") if type(key) is bytes else key


def reads_as(entries: Any, key: object) -> bool:
    """Whether upb's map has a bad key that the user sees as `key`."""
    return (
        isinstance(key, str)
        and "\ufffd" in key
        and any(type(each) is bytes and readable(each) == key for each in entries)
    )


def check_writable(field: Any, entries: Any, key: object) -> None:
    """Raise for a bad key, whose entry upb can neither replace nor remove."""
    if reads_as(entries, key):
        raise _error(field, key)


def value_at(field: Any, owner: Any, entries: Any, key: object) -> Any:
    """upb's value at a bad key. A message is live."""
    if value_type := field.message_type.fields_by_name["value"].message_type:
        values = _live_messages(entries, pool.message_class(value_type))
        pairs = list(zip(entries, values, strict=True))
    elif getattr(owner, field.name) is entries:
        pairs = [(each.key, each.value) for each in stored_entries(field, owner)]
    else:
        raise _error(field, key)
    # The least of those that read alike, since upb's order varies between runs.
    alike = {
        each: value
        for each, value in pairs
        if type(each) is bytes and readable(each) == key
    }
    return alike[min(alike)]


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


def _error(field: Any, key: object) -> ValueError:
    return ValueError(
        f"the key {key!r} of {field.full_name} is not UTF-8; "
        "first assign the field its own clone()"
    )
