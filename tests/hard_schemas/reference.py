"""Dynamic messages of Google's runtime, made without any help from our generator."""

import re
import sys
from importlib import resources

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.descriptor import FieldDescriptor as Field

from tests.support import run


def compile_folders(folders, scratch):
    """protoc's descriptors of all files in these include roots, with their imports."""
    roots = [*folders, resources.files("grpc_tools") / "_proto"]
    result = run(
        *(sys.executable, "-m", "grpc_tools.protoc", "--include_imports"),
        *(f"-I{root}" for root in roots),
        f"-o{scratch / 'reference.binpb'}",
        *(path for folder in folders for path in sorted(folder.rglob("*.proto"))),
        errors="replace",
    )
    assert result.returncode == 0, result.stderr
    data = (scratch / "reference.binpb").read_bytes()
    return descriptor_pb2.FileDescriptorSet.FromString(data).file


class Reference:
    """The types of a schema, but for the well-known ones and the entries of maps.

    Fields are named by their number here, so that no name can upset the runtime.
    """

    def __init__(self, files):
        self.messages, self.enums, self.extensions = [], [], []
        self.file_names = {proto.name for proto in files}
        pool = descriptor_pool.DescriptorPool()
        for proto in files:
            _name_fields_by_number(proto)
            file = pool.AddSerializedFile(proto.SerializeToString())
            if not file.name.startswith("google/protobuf/"):
                self._gather(file, file.message_types_by_name.values())

    def _gather(self, scope, messages):
        self.enums += scope.enum_types_by_name.values()
        self.extensions += scope.extensions_by_name.values()
        for message in messages:
            if not message.GetOptions().map_entry:
                self.messages.append(message)
                self._gather(message, message.nested_types)


def _name_fields_by_number(file):
    messages = list(file.message_type)
    fields = list(file.extension)
    for message in messages:
        messages += message.nested_type
        fields += (*message.field, *message.extension)
        for field in () if message.options.map_entry else message.field:
            field.name = field.json_name = f"number{field.number}"
        # Older runtimes refuse `1Entry`, the type of a map named `_1`.
        message.name = re.sub(r"^(?=\d)", "Number", message.name)
    for field in fields:
        if field.type_name:
            field.type_name = re.sub(r"\.(?=\d)", ".Number", field.type_name)
        if field.type != field.TYPE_ENUM:
            field.ClearField("default_value")


def new(descriptor):
    """An empty dynamic message."""
    return message_factory.GetMessageClass(descriptor)()


def is_map(field):
    return bool(field.message_type and field.message_type.GetOptions().map_entry)


def value_field(field):
    """The field that describes one value: itself, unless it is a map."""
    return field.message_type.fields_by_name["value"] if is_map(field) else field


def sample(field, depth=0):
    """One value that depends on the field's number, and is no zero if it can help."""
    if field.message_type:
        return _sample_message(field.message_type, depth)
    if field.enum_type:
        return max((value.number for value in field.enum_type.values), key=abs)
    number = field.number % 100_000 + 1
    return {
        Field.TYPE_BOOL: True,
        Field.TYPE_STRING: f"é{number}",
        Field.TYPE_BYTES: b"\xff%d" % number,
        Field.TYPE_FLOAT: number / 4,
        Field.TYPE_DOUBLE: number / 4,
    }.get(field.type, number)


def sample_key(field):
    return sample(field.message_type.fields_by_name["key"])


def _sample_message(descriptor, depth):
    """With its required fields and, where JSON would have it, its first number."""
    message = new(descriptor)
    is_wrapper = descriptor.file.name == "google/protobuf/wrappers.proto"
    numbers = [f for f in descriptor.fields if f.type in (f.TYPE_INT32, f.TYPE_DOUBLE)]
    for field in descriptor.fields:
        if is_wrapper or field in numbers[:1] or (field.is_required and depth < 5):
            store(message, field, sample(field, depth + 1))
    return message


def store(message, field, value):
    """Set a field to `value`, or add that to a list or map."""
    if field.is_extension:
        target = message.Extensions[field]
    else:
        target = getattr(message, field.name)
    if is_map(field) and value_field(field).message_type:
        target[sample_key(field)].CopyFrom(value)
    elif is_map(field):
        target[sample_key(field)] = value
    elif field.is_repeated:
        target.append(value)
    elif field.message_type:
        target.SetInParent()
        target.MergeFrom(value)
    elif field.is_extension:
        message.Extensions[field] = value
    else:
        setattr(message, field.name, value)
    return message
