"""Reads the inputs of the command line: .proto files, folders and descriptor sets."""

import codecs
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet
from google.protobuf.message import DecodeError

from protostyle import limits
from protostyle.errors import ProtostyleError
from protostyle.inputs import protoc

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
) -> list[FileDescriptorProto]:
    """The descriptors of `inputs` and of all that they import.

    A part of `project_inputs` gets the include roots that the whole would, so that a
    file has one name however it is asked for.
    """
    for include in includes:
        if not os.path.isdir(include):
            raise ProtostyleError(f"{include}: no such folder to include")
    roots = [_absolute(include) for include in includes]
    folders = [_absolute(each) for each in inputs if os.path.isdir(each)]
    home = Path.cwd()
    if any(
        _absolute(i).is_relative_to(_absolute(p))
        for i in inputs
        for p in project_inputs
    ):
        folders += (_absolute(each) for each in project_inputs if os.path.isdir(each))
        home = _absolute(str(project_folder))
    for folder in sorted(folders):
        if not any(folder.is_relative_to(root) for root in roots):
            roots.append(folder)

    files: list[Path] = []
    compiled: dict[str, FileDescriptorProto] = {}
    for each in inputs:
        if os.path.isdir(each):
            files += _protos_under(each)
        elif each.endswith(".proto"):
            files.append(_find_file(each, roots, None if includes else home))
        else:
            _add_descriptor_set(each, compiled)

    names = sorted({name for file in files for name in _as_argument(file, roots)})
    if not names and not compiled:
        return []
    shown_roots = [_shown(root) for root in roots]
    return protoc.compile_files(names, shown_roots, list(compiled.values()))


def without_comments(descriptors: Sequence[FileDescriptorProto]) -> list[str]:
    """The user's files that came without source information."""
    bare = (f.name for f in descriptors if not f.HasField("source_code_info"))
    return [name for name in bare if name not in protoc.bundled_names()]


def _absolute(path: str) -> Path:
    return Path(os.path.abspath(path))


def _shown(root: Path) -> str:
    """The short spelling, which protoc repeats in its errors."""
    here = Path.cwd()
    return str(root.relative_to(here) if root.is_relative_to(here) else root)


def _protos_under(folder: str) -> list[Path]:
    found: list[Path] = []
    for parent, folders, names in os.walk(_absolute(folder), followlinks=True):
        if any(os.path.samefile(parent, above) for above in Path(parent).parents):
            folders.clear()  # A link to a folder above it would be walked for ever.
            continue
        # Hidden entries are virtual environments, editors' locks and the like.
        folders[:] = [name for name in folders if not name.startswith(".")]
        visible = (name for name in names if not name.startswith("."))
        found += (Path(parent, name) for name in visible if name.endswith(".proto"))
    if not found:
        raise ProtostyleError(f"{folder}: this folder holds no .proto file")
    return found


def _find_file(name: str, roots: list[Path], default_root: Path | None) -> Path:
    """As in protoc, `name` may also be relative to an include root."""
    candidates = [_absolute(name), *(_absolute(str(root / name)) for root in roots)]
    file = next((each for each in candidates if each.is_file()), None)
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
        _check_text(file, name)
        yield _shown(root), name


def _check_text(file: Path, name: str) -> None:
    """Refuse what protoc would misread."""
    if not name.isprintable():
        raise ProtostyleError(f"{name!r}: rename this file in printable UTF-8")
    limits.check(name, file.stat().st_size, limits.PROTO_FILE_BYTES, "bytes")
    data = file.read_bytes()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise ProtostyleError(f"{name}: protoc cannot read UTF-16; save it as UTF-8")
    if b"\r" in data.rstrip() and b"\n" not in data.rstrip() and b"//" in data:
        raise ProtostyleError(
            f"{name}: its lines end in CR alone, so its first comment would hide the "
            "rest; save it with LF or CRLF"
        )


def _add_descriptor_set(name: str, compiled: dict[str, FileDescriptorProto]) -> None:
    shown = "standard input" if name == STANDARD_INPUT else name
    if name == STANDARD_INPUT:
        data = sys.stdin.buffer.read(limits.INPUT_BYTES + 1)
    elif os.path.exists(name):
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
