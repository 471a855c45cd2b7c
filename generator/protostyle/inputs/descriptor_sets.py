"""Reads FileDescriptorSets, from files or from standard input."""

import sys
from collections.abc import Sequence

from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet
from google.protobuf.message import DecodeError

from protostyle import limits, paths
from protostyle.errors import ProtostyleError
from protostyle.inputs import protoc

STANDARD_INPUT = "-"
_HOW_TO_MAKE_A_SET = (
    "Give a .proto file, a folder of them, or the output of "
    "`protoc --include_imports --include_source_info -o FILE`."
)


def add_descriptor_set(name: str, compiled: dict[str, FileDescriptorProto]) -> None:
    """Add the files of the set at this path to those by name."""
    shown = "standard input" if name == STANDARD_INPUT else name
    if name == STANDARD_INPUT:
        data = sys.stdin.buffer.read(limits.INPUT_BYTES + 1)
    elif paths.exists(name):
        with open(name, "rb") as stream:
            data = stream.read(limits.INPUT_BYTES + 1)
    else:
        raise ProtostyleError(f"{name}: no such file or folder")
    for file in _parse_descriptor_set(data, shown):
        if file.name in protoc.bundled_names():
            continue
        if compiled.setdefault(file.name, file) != file:
            raise ProtostyleError(
                f"{shown}: its {file.name} differs from one given earlier; "
                "build the descriptor sets from the same sources"
            )


def _parse_descriptor_set(data: bytes, shown: str) -> Sequence[FileDescriptorProto]:
    limits.check(shown, len(data), limits.INPUT_BYTES, "bytes")
    if not data:
        raise ProtostyleError(f"{shown}: it is empty. {_HOW_TO_MAKE_A_SET}")
    try:
        files: Sequence[FileDescriptorProto] = FileDescriptorSet.FromString(data).file
    except DecodeError:
        files = []
    if not files or not all(protoc.is_file_name(file.name) for file in files):
        raise ProtostyleError(
            f"{shown}: not a FileDescriptorSet, or one cut short. {_HOW_TO_MAKE_A_SET}"
        )
    return files
