"""Hashes that agree with equality, whichever way an extension is held."""

from __future__ import annotations

from typing import Any

from .._shared import wire
from .._shared.reachability import may_hold_extensions, sub_messages
from .._shared.reflection import entries_with_bad_keys, entry_bytes


def hash_of(pb: Any) -> int:
    """A signed 32-bit hash, of all but unknown fields and extensions."""
    from zlib import crc32

    known = wire.copy_of(pb)
    known.DiscardUnknownFields()
    _drop_extensions(known)
    seed = crc32(pb.DESCRIPTOR.full_name.encode())
    code = crc32(wire.serialize(known), seed) - (1 << 31)
    return -2 if code == -1 else code  # as `hash` would make it


def _drop_extensions(pb: Any) -> None:
    pending = [pb]
    while pending:
        each = pending.pop()
        if may_hold_extensions(each.DESCRIPTOR):
            for field, stored in each.ListFields():
                if field.is_extension:
                    each.ClearExtension(field)
                else:
                    pending += sub_messages(field, stored)
                    for entry in entries_with_bad_keys(field, each):
                        _drop_extensions(entry)
                        each.MergeFromString(entry_bytes(field, entry))
