"""Takes messages from one upb pool to another that has a copy of their type."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ..._shared.upb import wire
from ..._shared.upb.reachability import may_hold_extensions, sub_messages
from ..descriptors.lookup import BUILT_POOLS, describe
from .sources import merge_input, read_source

if TYPE_CHECKING:
    from ..descriptors.file import FileDescriptor


def holds(descriptor: Any, file: FileDescriptor) -> bool:
    """Whether the pool of a upb type has this file, or a copy of it."""
    built = BUILT_POOLS.get(descriptor.file.pool)
    return file._pool is None if built is None else file in built.copies


def is_same_type(first: Any, second: Any) -> bool:
    """Whether two of upb's message types stand for one `Descriptor`."""
    return first is second or (
        first.full_name == second.full_name
        and (holds(first, describe(second.file)) or holds(second, describe(first.file)))
    )


def contents_as(descriptor: Any, pb: Any) -> Any:
    """A frozen upb message of the same type, as one of `descriptor`'s pool."""
    if pb.DESCRIPTOR is descriptor:
        return pb
    from .dynamic_classes import class_of

    cls = class_of(descriptor)
    copy = cls._pb_class()
    merge_input(cls, copy, read_source(wire.serialize(pb), ()))
    return copy


def are_equal(first: Any, second: Any) -> bool:
    """Java's `equals`, for messages of two classes."""
    # The hash tells an extension from the unknown field that it is in another pool.
    return (
        is_same_type(first._descriptor, second._descriptor)
        and first.hashCode() == second.hashCode()
        and (
            first.toByteArray() == second.toByteArray()
            or bool(first._pb == contents_as(first._descriptor, second._pb))
        )
    )


def extension_files(pb: Any) -> Iterator[FileDescriptor]:
    """The files that declare the extensions which are set in or below a message."""
    pending = [pb]
    while pending:
        each = pending.pop()
        if may_hold_extensions(each.DESCRIPTOR):
            for field, stored in each.ListFields():
                if field.is_extension:
                    yield describe(field.file)
                pending += sub_messages(field, stored)
