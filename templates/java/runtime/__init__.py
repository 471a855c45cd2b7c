"""The runtime of the Java style. Generated modules use these names, as `_rt`.

Its folders are floors, each of which imports only from those before it: `lang`, `wire`,
`containers`, `unknown`, `descriptors`, `message`, `formats`, `well_known`, `grpc`.
"""

from typing import TYPE_CHECKING

from .containers.read_only import Default, ProtocolStringList, ReadOnlyList, ReadOnlyMap
from .descriptors.lookup import describe
from .lang.arguments import ABSENT, Bytes, check_registry
from .lang.deprecation import deprecated
from .message.builder import Builder
from .message.enums import MEMBERS, OneofCase, ProtocolMessageEnum
from .message.extensions import (
    ExtendableBuilder,
    ExtendableMessage,
    ExtendableOrBuilder,
    Extension,
    RepeatedExtension,
)
from .message.message import Message, MessageOrBuilder
from .message.mutable_map import MutableMap
from .message.overloads import or_inherited
from .message.utf8_checks import require_utf8
from .wire.byte_string import ByteString
from .wire.strings import checked_text, text, utf8

if TYPE_CHECKING:
    from .descriptors.extension_registry import ExtensionRegistryLite
    from .descriptors.field import FieldDescriptor
    from .descriptors.file import FileDescriptor
    from .descriptors.message import OneofDescriptor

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
