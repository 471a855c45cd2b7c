"""The hash of a message."""

from __future__ import annotations

from typing import Any
from zlib import crc32

from ..._shared.upb import wire


def hash_of(pb: Any) -> int:
    """A signed 32-bit hash, of all but unknown fields."""
    known = wire.copy_of(pb)
    known.DiscardUnknownFields()
    seed = crc32(pb.DESCRIPTOR.full_name.encode())
    code = crc32(wire.serialize(known), seed) - (1 << 31)
    return -2 if code == -1 else code  # `hash()` turns -1 into -2.
