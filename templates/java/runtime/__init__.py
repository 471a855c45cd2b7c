"""The runtime of the Java style. Generated modules use these names, as `_rt`.

Messages and builders are built in layers, each in a module of its own:

    or_builder      reading, for both
    message         parsing, writing and comparing
    child_builders  copy-on-write, and the ties between builders
    field_writer    the writes behind generated accessors
    builder         building, merging and reflection

They reach the upb message through `fields`, whose values pass through `conversions`.
"""

from typing import TYPE_CHECKING

from .arguments import ABSENT, Bytes, check_registry
from .builder import Builder
from .byte_string import ByteString
from .deprecation import deprecated
from .enums import MEMBERS, OneofCase, ProtocolMessageEnum
from .extensions import (
    ExtendableBuilder,
    ExtendableMessage,
    ExtendableOrBuilder,
    Extension,
    RepeatedExtension,
)
from .lazy import describe
from .message import Message, MessageOrBuilder
from .mutable_map import MutableMap
from .overloads import or_inherited
from .read_only import Default, ProtocolStringList, ReadOnlyList, ReadOnlyMap
from .strings import checked_text, text, utf8
from .utf8_checks import require_utf8

if TYPE_CHECKING:
    from .descriptors import FieldDescriptor, FileDescriptor, OneofDescriptor
    from .extension_registry import ExtensionRegistryLite

__all__ = [
    "ABSENT",
    "MEMBERS",
    "Builder",
    "ByteString",
    "Bytes",
    "Default",
    "ExtendableBuilder",
    "ExtendableMessage",
    "ExtendableOrBuilder",
    "Extension",
    "ExtensionRegistryLite",
    "FieldDescriptor",
    "FileDescriptor",
    "Message",
    "MessageOrBuilder",
    "MutableMap",
    "OneofCase",
    "OneofDescriptor",
    "ProtocolMessageEnum",
    "ProtocolStringList",
    "ReadOnlyList",
    "ReadOnlyMap",
    "RepeatedExtension",
    "check_registry",
    "checked_text",
    "deprecated",
    "describe",
    "or_inherited",
    "require_utf8",
    "text",
    "utf8",
]
