"""Makes the class of each type's dynamic messages, in a pool with the right extensions.

upb knows an extension only if its file is in the pool of the message that it extends.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ..._shared.upb import reflection
from ..._shared.upb.reachability import may_hold_extensions
from ..descriptors.lookup import BUILT_POOLS, describe
from .crossing import holds
from .fields import FieldTable
from .utf8_checks import require_utf8_in_copies

if TYPE_CHECKING:
    from ..descriptors.file import FileDescriptor

_MOST_TYPES_A_REGISTRY_KEEPS = 16

_of_generated_types: dict[Any, Any] = {}


def class_of(descriptor: Any) -> Any:
    """The class for one of upb's message types."""
    built = BUILT_POOLS.get(descriptor.file.pool)
    classes = _of_generated_types if built is None else built.classes
    if descriptor not in classes:
        if built is not None and not classes:
            require_utf8_in_copies(built)
        classes.setdefault(descriptor, _new_class(descriptor, built))
    return classes[descriptor]


def class_that_knows(descriptor: Any, files: Iterable[FileDescriptor]) -> Any:
    """The class for a upb type, in a pool that has these files too."""
    files = list(dict.fromkeys(files))
    if all(holds(descriptor, file) for file in files):
        return class_of(descriptor)
    from ..descriptors.built_pools import pool_with

    built = BUILT_POOLS.get(descriptor.file.pool)
    own = [describe(descriptor.file)] if built is None else built.copies
    wider = pool_with([*own, *files])
    return class_of(wider.upb.FindMessageTypeByName(descriptor.full_name))


def class_for_registry(descriptor: Any, registry: Any) -> Any:
    """The class for a upb type that parses the extensions of a registry."""
    kept = registry._dynamic_classes
    if (cls := kept.get(descriptor)) is None:
        cls = class_that_knows(descriptor, files_in(registry, descriptor))
        if registry._extensions:
            if len(kept) >= _MOST_TYPES_A_REGISTRY_KEEPS:
                kept.clear()
            kept[descriptor] = cls
    return cls


def files_in(registry: Any, descriptor: Any) -> list[FileDescriptor]:
    """The files of a registry's extensions that a message of a upb type could hold."""
    if not registry._extensions or not may_hold_extensions(descriptor):
        return []
    by_extended: dict[Any, list[Any]] = {}
    for info in registry._extensions.values():
        field = info.descriptor
        by_extended.setdefault(field.getContainingType(), []).append(field)
    files, types = [], [describe(descriptor)]
    seen = set(types)
    for each in types:
        extensions = by_extended.get(each, [])
        files += [field.getFile() for field in extensions]
        for field in (*each.getFields(), *extensions):
            if field._upb.message_type and field.getMessageType() not in seen:
                seen.add(field.getMessageType())
                types.append(field.getMessageType())
    return files


def _new_class(descriptor: Any, built: Any) -> Any:
    from . import dynamic

    is_entry = reflection.is_map_entry(descriptor)
    base: Any = dynamic.DynamicEntry if is_entry else dynamic.DynamicMessage
    # Through `_pool`, each message and builder keeps its pool alive.
    interface = type(
        "DynamicOrBuilder", (dynamic.DynamicOrBuilder,), _with(_pool=built)
    )
    builder = type("Builder", (base.Builder, interface), _with())
    cls: Any = type("DynamicMessage", (base, interface), _with(Builder=builder))
    cls.__module__ = dynamic.DynamicMessage.__module__
    cls._bind(descriptor)
    cls._interface()._fields = FieldTable(descriptor, class_of)
    return cls


def _with(**attributes: Any) -> dict[str, Any]:
    return {"__slots__": (), **attributes}
