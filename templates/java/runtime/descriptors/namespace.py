"""Java's `Descriptors`."""

from __future__ import annotations

from typing import TypeAlias

from . import base, enums, field, file, message, service, validation


class Descriptors:
    """Holds the descriptor classes, as in `Descriptors.FieldDescriptor`."""

    Descriptor: TypeAlias = message.Descriptor
    DescriptorValidationException: TypeAlias = validation.DescriptorValidationException
    EnumDescriptor: TypeAlias = enums.EnumDescriptor
    EnumValueDescriptor: TypeAlias = enums.EnumValueDescriptor
    FieldDescriptor: TypeAlias = field.FieldDescriptor
    FileDescriptor: TypeAlias = file.FileDescriptor
    GenericDescriptor: TypeAlias = base.GenericDescriptor
    MethodDescriptor: TypeAlias = service.MethodDescriptor
    OneofDescriptor: TypeAlias = message.OneofDescriptor
    ServiceDescriptor: TypeAlias = service.ServiceDescriptor
