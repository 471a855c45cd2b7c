"""The one import of grpcio, which a type checker may fail to find without harm."""

import grpc  # type: ignore[import-not-found, import-untyped, unused-ignore]

__all__ = ["grpc"]
