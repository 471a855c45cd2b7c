"""Reads the inputs of the command line: .proto files, folders and descriptor sets."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet
from google.protobuf.message import DecodeError

from protostyle import limits, paths
from protostyle.errors import Note, ProtostyleError
from protostyle.inputs import proto_text, protoc
from protostyle.inputs.folders import is_proto_name, protos_under

STANDARD_INPUT = "-"
_HOW_TO_MAKE_A_SET = (
    "Give a .proto file, a folder of them, or the output of "
    "`protoc --include_imports --include_source_info -o FILE`."
)


def load(
    inputs: Sequence[str],
    includes: Sequence[str],
    project_inputs: Sequence[str] = (),
    project_folder: Path = Path(),
    note: Note = lambda _: None,
) -> list[FileDescriptorProto]:
    """The descriptors of `inputs` and of all that they import.

    A part of `project_inputs` gets the include roots that the whole would, so that a
    file has one name however it is asked for.
    """
    for include in includes:
        if not paths.is_folder(include):
            raise ProtostyleError(f"{include}: no such folder to include")
    roots = [paths.absolute(include) for include in includes]
    folders = [paths.absolute(each) for each in inputs if paths.is_folder(each)]
    home = Path.cwd()
    if any(
        paths.absolute(i).is_relative_to(paths.absolute(p))
        for i in inputs
        for p in project_inputs
    ):
        folders += (
            paths.absolute(each) for each in project_inputs if paths.is_folder(each)
        )
        home = paths.absolute(project_folder)
    for folder in sorted(folders):
        if not any(folder.is_relative_to(root) for root in roots):
            roots.append(folder)

    files: list[Path] = []
    compiled: dict[str, FileDescriptorProto] = {}
    for each in inputs:
        if paths.is_folder(each):
            files += protos_under(each, note)
        elif is_proto_name(each):
            files.append(_find_file(each, roots, None if includes else home))
        else:
            _add_descriptor_set(each, compiled)

    names = sorted({name for file in files for name in _as_argument(file, roots)})
    if not names and not compiled:
        return []
    shown_roots = [_shown(root) for root in roots]
    _check_files([n for _, n in names], compiled, list(map(Path, shown_roots)), note)
    return protoc.compile_files(names, shown_roots, list(compiled.values()))


def without_comments(descriptors: Sequence[FileDescriptorProto]) -> list[str]:
    """The user's files that came without source information."""
    bare = (f.name for f in descriptors if not f.HasField("source_code_info"))
    return [name for name in bare if name not in protoc.bundled_names()]


def _shown(root: Path) -> str:
    """The short spelling, which protoc repeats in its errors."""
    here = Path.cwd()
    return str(root.relative_to(here) if root.is_relative_to(here) else root)


def _find_file(name: str, roots: list[Path], default_root: Path | None) -> Path:
    """As in protoc, `name` may also be relative to an include root."""
    candidates = [
        paths.absolute(name),
        *(paths.absolute(root / name) for root in roots),
    ]
    file = next((each for each in candidates if paths.is_file(each)), None)
    if file is None:
        raise ProtostyleError(f"{name}: no such file")
    if not any(file.is_relative_to(root) for root in roots):
        if default_root is None:
            raise ProtostyleError(
                f"{name}: this file is under no include root; add its root with -I"
            )
        roots.append(default_root if file.is_relative_to(default_root) else file.parent)
    return file


def _as_argument(file: Path, roots: Sequence[Path]) -> Iterator[tuple[str, str]]:
    root = next(root for root in roots if file.is_relative_to(root))
    name = file.relative_to(root).as_posix()
    if name not in protoc.bundled_names():
        if not name.isprintable():
            raise ProtostyleError(f"{name!r}: rename this file in printable UTF-8")
        yield _shown(root), name


def _check_files(
    names: Sequence[str],
    compiled: Mapping[str, FileDescriptorProto],
    roots: Sequence[Path],
    note: Note,
) -> None:
    """Look at each file that protoc will read; it prefers a root's to a set's."""
    imports = [
        name
        for file in compiled.values()
        for name in (*file.dependency, *file.option_dependency)
        if protoc.is_file_name(name)
    ]
    proto_text.check_with_imports([*names, *compiled, *imports], roots)
    for name in compiled:
        if file := proto_text.find(name, roots):
            note(f"{file} is used in place of the descriptor set's {name}")


def _add_descriptor_set(name: str, compiled: dict[str, FileDescriptorProto]) -> None:
    shown = "standard input" if name == STANDARD_INPUT else name
    if name == STANDARD_INPUT:
        data = sys.stdin.buffer.read(limits.INPUT_BYTES + 1)
    elif paths.exists(name):
        with open(name, "rb") as stream:
            data = stream.read(limits.INPUT_BYTES + 1)
    else:
        raise ProtostyleError(f"{name}: no such file or folder")
    for file in _parse_descriptor_set(data, shown):
        if file.name in protoc.bundled_names():
            continue
        if compiled.setdefault(file.name, file) != file:
            raise ProtostyleError(
                f"{shown}: its {file.name} differs from one given earlier; "
                "build the descriptor sets from the same sources"
            )


def _parse_descriptor_set(data: bytes, shown: str) -> Sequence[FileDescriptorProto]:
    limits.check(shown, len(data), limits.INPUT_BYTES, "bytes")
    if not data:
        raise ProtostyleError(f"{shown}: it is empty. {_HOW_TO_MAKE_A_SET}")
    try:
        files: Sequence[FileDescriptorProto] = FileDescriptorSet.FromString(data).file
    except DecodeError:
        files = []
    if not files or not all(protoc.is_file_name(file.name) for file in files):
        raise ProtostyleError(
            f"{shown}: not a FileDescriptorSet, or one cut short. {_HOW_TO_MAKE_A_SET}"
        )
    return files
