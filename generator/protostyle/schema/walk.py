"""Small questions about raw descriptors."""

import re
from collections.abc import Iterator

from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
)


def all_messages(file: FileDescriptorProto) -> list[DescriptorProto]:
    """Messages at every depth, the entry types of maps included."""
    messages = list(file.message_type)
    for message in messages:
        messages += message.nested_type
    return messages


def all_fields(file: FileDescriptorProto) -> Iterator[FieldDescriptorProto]:
    """Fields and extensions at every depth."""
    yield from file.extension
    for message in all_messages(file):
        yield from message.field
        yield from message.extension


def default_json_name(name: str) -> str:
    """The JSON name of a field that declares none."""
    return re.sub("_+(.?)", lambda match: match[1].upper(), name)


def json_name(field: FieldDescriptorProto) -> str:
    """The JSON name of a field."""
    if field.HasField("json_name"):
        # upb gives bytes for what is not UTF-8.
        name: str | bytes = field.json_name
        return name if isinstance(name, str) else name.decode("utf-8", "replace")
    return default_json_name(field.name)
