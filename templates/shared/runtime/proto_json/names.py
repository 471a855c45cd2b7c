"""The keys of fields. In proto2, two fields can share a JSON name."""

from __future__ import annotations

from collections.abc import KeysView
from typing import Any

from ..loading import pool
from ..loading.tables import by_descriptor
from ..upb import reflection
from .syntax import JsonError


def find_field(descriptor: Any, key: str) -> Any:
    """The field or extension that a key stands for, or None."""
    candidates = _fields_by_key(descriptor).get(key)
    if candidates is None:
        if not (key.startswith("[") and key.endswith("]")):
            return None
        extension = reflection.extension_named(key[1:-1], descriptor)
        extends_it = extension and extension.containing_type is descriptor
        return extension if extends_it else None
    if len(candidates) > 1:
        names = " and ".join(map(pool.declared_name, candidates))
        raise JsonError(
            f'"{key}" is the JSON name of {names} in message {descriptor.full_name}.'
            " Use the name of the field instead."
        )
    return candidates[0]


def keys_of(descriptor: Any) -> KeysView[str]:
    """The keys that the fields of a message go by."""
    return _fields_by_key(descriptor).keys()


def key_of(field: Any, declared: bool) -> str:
    """The JSON name, unless it would not read back as this field or is `declared`."""
    if field.is_extension:
        return f"[{field.full_name}]"
    fields, json_name = _fields_by_key(field.containing_type), _json_name(field)
    if not declared and fields[json_name] == [field]:
        return json_name
    name = pool.declared_name(field)
    if (other := fields[name][0]) is not field:
        raise JsonError(
            f'The key "{name}" of {reflection.declared_full_name(field)} would be read'
            f" back as {pool.declared_name(other)}, whose JSON name it is."
        )
    return name


def _json_name(field: Any) -> str:
    """Without the mark that keeps a shared JSON name distinct in the pool."""
    name: str = field.json_name
    return name.removeprefix(f"{pool.STORED_PREFIX}{field.number}_")


@by_descriptor
def _fields_by_key(descriptor: Any) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {}
    for field in descriptor.fields:
        found.setdefault(_json_name(field), []).append(field)
    for field in descriptor.fields:
        name = pool.declared_name(field)
        if len(found.get(name, ())) != 1:
            found[name] = [field]
    return found
