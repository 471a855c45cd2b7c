"""The hash of a message."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any
from zlib import crc32

from ..._shared.loading.tables import by_descriptor
from ..._shared.upb import bad_keys, reflection, wire
from ..._shared.upb.reachability import sub_messages
from .field_order import set_fields

# upb discards unknown fields only 63 levels down. A level takes two bytes or more.
_REACH = 60


def hash_of(pb: Any) -> int:
    """A signed 32-bit hash, the same in every process."""
    size = len(pb.SerializePartialToString())
    known = wire.copy_of(pb)
    known.DiscardUnknownFields()
    if size > 2 * _REACH and _may_be_deep(pb.DESCRIPTOR):
        _discard_further_down(known)
    data = wire.serialize(known)
    code = crc32(data, crc32(pb.DESCRIPTOR.full_name.encode()))
    if size > len(data):
        code = _with_unknown_fields(pb, code)
    code -= 1 << 31
    return -2 if code == -1 else code  # `hash()` turns -1 into -2.


def _with_unknown_fields(root: Any, code: int) -> int:
    """By value, since equal messages may have them in different bytes."""
    from ..unknown import entries

    pending = [root]
    while pending:
        pb = pending.pop()
        code = entries.checksum(entries.of_message(pb), code)
        pending += _children(pb)
    return code


def _discard_further_down(root: Any) -> None:
    level, depth = [root], 0
    while level := [child for pb in level for child in _children(pb)]:
        depth += 1
        if depth % _REACH == 0:
            for pb in level:
                pb.DiscardUnknownFields()


def _children(pb: Any) -> Iterator[Any]:
    """In an order that never varies."""
    for field, stored in set_fields(pb):
        if not reflection.is_map(field):
            yield from sub_messages(field, stored)
        elif field.message_type.fields_by_number[2].message_type:
            yield from (stored[key] for key in sorted(bad_keys.others_in(stored)))


@by_descriptor
def _may_be_deep(descriptor: Any) -> bool:
    level = {descriptor}
    for _ in range(_REACH):
        if any(each.extension_ranges for each in level):
            return True
        level = {field.message_type for each in level for field in each.fields} - {None}
    return bool(level)
