"""Schemas that come from their makers' Python packages, which the generator needs.

Each is read from the text of its `_pb2` module. Importing that would fill protobuf's
default pool, where the program that calls the generator may have its own copy. Like
`google/protobuf/*`, they come without comments.
"""

import ast
import functools
from importlib import metadata
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorProto

from protostyle.errors import ProtostyleError

_HEALTH = "grpc/health/v1/health.proto"
_GOOGLE = "googleapis-common-protos"
_OPERATIONS = "google/longrunning/operations.proto"

SERVICE_FILES = (
    "google/rpc/code.proto",
    "google/rpc/error_details.proto",
    "google/rpc/status.proto",
    _HEALTH,
)
"""What the gRPC libraries build on. None imports another."""


def is_published(name: str) -> bool:
    """Whether `published_file` has it."""
    if name in (*SERVICE_FILES, _OPERATIONS):
        return True
    # That folder's other modules only gather names, and have no schema.
    is_googles = name.startswith("google/") and "/longrunning/" not in name
    return is_googles and name.endswith(".proto") and _place_of(name)[1] in _modules()


def names() -> list[str]:
    """All that `published_file` has."""
    schemas = (each.removesuffix("_pb2.py") + ".proto" for each in _modules())
    return sorted({*SERVICE_FILES, _OPERATIONS, *filter(is_published, schemas)})


@functools.cache
def published_file(name: str) -> FileDescriptorProto:
    """The file that its makers publish under this name."""
    package, module = _place_of(name)
    try:
        source = Path(str(metadata.distribution(package).locate_file(module)))
        file = FileDescriptorProto.FromString(_descriptor_in(source.read_bytes()))
    except (metadata.PackageNotFoundError, OSError, ValueError):
        raise _damaged(name, package) from None
    # Python's packages give some files another name than all other languages do.
    file.name = name
    return file


def _place_of(name: str) -> tuple[str, str]:
    """The package that has a file, and the path of the module in it."""
    if name == _HEALTH:
        return "grpcio-health-checking", "grpc_health/v1/health_pb2.py"
    suffix = "_proto_pb2.py" if name == _OPERATIONS else "_pb2.py"
    return _GOOGLE, name.removesuffix(".proto") + suffix


@functools.cache
def _modules() -> frozenset[str]:
    """By the package's own list, since other packages share its folders."""
    try:
        return frozenset(each.as_posix() for each in metadata.files(_GOOGLE) or ())
    except metadata.PackageNotFoundError:
        raise _damaged("google/api/*", _GOOGLE) from None


def _damaged(name: str, package: str) -> ProtostyleError:
    return ProtostyleError(
        f"{name} comes from the package {package}, which is missing or damaged; "
        f"run `pip install --force-reinstall {package}`"
    )


def _descriptor_in(module: bytes) -> bytes:
    for statement in ast.parse(module).body:
        match statement:
            case ast.Assign(
                value=ast.Call(
                    ast.Attribute(attr="AddSerializedFile"), [ast.Constant(bytes(data))]
                )
            ):
                return data
    raise ValueError("the module has no descriptor")
