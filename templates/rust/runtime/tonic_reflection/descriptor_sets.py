"""The descriptors of this folder's schema, which in Rust a build script writes."""

from __future__ import annotations

from typing import Any

from google.protobuf.descriptor_pb2 import FileDescriptorProto

from ..._shared.loading import index, pool
from ..._shared.upb.wire import encode_delimited_field
from ..tonic import Service

_FILE_FIELD = 1


def include_file_descriptor_set(*sources: type[Service[Any]] | str) -> bytes:
    """The encoded `FileDescriptorSet` of some files and all that they import.

    Each is given as a class such as `GreeterServer`, as the full name of a type or a
    service, or by the name that an `import` of the .proto file would use.
    """
    files: dict[str, bytes] = {}
    for each in sources:
        _add_after_its_imports(_file_of(each), files)
    return b"".join(encode_delimited_field(_FILE_FIELD, f) for f in files.values())


def _file_of(source: type[Service[Any]] | str) -> str:
    if isinstance(source, type) and issubclass(source, Service):
        source = source.NAME
    if not isinstance(source, str):
        raise TypeError(f"expected a name or a class such as GreeterServer: {source!r}")
    for name in (source, index.file_of(source)):
        if name and index.import_file(name):
            return name
    raise ValueError(
        f"{source!r} is no file, type or service that was generated here; "
        "name a file as an import would, from its include root"
    )


def _add_after_its_imports(name: str, files: dict[str, bytes]) -> None:
    if name not in files and index.import_file(name):
        data = pool.declared_bytes(name)
        for each in FileDescriptorProto.FromString(data).dependency:
            _add_after_its_imports(each, files)
        files[name] = data
