"""grpcio's compressions, by their names in Java."""

from typing import Any

from ...lang.exceptions import IllegalArgumentException
from .grpcio import grpc

COMPRESSIONS = {
    None: None,
    "gzip": grpc.Compression.Gzip,
    "identity": grpc.Compression.NoCompression,
}


def compression(name: str) -> Any:
    if name is None or name not in COMPRESSIONS:
        raise IllegalArgumentException(f"Unable to find compressor by name {name}")
    return COMPRESSIONS[name]
