"""An extension whose file is loaded after a parse is still an unknown field there."""

from __future__ import annotations

from typing import Any

from google.protobuf.message import DecodeError
from google.protobuf.unknown_fields import UnknownFieldSet

from . import wire
from .reachability import may_hold_extensions, sub_messages
from .reflection import entries_with_bad_keys, entry_bytes


def is_unparsed(pb: Any, extension: Any) -> bool:
    """Whether `pb` holds this extension as an unknown field."""
    return any(each.field_number == extension.number for each in _unknown(pb))


def reparsed(pb: Any) -> Any:
    """A copy in which each extension that is loaded by now is a known field."""
    try:
        return type(pb).FromString(pb.SerializePartialToString())
    except DecodeError:
        # The bytes do not fit the extension, or they nest too deep: they stay unknown.
        return wire.copy_of(pb)


def up_to_date(pb: Any) -> Any:
    """`pb`, or `reparsed(pb)` if that may know more of its own fields."""
    return reparsed(pb) if pb.DESCRIPTOR.extension_ranges and len(_unknown(pb)) else pb


def are_equal(one: Any, other: Any) -> bool:
    """Whether two messages of one type are equal, however they hold extensions."""
    if one == other:
        return True
    return may_hold_extensions(one.DESCRIPTOR) and reparsed(one) == reparsed(other)


def reparse_in_place(pb: Any) -> None:
    """As `reparsed`, but whoever holds a part of `pb` still holds that part."""
    # upb can drop unknown fields only at every depth, so all must be put back.
    saved, pending = [], [pb]
    while pending:
        each = pending.pop()
        for field, stored in each.ListFields():
            pending += sub_messages(field, stored)
            for entry in entries_with_bad_keys(field, each):
                saved.append((each, entry_bytes(field, entry)))
        if len(_unknown(each)):
            saved.append((each, unknown_bytes(each)))
    for each, data in saved:
        type(each).FromString(data)  # Raises before anything is lost.
    pb.DiscardUnknownFields()
    for each, data in saved:
        each.MergeFromString(data)


def unknown_bytes(pb: Any) -> bytes:
    """The unknown fields as upb writes them, after all others."""
    rest = wire.copy_of(pb)
    for field, _ in pb.ListFields():
        if field.is_extension:
            rest.ClearExtension(field)
        else:
            rest.ClearField(field.name)
    return wire.serialize(rest)


def _unknown(pb: Any) -> Any:
    return UnknownFieldSet(pb)
