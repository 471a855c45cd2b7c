"""Builds the service that describes a server's schema to clients such as grpcurl."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from google.protobuf import descriptor_pb2, message

from ..tonic.tls import checked_type
from .service import Registered, V1AlphaServer, V1Server

if TYPE_CHECKING:
    from ...google.protobuf import FileDescriptorSet


class Error(ValueError):
    """A descriptor set is not valid."""


class Builder:
    """Each setter changes the builder, and returns it."""

    def __init__(self) -> None:
        self._sets: list[bytes] = []
        self._service_names: list[str] = []
        self._includes_itself = True

    @classmethod
    def configure(cls) -> Builder:
        """A builder that knows no schema but reflection's own."""
        return cls()

    def register_encoded_file_descriptor_set(
        self, encoded_file_descriptor_set: bytes
    ) -> Builder:
        """Show these files, from protoc or `tonic.include_file_descriptor_set`."""
        try:
            self._sets.append(bytes(memoryview(encoded_file_descriptor_set)))
        except TypeError:
            given: object = encoded_file_descriptor_set
            kind = given if isinstance(given, type) else type(given)
            raise TypeError(
                f"expected bytes, got {kind.__name__}: pass what "
                "tonic.include_file_descriptor_set(GreeterServer) returns, or give a "
                "FileDescriptorSet to register_file_descriptor_set"
            ) from None
        return self

    def register_file_descriptor_set(
        self, file_descriptor_set: FileDescriptorSet
    ) -> Builder:
        """Show these files."""
        from ...google.protobuf import FileDescriptorSet

        data = checked_type(file_descriptor_set, FileDescriptorSet).encode_to_vec()
        return self.register_encoded_file_descriptor_set(data)

    def include_reflection_service(self, include: bool) -> Builder:
        """Whether to show reflection itself. By default it is shown."""
        self._includes_itself = bool(include)
        return self

    def with_service_name(self, name: str) -> Builder:
        """List this service, and none that is not named in this way.

        Its files are shown too, if they were generated here or loaded as `_pb2`.
        """
        self._service_names.append(checked_type(name, str))
        return self

    def build_v1(self) -> V1Server:
        """The service `grpc.reflection.v1.ServerReflection`; raises `Error`."""
        return V1Server.new(self._registered(V1Server.NAME))

    def build_v1alpha(self) -> V1AlphaServer:
        """The same as `v1alpha`, the only one that grpcio's client knows."""
        return V1AlphaServer.new(self._registered(V1AlphaServer.NAME))

    def _registered(self, own_name: str) -> Registered:
        files = _distinct_files(self._sets)
        own = [own_name] if self._includes_itself else []
        declared = (
            f"{file.package}.{service.name}".lstrip(".")
            for file in files
            for service in file.service
        )
        listed = self._service_names or [*declared, *own]
        return Registered(files, listed, own)


def _distinct_files(sets: Iterable[bytes]) -> list[descriptor_pb2.FileDescriptorProto]:
    """Of two with one name, the first."""
    files: dict[str, descriptor_pb2.FileDescriptorProto] = {}
    for data in sets:
        try:
            in_set = descriptor_pb2.FileDescriptorSet.FromString(data).file
        except message.DecodeError as error:
            raise Error("error decoding FileDescriptorSet from buffer") from error
        for file in in_set:
            if not file.name:
                raise Error("invalid FileDescriptorSet - missing name")
            files.setdefault(file.name, file)
    return list(files.values())
