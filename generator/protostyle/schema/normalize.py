"""Makes descriptors the same whichever compiler produced them."""

import array
import graphlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from google.protobuf import descriptor_pool, message_factory
from google.protobuf.descriptor_pb2 import (
    EDITION_2024,
    FieldDescriptorProto,
    FieldOptions,
    FileDescriptorProto,
    SourceCodeInfo,
)

from protostyle import limits
from protostyle.errors import ProtostyleError
from protostyle.inputs.protoc import bundled_files
from protostyle.schema import storable
from protostyle.schema.walk import (
    all_fields,
    all_messages,
    default_json_name,
    json_name,
)

WELL_KNOWN_FILES = [
    f"google/protobuf/{name}.proto"
    for name in (
        *("any", "api", "descriptor", "duration", "empty", "field_mask"),
        *("source_context", "struct", "timestamp", "type", "wrappers"),
    )
]
"""Always generated, as the styles' libraries build on them."""

_JAVA_FEATURES = "google/protobuf/java_features.proto"
# The runtime's `proto_json/names.py` takes this off again, with the field's number.
_JSON_MARK = "protostyle_stored__"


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
            raise ProtostyleError(f"{name}: {error}") from None

    descriptor = pool.FindMessageTypeByName("google.protobuf.FileDescriptorProto")
    proto_class: Any = message_factory.GetMessageClass(descriptor)
    return [
        _normal_file(proto_class.FromString(bare[name]), available[name])
        for name in sorted(wanted)
    ]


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
                f"{file.name}: its edition is newer than 2024; use that, or upgrade "
                "protostyle"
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
        if field.default_value and field.type in (field.TYPE_FLOAT, field.TYPE_DOUBLE):
            field.default_value = _protoc_spelling(field)
    for element in _elements(proto):
        if element.HasField("options"):
            _strip_source_options(element.options)
            if not element.options.ListFields():
                element.ClearField("options")
    descriptor = proto.SerializeToString(deterministic=True)
    adapted = type(proto).FromString(descriptor)
    storable.adapt(adapted)
    _mark_shared_json_names(adapted)
    storable_descriptor = adapted.SerializeToString(deterministic=True)
    return NormalFile(proto, original.source_code_info, descriptor, storable_descriptor)


def _protoc_spelling(field: FieldDescriptorProto) -> str:
    """A floating-point default with protoc's digits; buf writes others."""
    code, short, exact = (
        ("f", 6, 9) if field.type == field.TYPE_FLOAT else ("d", 15, 17)
    )

    def parse(text: str) -> float:
        return array.array(code, [float(text)])[0]

    value = parse(field.default_value)
    text = f"{value:.{short}g}"
    return text if parse(text) == value else f"{value:.{exact}g}"


def _mark_shared_json_names(file: FileDescriptorProto) -> None:
    """Where two fields share a JSON name, upb 6.32 lists the first for both."""
    for message in all_messages(file):
        seen: set[str] = set()
        for field in message.field:
            name = json_name(field)
            if name in seen or name.startswith(_JSON_MARK):
                field.json_name = f"{_JSON_MARK}{field.number}_{name}"
            seen.add(name)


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


def _strip_source_options(options: Any) -> None:
    """Compilers strip these from some files and not from others, so strip them all."""
    for field, value in options.ListFields():
        if field.GetOptions().retention == FieldOptions.RETENTION_SOURCE:
            _clear(options, field)
        elif field.message_type and not field.message_type.GetOptions().map_entry:
            for each in value if field.is_repeated else [value]:
                _strip_source_options(each)
            if field.name == "features" and not value.ListFields():
                _clear(options, field)


def _clear(message: Any, field: Any) -> None:
    if field.is_extension:
        message.ClearExtension(field)
    else:
        message.ClearField(field.name)
