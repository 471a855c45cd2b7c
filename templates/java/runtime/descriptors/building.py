"""Makes a `FileDescriptor` at run time, outside the folder's own pool."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from google.protobuf import descriptor_pb2 as protos
from google.protobuf.message import DecodeError

from ..._shared.schema import storable
from . import linking
from .built_pools import BuiltPool
from .validation import DescriptorValidationException

if TYPE_CHECKING:
    from .file import FileDescriptor

_END_OF_NUMBERS = 2**29


def build_file(
    cls: type[FileDescriptor],
    data: bytes,
    dependencies: Sequence[FileDescriptor],
    allow_unknown: bool,
) -> FileDescriptor:
    """The file that the bytes of a `FileDescriptorProto` declare."""
    declared, linked = protos.FileDescriptorProto(), protos.FileDescriptorProto()
    try:
        declared.ParseFromString(data)
    except DecodeError as error:
        raise DescriptorValidationException("", declared, str(error)) from None
    linked.CopyFrom(declared)
    _check_public_imports(declared, dependencies, allow_unknown)
    placeholders: list[FileDescriptor] = []

    def make_up(full_name: str) -> Any:
        placeholders.append(_placeholder(cls, full_name))
        return placeholders[-1]._proto.message_type[0]

    visible = (each._proto for each in _visible(dependencies))
    linking.link(linked, visible, make_up if allow_unknown else None)
    stored, imports = storable_form(linked), [*dependencies, *placeholders]
    pool = BuiltPool(imports)
    upb = pool.add(stored, imports)
    file = cls(upb, declared)
    file._pool, file._storable, file._imports = pool, stored, imports
    pool.hold(file, upb)
    return file


def storable_form(linked: Any) -> Any:
    """A copy that upb takes, once it is given the names of its imports."""
    proto = protos.FileDescriptorProto()
    proto.CopyFrom(linked)
    for kind in ("", "public_", "weak_", "option_"):
        proto.ClearField(f"{kind}dependency")  # type: ignore[arg-type]
    proto.ClearField("source_code_info")
    if proto.syntax not in ("proto3", "editions"):
        proto.ClearField("syntax")
    try:
        proto.name = proto.name or "unnamed"
        storable.adapt(proto)
    except (ValueError, TypeError) as error:
        raise DescriptorValidationException(linked.name, linked, str(error)) from None
    return proto


def _check_public_imports(
    proto: Any, dependencies: Sequence[FileDescriptor], allow_unknown: bool
) -> None:
    given = {each.getName() for each in dependencies}
    for index in proto.public_dependency:
        if not 0 <= index < len(proto.dependency):
            cause = "Invalid public dependency index."
        elif proto.dependency[index] not in given and not allow_unknown:
            cause = f"Invalid public dependency: {proto.dependency[index]}"
        else:
            continue
        raise DescriptorValidationException(proto.name, proto, cause)


def _visible(dependencies: Iterable[FileDescriptor]) -> list[FileDescriptor]:
    files = list(dependencies)
    for file in files:
        files += [each for each in file.getPublicDependencies() if each not in files]
    return files


def _placeholder(cls: type[FileDescriptor], full_name: str) -> FileDescriptor:
    """A file with one message, which has no fields and takes any extension."""
    package, _, name = full_name.rpartition(".")
    proto = protos.FileDescriptorProto(name=f"{full_name}.placeholder.proto")
    proto.package = package
    proto.message_type.add(name=name).extension_range.add(start=1, end=_END_OF_NUMBERS)
    file = build_file(cls, proto.SerializeToString(), (), allow_unknown=False)
    file._is_placeholder = True
    return file
