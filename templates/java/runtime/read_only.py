"""Where pickles of format 1 look for these names. Nothing else imports it."""

from .containers.read_only import (
    Entry,
    KeySet,
    ProtocolStringList,
    ReadOnlyList,
    ReadOnlyMap,
    Values,
)

__all__ = [
    "Entry",
    "KeySet",
    "ProtocolStringList",
    "ReadOnlyList",
    "ReadOnlyMap",
    "Values",
]
