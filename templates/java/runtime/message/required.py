"""Finds the required fields that a message lacks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..._shared.loading import pool
from ..._shared.upb import bad_keys
from ..._shared.upb.reflection import is_map
from .field_order import set_fields


def missing_fields(pb: Any) -> list[str]:
    """Returns Java's path to each: `a`, `child.a`, `list[0].a`, `(pkg.extension).a`.

    A message's own fields come before those of its children.
    """
    missing: list[str] = []
    pending = [("", pb)]
    while pending:
        prefix, message = pending.pop()
        if message.IsInitialized():
            continue
        missing += [
            prefix + pool.declared_name(field)
            for field in message.DESCRIPTOR.fields
            if field.is_required and not message.HasField(field.name)
        ]
        pending += reversed(list(_children(prefix, message)))
    return missing


def _children(prefix: str, pb: Any) -> Iterator[tuple[str, Any]]:
    for field, value in set_fields(pb):
        if field.message_type is None:
            continue
        name = pool.declared_name(field)
        path = prefix + (f"({field.full_name})" if field.is_extension else name)
        if is_map(field):
            if field.message_type.fields_by_number[2].message_type is not None:
                items = bad_keys.all_items(pb, field, value)
                for index, (_, child) in enumerate(items):
                    yield f"{path}[{index}].value.", child
        elif field.is_repeated:
            for index, child in enumerate(value):
                yield f"{path}[{index}].", child
        else:
            yield f"{path}.", value
