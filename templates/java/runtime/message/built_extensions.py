"""Reads an extension that a message's own pool lacks, and so holds as unknown."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from google.protobuf.message import DecodeError

from ..._shared.loading import pool
from ..._shared.upb.reachability import sub_messages
from ..descriptors.lookup import describe, upb_field
from ..lang.arguments import Bytes
from ..lang.exceptions import UnsupportedOperationException
from .or_builder import MessageOrBuilder

if TYPE_CHECKING:
    from ..descriptors.field import FieldDescriptor
    from ..descriptors.file import FileDescriptor
    from .message import Message


class BuiltExtensionReader(MessageOrBuilder):
    """The base of what can have an extension from a file that `buildFrom` made."""

    __slots__ = ()

    def hasField(self, field: FieldDescriptor, /) -> bool:
        """Returns whether a singular field is set or, lacking presence, not zero."""
        return MessageOrBuilder.hasField(_knowing(self, field), field)

    def getField(self, field: FieldDescriptor, /) -> Any:
        """Returns a field's value: a descriptor for an enum, entries for a map."""
        return MessageOrBuilder.getField(_knowing(self, field), field)

    def getRepeatedFieldCount(self, field: FieldDescriptor, /) -> int:
        """Returns the number of elements of a repeated field."""
        return MessageOrBuilder.getRepeatedFieldCount(_knowing(self, field), field)

    def getRepeatedField(self, field: FieldDescriptor, index: int, /) -> Any:
        """Returns one element of a repeated field."""
        return MessageOrBuilder.getRepeatedField(_knowing(self, field), field, index)


def show_built_extensions(message: Message, registry: Any) -> None:
    """Lets a generated message print and list the built extensions that it holds."""
    from .crossing import extension_files

    view = _parsed_with(message._descriptor, registry, message._pb)
    if view is None:
        return
    for field, stored in view._pb.ListFields():
        if not (field.is_extension and _is_built(describe(field.file))):
            for part in sub_messages(field, stored):
                _refuse_built(extension_files(part), message._descriptor)
    message._keep()["#shown"] = view


def refuse_built_extensions(descriptor: Any, registry: Any, data: Bytes) -> None:
    """Raises if `data`, for a generated builder, holds a built extension."""
    from .crossing import extension_files

    # The merge itself says why bad bytes are refused.
    with contextlib.suppress(DecodeError):
        pb = pool.message_class(descriptor).FromString(data)
        if (view := _parsed_with(descriptor, registry, pb)) is not None:
            _refuse_built(extension_files(view._pb), descriptor)


def _parsed_with(descriptor: Any, registry: Any, pb: Any) -> Any:
    """`pb` as a dynamic message, or None if the registry adds nothing to its pool."""
    from . import crossing, dynamic_classes

    cls = dynamic_classes.class_for_registry(descriptor, registry)
    if cls._descriptor is descriptor:
        return None
    return cls._wrap(crossing.contents_as(cls._descriptor, pb))


def _is_built(file: FileDescriptor) -> bool:
    return file._pool is not None


def _refuse_built(files: Iterable[FileDescriptor], descriptor: Any) -> None:
    for file in filter(_is_built, files):
        raise UnsupportedOperationException(
            f"a generated {descriptor.name} cannot show the extensions of the built"
            f" file {file.getName()} here. Parse with DynamicMessage.parseFrom("
            "descriptor, data, registry), or leave the registry out and call"
            " getField(extension)."
        )


def _knowing(message: MessageOrBuilder, field: FieldDescriptor) -> MessageOrBuilder:
    """`message`, or a copy that was parsed again with the field's file."""
    upb, own = upb_field(field), message._descriptor
    if not upb.is_extension or upb.containing_type is own:
        return message
    from . import crossing, dynamic_classes

    file = field.getFile()
    if crossing.holds(own, file) or not crossing.is_same_type(upb.containing_type, own):
        return message
    cls = dynamic_classes.class_that_knows(own, [file])
    copy: MessageOrBuilder = cls._wrap(
        crossing.contents_as(cls._descriptor, message._pb)
    )
    return copy
