"""The reflection service, which shows only the files that were registered."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from google.protobuf.descriptor_pb2 import FileDescriptorProto

from ..._shared.transport.reflection import METHOD, V1, V1ALPHA, Reflection
from ..._shared.transport.served_schema import ServedSchema
from ..tonic import BoxStream, Method, Request, Response, Service, Streaming
from ..tonic.status import Code


class Registered(Reflection):
    """Lists some services, and shows only their files, `files` and the imports."""

    def __init__(
        self,
        files: Sequence[FileDescriptorProto],
        listed: Sequence[str],
        unlisted: Sequence[str],
    ) -> None:
        super().__init__()
        self._own_files = [*self._own_files, *files]
        self._listed = list(listed)
        schema = ServedSchema(listed, self._own_files)
        roots = [
            *(file.name for file in files),
            *map(schema.file_of, [*listed, *unlisted]),
        ]
        shown = {data for name in roots if name for data in schema.with_imports(name)}
        parsed = [*files, *map(FileDescriptorProto.FromString, shown)]
        self._paths = {file.name for file in parsed}
        self._top_names = {name for file in parsed for name in _top_names(file)}

    async def server_reflection_info(
        self, request: Request[Streaming[bytes]]
    ) -> Response[BoxStream[bytes]]:
        """One response to each request."""
        return Response.new(
            self.answer(each, self._listed) async for each in request.into_inner()
        )

    def _fill(self, response: Any, asked: Any, services: list[str]) -> None:
        match kind := asked.WhichOneof("message_request"):
            case "file_by_filename":
                is_shown = asked.file_by_filename in self._paths
            case "file_containing_symbol" | "all_extension_numbers_of_type":
                is_shown = self._is_shown(getattr(asked, kind))
            case "file_containing_extension":
                is_shown = self._is_shown(
                    asked.file_containing_extension.containing_type
                )
            case _:
                is_shown = True
        if is_shown:
            super()._fill(response, asked, services)
        else:
            response.error_response.error_code = Code.NotFound
            response.error_response.error_message = "Not found."

    def _is_shown(self, symbol: str) -> bool:
        return any(f"{symbol}.".startswith(f"{name}.") for name in self._top_names)


def _top_names(file: FileDescriptorProto) -> Iterable[str]:
    for kind in (file.message_type, file.enum_type, file.extension, file.service):
        yield from (f"{file.package}.{each.name}".lstrip(".") for each in kind)


class _Server(Service[Registered]):
    def _add_routes(self, inner: Registered) -> None:
        method = Method(f"/{self.NAME}/{METHOD}", None, None)
        self._streaming(method, inner.server_reflection_info)


class V1Server(_Server):
    """For `Server.add_service`."""

    NAME = V1


class V1AlphaServer(_Server):
    """For `Server.add_service`."""

    NAME = V1ALPHA
