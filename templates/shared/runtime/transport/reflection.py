"""Server reflection, from the bytes of a request to those of its response.

A style serves `METHOD` of `V1` or `V1ALPHA`, which are the same on the wire. Both the
requests and the responses are streams, and each request gets one response:

    reflection = Reflection()  # ImportError without grpcio-reflection
    response = reflection.answer(request, names_of_the_services)

`answer` raises for no request, however bad. Any thread may call it.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.protobuf.message import DecodeError

from .served_schema import ServedSchema

V1 = "grpc.reflection.v1.ServerReflection"
V1ALPHA = "grpc.reflection.v1alpha.ServerReflection"
METHOD = "ServerReflectionInfo"

_INVALID_ARGUMENT, _NOT_FOUND, _UNIMPLEMENTED = 3, 5, 12


class Reflection:
    """Answers reflection's requests about the schema of this folder."""

    def __init__(self) -> None:
        self._messages = _import_messages()
        published = self._messages.DESCRIPTOR.serialized_pb
        self._own_files = [_own_file(published, each) for each in ("v1", "v1alpha")]

    def answer(self, request: bytes, services: Iterable[str]) -> bytes:
        """The response of a server that has the services of these full names."""
        response = self._messages.ServerReflectionResponse()
        try:
            asked = self._messages.ServerReflectionRequest.FromString(request)
        except DecodeError:
            _refuse(response, _INVALID_ARGUMENT, "Invalid protobuf byte sequence")
        else:
            response.valid_host = asked.host
            response.original_request.CopyFrom(asked)
            self._fill(response, asked, sorted(set(services)))
        return bytes(response.SerializeToString())

    def _fill(self, response: Any, asked: Any, services: list[str]) -> None:
        schema = ServedSchema(services, self._own_files)

        def send(file: str | None, missing: str) -> None:
            if files := schema.with_imports(file) if file else []:
                response.file_descriptor_response.file_descriptor_proto.extend(files)
            else:
                _refuse(response, _NOT_FOUND, f"{missing} not found.")

        match asked.WhichOneof("message_request"):
            case "list_services":
                response.list_services_response.SetInParent()
                for name in services:
                    response.list_services_response.service.add(name=name)
            case "file_by_filename":
                send(asked.file_by_filename, "File")
            case "file_containing_symbol":
                send(schema.file_of(asked.file_containing_symbol), "Symbol")
            case "file_containing_extension":
                wanted = asked.file_containing_extension
                extensions = schema.extensions_of(wanted.containing_type)
                send(extensions.get(wanted.extension_number), "Extension")
            case "all_extension_numbers_of_type":
                name = asked.all_extension_numbers_of_type
                if schema.file_of(name):
                    numbers = response.all_extension_numbers_response
                    numbers.base_type_name = name
                    numbers.extension_number.extend(sorted(schema.extensions_of(name)))
                else:
                    _refuse(response, _NOT_FOUND, "Type not found.")
            case _:
                _refuse(response, _UNIMPLEMENTED, "The request is of no known kind.")


def _refuse(response: Any, code: int, text: str) -> None:
    response.error_response.error_code = code
    response.error_response.error_message = text


def _import_messages() -> Any:
    try:
        import grpc_reflection.v1alpha.reflection_pb2 as messages  # type: ignore[import-not-found, import-untyped, unused-ignore]
    except ImportError as error:
        raise ImportError(
            "Reflection needs the package grpcio-reflection: "
            "run `pip install grpcio-reflection`"
        ) from error
    return messages


def _own_file(v1alpha: bytes, version: str) -> FileDescriptorProto:
    """Reflection's own schema. grpcio has only v1alpha, and at a path of its own."""
    file = FileDescriptorProto.FromString(v1alpha)
    file.name = f"grpc/reflection/{version}/reflection.proto"
    texts: list[tuple[Any, str]] = [
        (file, "package"),
        (file.options, "java_package"),
        (file.options, "go_package"),
    ]
    for message in file.message_type:
        texts += ((field, "type_name") for field in message.field if field.type_name)
    for method in file.service[0].method:
        texts += (method, "input_type"), (method, "output_type")
    for owner, name in texts:
        setattr(owner, name, getattr(owner, name).replace("v1alpha", version))
    if version != "v1alpha":
        file.options.ClearField("deprecated")
    return file
