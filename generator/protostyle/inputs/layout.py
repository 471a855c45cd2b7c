"""Gives each input its name and finds all that it imports, under a choice of roots."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from google.protobuf.descriptor_pb2 import FileDescriptorProto

from protostyle.errors import ProtostyleError
from protostyle.inputs import buf, protoc, published
from protostyle.inputs.proto_text import ProtoText
from protostyle.inputs.roots import Root, is_import_name

Fallback: TypeAlias = Callable[[str], FileDescriptorProto | None]


@dataclass(frozen=True)
class Inputs:
    """What a run is given, whatever its -I flags. Paths are absolute."""

    files: Sequence[Path]
    named: Sequence[Path]
    """The files and folders as the user gave them."""
    names: Sequence[str]
    """The inputs that are not on disk."""
    compiled: Mapping[str, FileDescriptorProto]
    workspaces: Sequence[buf.Workspace]
    folders: Sequence[Path]
    """Those that are roots unless another root holds them."""
    home: Path
    """The root of the files in it that have no other."""
    fallback: Fallback
    read: Callable[[Path], ProtoText] = field(
        default_factory=lambda: functools.cache(ProtoText)
    )

    def roots_after(self, includes: Sequence[Root]) -> list[Root]:
        """These roots, then those that the inputs bring."""
        roots = [*includes, *(m for each in self.workspaces for m in each.modules)]
        for folder in sorted(self.folders):
            if not any(root.holds(folder) for root in roots):
                roots.append(Root(folder))
        return roots

    def supplied(self, name: str) -> FileDescriptorProto | None:
        """The file for a name that is under no root."""
        file = self.fallback(name)
        if file is None and published.is_published(name):
            return published.published_file(name)
        return file


class Layout:
    """The files of a run by name, and what is wrong with them."""

    def __init__(self, inputs: Inputs, includes: Sequence[Root]) -> None:
        self.inputs = inputs
        self.includes = list(includes)
        """With the roots that had to be added for `rootless`."""
        self.roots = inputs.roots_after(includes)
        self.sources: dict[str, Path] = {}
        self.supplied: dict[str, FileDescriptorProto] = {}
        self.root_by_name: dict[str, Root] = {}
        self.importers: dict[str, list[str]] = {}
        self.missing: list[str] = []
        self.rootless: list[Path] = []
        self.hidden: dict[Path, str] = {}
        """The inputs whose name is that of another file, under an earlier root."""
        names = {file: self._name(file) for file in inputs.files}
        names = {f: n for f, n in names.items() if not self._is_well_known(f, n)}
        self.names = names
        """Of the input files, but for copies of protoc's own."""
        self._follow([*sorted(names.values()), *inputs.compiled, *inputs.names])
        for file, name in names.items():
            if inputs.read(file).text != self.text(name).text:
                self.hidden[file] = name
        self.doubled = list(self._doubled())
        """Pairs of names for one file."""
        self.passed_over = dict(self._passed_over())
        """The user's copies of supplied files, which no root gives the right name."""

    def text(self, name: str) -> ProtoText:
        return self.inputs.read(self.sources[name])

    def fault_count(self) -> int:
        """Without `rootless`, which `includes` has put right."""
        return sum(
            map(len, (self.missing, self.hidden, self.doubled, self.passed_over))
        )

    def _name(self, file: Path) -> str:
        root = next((root for root in self.roots if root.holds(file)), None)
        if root is None:
            home = self.inputs.home
            root = Root(home if file.is_relative_to(home) else file.parent)
            self.roots.append(root)
            if self.includes:
                self.includes.append(root)
                self.rootless.append(file)
        name = root.name_of(file)
        if not is_import_name(name):
            raise ProtostyleError(
                f"{name!r}: rename this file in printable UTF-8, with no backslash"
            )
        return name

    def _is_well_known(self, file: Path, name: str) -> bool:
        """Whether it is a copy of one of protoc's own files, wherever it lies."""
        usual = "google/protobuf/" + file.as_posix().rpartition("/google/protobuf/")[2]
        if name in protoc.bundled_names() or usual not in protoc.bundled_names():
            return name in protoc.bundled_names()
        return self.inputs.read(file).package == protoc.bundled_files()[usual].package

    def _follow(self, names: Sequence[str]) -> None:
        seen = set(protoc.bundled_names())
        needed = set(names)
        absent = []
        waiting = list(reversed(names))
        while waiting:
            if (name := waiting.pop()) in seen:
                continue
            seen.add(name)
            if (imports := self._load(name)) is None:
                absent.append(name)
                continue
            for each, is_needed in imports.items():
                if isinstance(each, str) and is_import_name(each):
                    self.importers.setdefault(each, []).append(name)
                    needed.update([each] * is_needed)
                    waiting.append(each)
        self.missing = sorted(needed.intersection(absent))

    def _load(self, name: str) -> Mapping[str, bool] | None:
        """Its imports, if it is found. As in protoc, a root's file beats a set's."""
        for root in self.roots if is_import_name(name) else ():
            if path := root.find(name):
                self.sources[name], self.root_by_name[name] = path, root
                return self.text(name).imports
        file = self.inputs.compiled.get(name)
        if file is None:
            if (file := self.inputs.supplied(name)) is None:
                return None
            self.supplied[name] = file
        optional = dict.fromkeys(file.option_dependency, False)
        return optional | dict.fromkeys(file.dependency, True)

    def _doubled(self) -> Iterator[tuple[str, str]]:
        first: dict[object, str] = {}
        # The imported name comes first, as it is the one to keep.
        for name in sorted(self.sources, key=lambda n: (n not in self.importers, n)):
            other = first.setdefault(self.text(name).identity, name)
            if other != name and self.text(name).definitions:
                yield other, name

    def _passed_over(self) -> Iterator[tuple[str, Path]]:
        for name, file in self.supplied.items():
            for own, path in self.sources.items():
                is_alike = path.as_posix().endswith(f"/{name}")
                if is_alike and self.text(own).package == file.package:
                    yield name, path
