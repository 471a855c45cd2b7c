"""Extensions that come with a later output, and that earlier parses did not know."""

from __future__ import annotations

from typing import Any

from google.protobuf.unknown_fields import UnknownFieldSet

from ..loading import folders, pool


def refuse_if_missed(pb: Any, extension: Any) -> None:
    """Raise if `pb` holds an extension as an unknown field, for its parse came first.

    A read would give the default, and a write would lose to the unknown field.
    """
    root = pool.root_of_file(extension.file)
    if root == folders.OWN:
        return
    if count := _unknown_count(pb, extension):
        again = type(pb).FromString(pb.SerializePartialToString())
        if _unknown_count(again, extension) < count:
            raise RuntimeError(
                f"This message was parsed before {root} was imported, so it holds "
                f"{extension.full_name} as an unknown field. Import that first, or "
                "parse the message's bytes again."
            )


def _unknown_count(pb: Any, extension: Any) -> int:
    fields: Any = UnknownFieldSet(pb)
    return sum(each.field_number == extension.number for each in fields)
