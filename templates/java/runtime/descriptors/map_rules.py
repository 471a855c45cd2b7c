"""What protoc demands of a map. Java does not check it, and upb relies on it."""

from __future__ import annotations

from typing import Any

from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field

_NO_KEYS = (
    *(Field.TYPE_FLOAT, Field.TYPE_DOUBLE, Field.TYPE_BYTES),
    *(Field.TYPE_ENUM, Field.TYPE_MESSAGE, Field.TYPE_GROUP),
)


def fault_of_entry(entry: Any) -> str | None:
    """What is wrong with a `map_entry` type whose fields are linked, or None."""
    if [(each.name, each.number) for each in entry.field] != [("key", 1), ("value", 2)]:
        return "A map entry must have the fields key = 1 and value = 2, in that order."
    if entry.oneof_decl or entry.extension_range:
        return "A map entry cannot have oneofs or extension ranges."
    for field in entry.field:
        if field.label != Field.LABEL_OPTIONAL or says_required(field):
            return f"The {field.name} of a map entry cannot be repeated or required."
        if field.HasField("default_value"):
            return f"The {field.name} of a map entry cannot have a default value."
    key, value = entry.field
    if key.type in _NO_KEYS:
        return "The key of a map entry must be an integer, a bool or a string."
    if value.type == Field.TYPE_GROUP:
        return "The value of a map entry cannot be a group."
    return None


def says_required(proto: Any) -> bool:
    """Whether the features of a field, or of what holds fields, make them required."""
    features = proto.options.features
    return bool(features.field_presence == features.LEGACY_REQUIRED)


def is_map_field(field: Any) -> bool:
    """Whether a linked field may have a `map_entry` type."""
    return bool(
        field.label == Field.LABEL_REPEATED
        and field.type == Field.TYPE_MESSAGE
        and not field.HasField("extendee")
    )
