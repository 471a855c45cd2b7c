"""Options that are meant for the compiler alone: `retention = RETENTION_SOURCE`."""

from collections.abc import Iterator
from typing import Any

from google.protobuf.descriptor_pb2 import FieldOptions, FileDescriptorProto

from protostyle.schema.walk import all_fields, all_messages


def strip(file: FileDescriptorProto) -> None:
    """Compilers strip these from some files and not from others, so strip them all."""
    for element in _elements(file):
        if element.HasField("options"):
            _strip(element.options)
            if not element.options.ListFields():
                element.ClearField("options")


def _elements(file: FileDescriptorProto) -> Iterator[Any]:
    """Everything that can carry options."""
    yield file
    yield from all_fields(file)
    enums = list(file.enum_type)
    for message in all_messages(file):
        yield from (message, *message.oneof_decl, *message.extension_range)
        enums += message.enum_type
    for enum in enums:
        yield from (enum, *enum.value)
    for service in file.service:
        yield from (service, *service.method)


def _strip(options: Any) -> None:
    for field, value in options.ListFields():
        if field.GetOptions().retention == FieldOptions.RETENTION_SOURCE:
            _clear(options, field)
        elif field.message_type and not field.message_type.GetOptions().map_entry:
            for each in value if field.is_repeated else [value]:
                _strip(each)
            if field.name == "features" and not value.ListFields():
                _clear(options, field)


def _clear(message: Any, field: Any) -> None:
    if field.is_extension:
        message.ClearExtension(field)
    else:
        message.ClearField(field.name)
