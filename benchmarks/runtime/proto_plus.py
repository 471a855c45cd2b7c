"""Declares a schema's types in proto-plus, which has no generator of its own."""

from collections.abc import Iterator

from google.protobuf.descriptor import Descriptor, EnumDescriptor, FieldDescriptor
from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorSet

from benchmarks.runtime.types import (
    TYPES,
    flat_name,
    is_map,
    pool_of,
    reachable,
    real_oneof,
)


def module_source(files: FileDescriptorSet) -> str:
    pool = pool_of(files)
    roots = [pool.FindMessageTypeByName(name) for name in TYPES.values()]
    messages = reachable(roots)
    enums = {f.enum_type: None for m in messages for f in m.fields if f.enum_type}
    messages = [message for message in messages if not is_map(message)]
    names = [flat_name(enum.full_name) for enum in enums]
    names += [flat_name(message.full_name) for message in messages]
    lines = [
        "import proto",
        f"__protobuf__ = proto.module(package='plus', manifest=set({names}))",
        *(line for enum in enums for line in _enum(enum)),
        *(line for message in messages for line in _message(message)),
    ]
    return "\n".join(lines) + "\n"


def _enum(enum: EnumDescriptor) -> Iterator[str]:
    name = flat_name(enum.full_name)
    yield f"class {name}(proto.Enum):"
    for value in enum.values:
        # The classes are flat, so the values of all enums share one scope.
        yield f"    {name}_{value.name} = {value.number}"


def _message(message: Descriptor) -> Iterator[str]:
    yield f"class {flat_name(message.full_name)}(proto.Message):"
    yield f"    '{message.full_name}'"
    for field in message.fields:
        yield f"    {field.name} = proto.{_field(field)}"


def _field(field: FieldDescriptor) -> str:
    if field.message_type and is_map(field.message_type):
        key, value = field.message_type.fields
        return f"MapField({_kind(key)}, {_arguments(value, field.number)})"
    arguments = _arguments(field, field.number)
    if field.is_repeated:
        return f"RepeatedField({arguments})"
    if oneof := real_oneof(field):
        return f"Field({arguments}, oneof={oneof.name!r})"
    return f"Field({arguments}, optional={field.containing_oneof is not None})"


def _arguments(field: FieldDescriptor, number: int) -> str:
    text = f"{_kind(field)}, number={number}"
    if field.message_type:
        return f"{text}, message={flat_name(field.message_type.full_name)!r}"
    if field.enum_type:
        return f"{text}, enum={flat_name(field.enum_type.full_name)}"
    return text


def _kind(field: FieldDescriptor) -> str:
    name = FieldDescriptorProto.Type.DESCRIPTOR.values_by_number[field.type].name
    return name.replace("TYPE_", "proto.")
