"""Makes descriptors the same whichever compiler produced them."""

import graphlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from google.protobuf import descriptor_pool, message_factory
from google.protobuf.descriptor_pb2 import (
    EDITION_2024,
    FileDescriptorProto,
    SourceCodeInfo,
)

from protostyle import limits
from protostyle.errors import ProtostyleError
from protostyle.inputs.protoc import bundled_files
from protostyle.inputs.protoc_errors import NEWER_EDITION_ADVICE
from protostyle.schema import float_defaults, source_options, storable
from protostyle.schema.walk import all_fields, all_messages, default_json_name

WELL_KNOWN_FILES = [
    f"google/protobuf/{name}.proto"
    for name in (
        *("any", "api", "descriptor", "duration", "empty", "field_mask"),
        *("source_context", "struct", "timestamp", "type", "wrappers"),
    )
]
"""Always generated, as the styles' libraries build on them."""
WRAPPERS_FILE = "google/protobuf/wrappers.proto"

_JAVA_FEATURES = "google/protobuf/java_features.proto"


@dataclass(frozen=True)
class NormalFile:
    """A file's descriptor, with custom options readable and the rest set apart."""

    proto: FileDescriptorProto
    source_info: SourceCodeInfo
    descriptor: bytes
    storable_descriptor: bytes


def normalize(files: Iterable[FileDescriptorProto]) -> list[NormalFile]:
    """`files`, all that they import and the well-known types, in order of name."""
    given = {file.name: file for file in files}
    available = given | bundled_files()
    wanted = _with_imports([*given, *WELL_KNOWN_FILES], available)
    _check_limits([available[name] for name in wanted])

    pool = descriptor_pool.DescriptorPool()
    bare: dict[str, bytes] = {}
    for name in _with_imports([*wanted, _JAVA_FEATURES], available):
        proto = FileDescriptorProto()
        proto.CopyFrom(available[name])
        proto.ClearField("source_code_info")
        bare[name] = proto.SerializeToString()
        storable.adapt(proto)
        try:
            pool.Add(proto)
        except TypeError as error:
            raise ProtostyleError(f"{name}: {_refusal(proto, error)}") from None

    descriptor = pool.FindMessageTypeByName("google.protobuf.FileDescriptorProto")
    proto_class: Any = message_factory.GetMessageClass(descriptor)
    return [
        _normal_file(proto_class.FromString(bare[name]), available[name])
        for name in sorted(wanted)
    ]


def _refusal(file: FileDescriptorProto, error: TypeError) -> str:
    """Why upb refused a file. It does not say which message is too large."""
    if "Message size exceeded" not in str(error):
        return str(error)
    widest = max(all_messages(file), key=lambda message: len(message.field))
    return (
        "the fields of a message are past the limit of 64 KiB in memory, about 4,000 "
        f"strings ({widest.name} has the most, {len(widest.field):,}); split the "
        "message up"
    )


def _check_limits(files: Sequence[FileDescriptorProto]) -> None:
    """Each file comes after its imports."""
    fields = sum(len(each.field) for file in files for each in all_messages(file))
    limits.check("the schema", fields, limits.FIELDS, "fields")
    depths: dict[str, int] = {}
    for file in files:
        depths[file.name] = depth = max(
            (depths[n] + 1 for n in file.dependency), default=0
        )
        limits.check(file.name, depth, limits.IMPORT_DEPTH, "levels of imports")
        if file.edition > EDITION_2024:
            raise ProtostyleError(
                f"{file.name}: its edition is too new. {NEWER_EDITION_ADVICE}"
            )


def _with_imports(
    names: Iterable[str], available: dict[str, FileDescriptorProto]
) -> list[str]:
    """`names` and all that they import, each after its imports."""
    imports: dict[str, list[str]] = {}
    pending = list(names)
    while pending:
        name = pending.pop()
        if name in imports:
            continue
        file = available[name]
        for missing in (each for each in file.dependency if each not in available):
            raise ProtostyleError(f"{name}: its import {missing} is missing")
        options = [each for each in file.option_dependency if each in available]
        imports[name] = [*file.dependency, *options]
        pending += imports[name]
    try:
        return list(graphlib.TopologicalSorter(imports).static_order())
    except graphlib.CycleError as error:
        cycle = " -> ".join(error.args[1])
        raise ProtostyleError(f"files import each other: {cycle}") from None


def _normal_file(
    proto: FileDescriptorProto, original: FileDescriptorProto
) -> NormalFile:
    proto.DiscardUnknownFields()
    for field in all_fields(proto):
        if field.json_name == default_json_name(field.name):
            field.ClearField("json_name")
    float_defaults.spell_as_protoc(proto)
    source_options.strip(proto)
    descriptor = proto.SerializeToString(deterministic=True)
    adapted = type(proto).FromString(descriptor)
    storable.adapt(adapted)
    storable_descriptor = adapted.SerializeToString(deterministic=True)
    return NormalFile(proto, original.source_code_info, descriptor, storable_descriptor)
