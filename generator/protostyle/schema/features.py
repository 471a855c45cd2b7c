"""Editions features, inherited from file to message to field.

proto2 and proto3 are editions with fixed features, so one rule serves all four.
"""

from collections.abc import Mapping
from typing import Any

from google.protobuf.descriptor_pb2 import Edition, FileDescriptorProto

Features = Mapping[str, str | bool]
"""By name, with `java.` before Java's; an enum's value is its name."""

_PROTO2: Features = {
    "field_presence": "EXPLICIT",
    "enum_type": "CLOSED",
    "utf8_validation": "NONE",
    "message_encoding": "LENGTH_PREFIXED",
    "java.legacy_closed_enum": True,
    "java.utf8_validation": "DEFAULT",
    "java.use_old_outer_classname_default": True,
    "java.nest_in_file_class": "LEGACY",
}
_2023: Features = {
    **_PROTO2,
    "enum_type": "OPEN",
    "utf8_validation": "VERIFY",
    "java.legacy_closed_enum": False,
}
_DEFAULTS: dict[str, Features] = {
    "proto2": _PROTO2,
    "proto3": {**_2023, "field_presence": "IMPLICIT"},
    "2023": _2023,
    "2024": {
        **_2023,
        "java.use_old_outer_classname_default": False,
        "java.nest_in_file_class": "NO",
    },
}


def edition_of(file: FileDescriptorProto) -> str:
    """`proto2`, `proto3` or a year."""
    if file.syntax == "editions":
        return Edition.Name(file.edition).removeprefix("EDITION_")
    return file.syntax or "proto2"


def of_file(file: FileDescriptorProto) -> Features:
    """The features at the top of a file."""
    return of_element(file, _DEFAULTS[edition_of(file)])


def of_element(element: Any, inherited: Features) -> Features:
    """The features of an element, given those of its parent."""
    if not element.HasField("options") or not element.options.HasField("features"):
        return inherited
    return {**inherited, **_written(element.options.features)}


def _written(features: Any, prefix: str = "") -> Features:
    written: dict[str, str | bool] = {}
    for field, value in features.ListFields():
        if field.full_name == "pb.java":
            written.update(_written(value, "java."))
        elif field.enum_type and not field.is_extension:
            written[prefix + field.name] = field.enum_type.values_by_number[value].name
        elif prefix:
            written[prefix + field.name] = value
    return written
