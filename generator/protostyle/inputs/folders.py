"""Finds the .proto files in a folder: all of them, or it raises."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from protostyle import paths
from protostyle.errors import Note, ProtostyleError


def is_proto_name(name: str) -> bool:
    """Whether the name ends in `.proto`, in any letter case."""
    return name.lower().endswith(".proto")


def protos_under(folder: str, note: Note) -> list[Path]:
    """The absolute paths of the files at any depth, with links followed."""
    found = list(_walk(Path(folder), [], note))
    if not found:
        raise ProtostyleError(f"{folder}: this folder holds no .proto file")
    return [paths.absolute(each) for each in found]


def _walk(folder: Path, above: Sequence[Path], note: Note) -> Iterator[Path]:
    real = Path(os.path.realpath(folder))
    if real in above:
        return  # Its files are found under their own names.
    if above and above[0].is_relative_to(real):
        note(f"{folder} is left out, as it links to a folder that holds the input")
        return
    # Hidden entries are virtual environments, editors' locks and the like.
    for path in sorted(p for p in folder.iterdir() if not p.name.startswith(".")):
        # A broken link raises whatever its name, since it may stand for a folder.
        if paths.is_folder(path):
            yield from _walk(path, [*above, real], note)
        elif is_proto_name(path.name):
            if not paths.is_file(path):
                raise ProtostyleError(f"{path}: this is not a regular file")
            yield path
