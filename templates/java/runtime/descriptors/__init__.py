"""Java's descriptors: one object for each element of a schema."""

from __future__ import annotations

from typing import TypeAlias

from . import base, enums, field, file, message, service
from .base import GenericDescriptor
from .enums import EnumDescriptor, EnumValueDescriptor
from .field import FieldDescriptor
from .file import FileDescriptor
from .lookup import describe
from .message import Descriptor, OneofDescriptor
from .service import MethodDescriptor, ServiceDescriptor

__all__ = [
    "Descriptor",
    "Descriptors",
    "EnumDescriptor",
    "EnumValueDescriptor",
    "FieldDescriptor",
    "FileDescriptor",
    "GenericDescriptor",
    "MethodDescriptor",
    "OneofDescriptor",
    "ServiceDescriptor",
    "describe",
]


class Descriptors:
    """Holds the descriptor classes, as in `Descriptors.FieldDescriptor`."""

    Descriptor: TypeAlias = message.Descriptor
    EnumDescriptor: TypeAlias = enums.EnumDescriptor
    EnumValueDescriptor: TypeAlias = enums.EnumValueDescriptor
    FieldDescriptor: TypeAlias = field.FieldDescriptor
    FileDescriptor: TypeAlias = file.FileDescriptor
    GenericDescriptor: TypeAlias = base.GenericDescriptor
    MethodDescriptor: TypeAlias = service.MethodDescriptor
    OneofDescriptor: TypeAlias = message.OneofDescriptor
    ServiceDescriptor: TypeAlias = service.ServiceDescriptor
