"""The .proto files around the inputs, and which of them look like copies."""

import functools
import itertools
import os
import re
from pathlib import Path

from protostyle import paths
from protostyle.errors import ProtostyleError
from protostyle.inputs.folders import is_proto_name
from protostyle.inputs.layout import Inputs
from protostyle.inputs.proto_text import ProtoText

_MOST_FOLDERS = 20_000
_SPARE = r"back.?ups?|bak|cop(y|ies)|examples?|merged|old|tests?|test.?data"
_MADE_OR_FETCHED = (
    r"build|dist|gen|generated|out|target|tmp|"
    r"node.modules|site.packages|third.?party|vendor(ed)?"
)
# Whole words, so that `bazel-out` is marked and `checkout` is not.
_FILE_MARK = re.compile(rf"(?<![a-z])({_SPARE})(?![a-z])", re.I)
_FOLDER_MARK = re.compile(rf"(?<![a-z])({_SPARE}|{_MADE_OR_FETCHED})(?![a-z])", re.I)


def copy_marks(file: Path, home: Path) -> int:
    """How many names in a path suggest a copy, but for those it shares with `home`."""
    shared = paths.common_length(file.parent.parts, home.parts)
    marked = sum(bool(_FOLDER_MARK.search(each)) for each in file.parts[shared:-1])
    return marked + bool(_FILE_MARK.search(file.stem))


def copy_rank(file: Path, home: Path) -> tuple[int, int, Path]:
    """Among files that define the same names, the lowest is taken for the source."""
    return copy_marks(file, home), len(str(file)), file


class Nearby:
    """The projects that the inputs are part of. They are searched on first use."""

    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs

    @functools.cached_property
    def files(self) -> list[Path]:
        """Their .proto files, with the likely copies last."""
        found, home = set(self._inputs.files), self._inputs.home
        for top in {_project_of(each, home) for each in self._inputs.named} or {home}:
            for folder, inner, files in itertools.islice(os.walk(top), _MOST_FOLDERS):
                inner[:] = sorted(each for each in inner if not each.startswith("."))
                found.update(Path(folder, f) for f in files if is_proto_name(f))
        return sorted(filter(os.path.isfile, found), key=lambda f: copy_rank(f, home))

    def called(self, name: str) -> list[Path]:
        """The files that have the last part of this import for their name."""
        return self._by_name.get(name.rpartition("/")[2], [])

    def text(self, file: Path) -> ProtoText | None:
        """None if it cannot be read, which is no fault in a file that is not used."""
        try:
            return self._inputs.read(file)
        except (ProtostyleError, OSError):
            return None

    @functools.cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        by_name: dict[str, list[Path]] = {}
        for file in self.files:
            by_name.setdefault(file.name, []).append(file)
        return by_name


def _project_of(path: Path, home: Path) -> Path:
    *_, top = paths.up_to_repository(path)
    if top != top.parent:
        return top
    if path.is_relative_to(home):
        return home
    return path if path.is_dir() else path.parent
