"""What a run takes from its bases, and whether it fits them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorProto

from protostyle.errors import ProtostyleError, UsageError
from protostyle.extern.reading import Base
from protostyle.inputs.protoc import bundled_files
from protostyle.output.index import SERVICE_LIBRARY_SOURCE, Index
from protostyle.schema.model import File
from protostyle.styles.base import service_module


class Bases:
    """The earlier outputs that one style of a run builds on. There may be none."""

    def __init__(self, bases: Sequence[Base] = ()) -> None:
        """The first has the runtime."""
        self._bases = bases
        self.packages = [base.package for base in bases]
        self.indexes = [index for base in bases for index in base.indexes]
        self._holders: dict[str, Base] = {}
        self._definers: dict[str, tuple[Base, Index]] = {}
        self._homes: dict[str, str] = {}
        for base in bases:
            for index in base.files.values():
                self._add(base, index)
        with_grpc = (b for b in bases if any(map(_is_for_services, b.indexes)))
        self.grpc_package = next((base.package for base in with_grpc), "")
        """The base that has the gRPC runtime, if any does."""

    def __bool__(self) -> bool:
        return bool(self._bases)

    def holder(self, file_name: str) -> str:
        """The base that has a .proto file, or ""."""
        base = self._holders.get(file_name)
        return base.package if base else ""

    def file(self, name: str) -> FileDescriptorProto | None:
        """A .proto file as its base has it, for an import that is not on disk."""
        if base := self._holders.get(name):
            return FileDescriptorProto.FromString(base.descriptor(name))
        return None

    def home(self, module: str, service_packages: Iterable[str]) -> str:
        """The base to import a private module from, or "" if it is this run's own."""
        if not self._bases or module.startswith("_protos."):
            return self._homes.get(".".join(module.split(".")[:2]), "")
        if any(f"{module}.".startswith(f"{each}.") for each in service_packages):
            return self.grpc_package
        return self.packages[0]

    def exporter(self, package: str, name: str) -> str:
        """The base that has a public name, or ""."""
        for base in self._bases:
            if any(name in each.exports.get(package, ()) for each in base.indexes):
                return base.package
        return ""

    def taken_over(self, indexes: Iterable[Index]) -> list[tuple[str, str]]:
        """The sources of an output that a base has too, each with it; gRPC first."""
        moved = [
            (
                i.source,
                self.grpc_package if _is_for_services(i) else self.holder(i.source),
            )
            for i in sorted(indexes, key=lambda i: (not i.is_library, i.source))
        ]
        return [(source, base) for source, base in moved if base]

    def refuse_cycle(self, folder: Path) -> None:
        """Raise if the folder to write is that of a base."""
        for base in self._bases:
            if os.path.realpath(base.folder) == os.path.realpath(folder):
                users = (b for b in self._bases if base.package in b.builds_on)
                raise UsageError(
                    f"{next(users, 'this run')} builds on {base}, which is in --out; "
                    "drop this --extern, or move what both need into the base"
                )

    def check_runtime(self, stamp: str, build: str) -> None:
        """Raise unless code for the runtime `stamp` works on these bases.

        `build` is given by a run that writes a part of the runtime itself.
        """
        for base in self._bases:
            if stamp not in (stamps := base.stamps()):
                other = ", ".join(sorted(s for s in stamps if s.startswith("RUNTIME")))
                raise ProtostyleError(
                    f"{base} was generated for the runtime {other or 'of version 0.1'}"
                    f", and this run is for {stamp}; generate both with one version of "
                    "protostyle and of the style"
                )
        if build and build not in self._bases[0].stamps():
            raise ProtostyleError(
                f"this run's services need gRPC, which {self._bases[0]} lacks and this "
                "version of protostyle cannot add to it; generate both with one version"
            )

    def check_file(self, file: File) -> None:
        """Raise if a file that a base holds is not the base's."""
        base = self._holders[file.name]
        # The well-known types only grow, and the base's are used.
        if file.name in bundled_files():
            return
        if (theirs := base.descriptor(file.name)) == file.descriptor:
            return
        fix = "generate the base again with this version of it among the inputs"
        if _without_options(theirs) == _without_options(file.descriptor):
            fix = "give both the same file options, which buf's managed mode changes"
        raise ProtostyleError(
            f"{file.name} differs from the one that {base} was generated from; {fix}, "
            "or use the base's version"
        )

    def check_names(self, index: Index) -> None:
        """Raise if a file of this run defines what a base does."""
        for symbol in index.symbols:
            if symbol in self._definers:
                base, rival = self._definers[symbol]
                raise ProtostyleError(
                    f"{index.source} defines {symbol}, as does {rival.source} of {base}"
                    "; if they are one file, choose the include root that gives it "
                    "the base's path; else rename one"
                )

    def _add(self, base: Base, index: Index) -> None:
        holder = self._holders.setdefault(index.source, base)
        rivals = [] if holder is base else [(index.source, holder)]
        for symbol in index.symbols:
            definer, _ = self._definers.setdefault(symbol, (base, index))
            rivals += [] if definer is base else [(symbol, definer)]
        if rivals and not index.supplied:
            raise ProtostyleError(
                f"{rivals[0][0]} is in both {rivals[0][1]} and {base}; generate it "
                "into an output that both build on, or rename one"
            )
        for module in (index.module, service_module(index.source)):
            self._homes.setdefault(module, base.package)


def _without_options(descriptor: bytes) -> FileDescriptorProto:
    file = FileDescriptorProto.FromString(descriptor)
    file.ClearField("options")
    return file


def _is_for_services(index: Index) -> bool:
    return index.source == SERVICE_LIBRARY_SOURCE
