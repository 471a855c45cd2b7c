"""The files that reflection shows, as they were declared."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from google.protobuf import descriptor_pool
from google.protobuf.descriptor_pb2 import FileDescriptorProto

from ..loading import index, pool


class ServedSchema:
    """This folder's files, and after them those of the server's other services."""

    def __init__(
        self, services: Sequence[str], others: Iterable[FileDescriptorProto]
    ) -> None:
        self._others = {file.name: file for file in others}
        foreign = [name for name in services if self.file_of(name) is None]
        self._others = {file.name: file for file in _pb2_files(foreign)} | self._others

    def with_imports(self, name: str) -> list[bytes]:
        """A file and then all that it imports, or nothing if there is no such file."""
        names, files = [name], []
        for each in names:
            if data := self._file(each):
                files.append(data)
                imports = FileDescriptorProto.FromString(data).dependency
                names += (other for other in imports if other not in names)
        return files

    def file_of(self, symbol: str) -> str | None:
        """The file that declares a type, a service, or a member of one."""
        name = index.file_of(symbol)
        if name and symbol in _symbols_in_folder(name):
            return name
        others = self._others.items()
        return next((n for n, file in others if symbol in dict(_declared(file))), None)

    def extensions_of(self, message: str) -> dict[int, str]:
        """The file of each extension of a message, by its number."""
        in_others = {
            element.number: name
            for name, file in self._others.items()
            for _, element in _declared(file)
            if getattr(element, "extendee", "") == f".{message}"
        }
        return in_others | index.extension_files(message)

    def _file(self, name: str) -> bytes | None:
        if index.import_file(name):
            return pool.declared_bytes(name)
        return self._others[name].SerializeToString() if name in self._others else None


def _pb2_files(services: Iterable[str]) -> Iterator[FileDescriptorProto]:
    """The files behind grpcio's own servicers, and no more of the default pool."""
    default_pool: Any = descriptor_pool.Default()  # type: ignore[no-untyped-call, unused-ignore]
    files: list[Any] = []
    for name in services:
        with contextlib.suppress(KeyError):
            files.append(default_pool.FindServiceByName(name).file)
    for file in files:
        files += (each for each in file.dependencies if each not in files)
        yield FileDescriptorProto.FromString(file.serialized_pb)


@functools.cache
def _symbols_in_folder(name: str) -> frozenset[str]:
    index.import_file(name)
    file = FileDescriptorProto.FromString(pool.declared_bytes(name))
    return frozenset(symbol for symbol, _ in _declared(file))


def _declared(file: FileDescriptorProto) -> Iterator[tuple[str, Any]]:
    """Each element of a file, with its full name."""
    scopes: list[tuple[str, Any]] = [(file.package, file)]
    for scope, parent in scopes:
        for kind in _KINDS_OF_ELEMENT:
            for element in getattr(parent, kind, ()):
                scopes.append((f"{scope}.{element.name}".lstrip("."), element))
                yield scopes[-1]


_KINDS_OF_ELEMENT = (
    *("message_type", "nested_type", "field", "oneof_decl", "extension"),
    *("enum_type", "service", "method"),
)
