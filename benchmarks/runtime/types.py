"""The message types that the rows use, and questions about their descriptors."""

from collections.abc import Iterable

from google.protobuf.descriptor import Descriptor, FieldDescriptor, OneofDescriptor
from google.protobuf.descriptor_pb2 import FileDescriptorSet
from google.protobuf.descriptor_pool import DescriptorPool

TYPES = {
    "Point": "bench.Point",
    "Branch": "bench.Branch",
    "Tree": "bench.Tree",
    "Index": "bench.Index",
    "Model": "tensorflow.SavedModel",
    "Tensor": "tensorflow.TensorProto",
    "Request": "inference.ModelInferRequest",
    "Contents": "inference.InferTensorContents",
}


def pool_of(files: FileDescriptorSet) -> DescriptorPool:
    pool = DescriptorPool()
    for file in files.file:
        pool.Add(file)
    return pool


def flat_name(full_name: str) -> str:
    return full_name.replace(".", "_")


def camel(name: str) -> str:
    return name.title().replace("_", "")


def reachable(roots: Iterable[Descriptor]) -> list[Descriptor]:
    found = list(roots)
    for message in found:
        for field in message.fields:
            if field.message_type and field.message_type not in found:
                found.append(field.message_type)
    return found


def is_map(message: Descriptor) -> bool:
    return message.GetOptions().map_entry


def real_oneof(field: FieldDescriptor) -> OneofDescriptor | None:
    """None for the oneof that protoc puts around a proto3 `optional` field."""
    oneof = field.containing_oneof
    return oneof if oneof and not oneof.name.startswith("_") else None
