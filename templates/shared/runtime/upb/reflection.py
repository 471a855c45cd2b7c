"""Reaches a field of a upb message by its descriptor, be it an extension or not."""

from __future__ import annotations

import contextlib
import operator
from collections.abc import Callable
from typing import Any

from ..loading import index, pool
from ..loading.tables import by_descriptor


@by_descriptor
def is_map(field: Any) -> bool:
    """Whether a field is a map."""
    entry = field.message_type
    return bool(field.is_repeated and entry and is_map_entry(entry))


@by_descriptor
def is_map_entry(descriptor: Any) -> bool:
    """Whether a message type is that of a map's entries."""
    return bool(descriptor.GetOptions().map_entry)


def lacks_presence(field: Any) -> bool:
    """Whether a field cannot tell unset from zero or empty."""
    return not field.has_presence


def declared_full_name(field: Any) -> str:
    """A field's full name in the schema."""
    if field.is_extension:
        return str(field.full_name)
    return f"{field.containing_type.full_name}.{pool.declared_name(field)}"


@by_descriptor
def enum_names(enum: Any) -> dict[int, str]:
    """The name of each number. Among aliases, the first wins."""
    return {value.number: value.name for value in reversed(list(enum.values))}


@by_descriptor
def enum_numbers(enum: Any) -> dict[str | int, int]:
    """The number of each value of an enum, by its name and by that number."""
    return {key: v.number for v in enum.values for key in (v.name, v.number)}


def get(pb: Any, field: Any) -> Any:
    """The value of a field. A list, map or message is live."""
    return pb.Extensions[field] if field.is_extension else getattr(pb, field.name)


def getter(field: Any) -> Callable[[Any], Any]:
    """`get` for one field."""
    if field.is_extension:
        return lambda pb: pb.Extensions[field]
    return operator.attrgetter(field.name)


def put(pb: Any, field: Any, value: Any) -> None:
    """Set a scalar field, or append to it if it is repeated."""
    if field.is_repeated:
        get(pb, field).append(value)
    elif field.is_extension:
        pb.Extensions[field] = value
    else:
        setattr(pb, field.name, value)


def child(pb: Any, field: Any) -> Any:
    """The message of a field, now set; a new last element if it is repeated."""
    stored = get(pb, field)
    if field.is_repeated:
        return stored.add()
    stored.SetInParent()
    return stored


def is_set(pb: Any, field: Any) -> bool:
    """Whether a field would be serialized."""
    if field.is_repeated:
        return len(get(pb, field)) > 0
    if field.is_extension:
        return bool(pb.HasExtension(field))
    if field.has_presence:
        return bool(pb.HasField(field.name))
    value = getattr(pb, field.name)
    return bool(value) or repr(value) == "-0.0"


def set_member(pb: Any, field: Any) -> Any:
    """The member that is set in the oneof of `field`, or None."""
    oneof = field.containing_oneof
    name = oneof and pb.WhichOneof(oneof.name)
    return pb.DESCRIPTOR.fields_by_name[name] if name else None


def message_named(full_name: str, beside: Any) -> Any:
    """The descriptor of any message of this folder, imported or not, or None.

    If the type `beside` is of a file that was built at run time, its schema wins.
    """
    if not _is_symbol(full_name):
        return None
    if beside.file.pool is not pool.POOL:
        with contextlib.suppress(KeyError):
            return beside.file.pool.FindMessageTypeByName(full_name)
    try:
        return pool.find_message(full_name)
    except KeyError:
        return None


def extension_named(name: str, beside: Any) -> Any:
    """Any extension in the pool of the type `beside`, imported or not, or None.

    An item of a MessageSet also goes by the name of its type.
    """
    if not _is_symbol(name):
        return None
    types = beside.file.pool
    if types is pool.POOL:
        index.import_symbol(name)
    with contextlib.suppress(KeyError):
        return types.FindExtensionByName(name)
    with contextlib.suppress(KeyError):
        scope = types.FindMessageTypeByName(name)
        return next(filter(is_set_item, scope.extensions), None)
    return None


def is_set_item(extension: Any) -> bool:
    """Whether an extension is the one by which its type joins a MessageSet."""
    return bool(
        extension.containing_type.GetOptions().message_set_wire_format
        and extension.extension_scope is extension.message_type
    )


def _is_symbol(name: str) -> bool:
    """upb reads a name only up to a NUL, and cannot take a lone surrogate."""
    return name.isascii() and name.isprintable()
