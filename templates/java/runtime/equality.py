"""Equality and hashes of upb messages.

An extension whose file was loaded after a parse is still an unknown field there, so
both must give the same answer whichever way an extension is held.
"""

from __future__ import annotations

from typing import Any

from google.protobuf.message import DecodeError

from .._shared import wire
from .reachability import may_hold_extensions, sub_messages


def are_equal(one: Any, other: Any) -> bool:
    """Whether two messages of one type have the same contents."""
    if one == other:
        return True
    return may_hold_extensions(one.DESCRIPTOR) and reparsed(one) == reparsed(other)


def hash_of(pb: Any) -> int:
    """A signed 32-bit hash, of all but unknown fields and extensions."""
    from zlib import crc32

    known = wire.copy_of(pb)
    known.DiscardUnknownFields()
    pending = [known]
    while pending:
        each = pending.pop()
        if may_hold_extensions(each.DESCRIPTOR):
            for field, stored in each.ListFields():
                if field.is_extension:
                    each.ClearExtension(field)
                else:
                    pending += sub_messages(field, stored)
    seed = crc32(pb.DESCRIPTOR.full_name.encode())
    code = crc32(wire.serialize(known), seed) - (1 << 31)
    return -2 if code == -1 else code  # as `hash` would make it


def reparsed(pb: Any) -> Any:
    """A copy in which each extension that is loaded by now is a known field."""
    try:
        return type(pb).FromString(pb.SerializePartialToString())
    except DecodeError:
        # The bytes do not fit the extension, or they nest too deep: they stay unknown.
        return wire.copy_of(pb)
