"""Compares generated files with a folder on disk."""

import difflib
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from protostyle.errors import ProtostyleError
from protostyle.output.index import Index
from protostyle.output.render import HEADER

# A private module, a package's own file, or one that a killed run left half-way.
_OUR_PATH = re.compile(
    r"(?:_index|_protos|_runtime|_shared)/[\w/]+\.py"
    r"|(?:\w+/)*(?:__init__\.pyi?|\.\w+\.pyi?\.\d+)"
)


@dataclass(frozen=True)
class Change:
    """A file whose text on disk is not what it should be. `None` stands for no file."""

    path: Path
    old: str | None
    new: str | None

    @property
    def is_foreign(self) -> bool:
        """Whether a file is in the way that protostyle did not write."""
        return self.old is not None and not self.old.startswith(HEADER)

    def diff(self) -> str:
        """As `diff -u` shows it; a whole file takes one line."""
        if self.old is None:
            return f"missing: {self.path}\n"
        if self.new is None:
            return f"left over: {self.path}\n"
        old, new = self.old.splitlines(True), self.new.splitlines(True)
        names = f"{self.path} (on disk)", f"{self.path} (generated)"
        return "".join(difflib.unified_diff(old, new, *names))


def earlier_indexes(folder: Path) -> list[Index]:
    """The indexes that earlier runs left in a style's folder."""
    return list(_read_indexes(folder))


def changes(out: Path, files: Mapping[str, str]) -> list[Change]:
    """What must be written for `out` to hold `files`."""
    found = (Change(out / n, _read(out / n), text) for n, text in sorted(files.items()))
    return [change for change in found if change.old != change.new]


def leftovers(
    out: Path, styles: Iterable[str], files: Mapping[str, str]
) -> list[Change]:
    """Removals of our files in the styles' folders that are not among `files`."""
    # By identity, since a disk that ignores case may spell a wanted file otherwise.
    wanted = {_identity(out / name) for name in files if (out / name).exists()}
    paths = (
        Path(parent, name)
        for style in styles
        for parent, _, names in os.walk(out / style)
        for name in names
        if _OUR_PATH.fullmatch(Path(parent, name).relative_to(out / style).as_posix())
    )
    unwanted = (p for p in paths if not p.is_symlink() and _identity(p) not in wanted)
    return _removals(unwanted)


def moved(
    style: str, earlier: Iterable[Index], files: Mapping[str, str]
) -> list[Index]:
    """The earlier indexes whose source is now generated into another package."""
    return [
        index
        for index in earlier
        if f"{style}/{index.module.replace('.', '/')}.py" in files
        and f"{style}/{index.path}" not in files
    ]


def remains_of(
    index: Index, out: Path, style: str, files: Mapping[str, str]
) -> list[Change]:
    """Removals of an index, and of the packages that nothing else needs."""
    folders = {
        folder
        for package in map(PurePosixPath, (p.replace(".", "/") for p in index.exports))
        for folder in (package, *package.parents)
    }
    inits = (
        each / name for each in folders for name in ("__init__.py", "__init__.pyi")
    )
    names = (str(style / each) for each in (PurePosixPath(index.path), *inits))
    return _removals(out / name for name in names if name not in files)


def _removals(paths: Iterable[Path]) -> list[Change]:
    found = (Change(path, _read(path), None) for path in sorted(paths))
    return [change for change in found if change.old and not change.is_foreign]


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def _read_indexes(folder: Path) -> Iterator[Index]:
    for path in sorted(folder.glob("_index/*/*.py")):
        text = _read(path) or ""
        if path.name != "__init__.py" and text.startswith(HEADER):
            try:
                yield Index.parse(text)
            except (SyntaxError, TypeError, ValueError):
                raise ProtostyleError(
                    f"{path}: this index is damaged; generate again with --clean"
                ) from None


def _read(path: Path) -> str | None:
    """In text mode, so that a checkout with CRLF line ends counts as up to date."""
    try:
        return path.read_text("utf-8-sig", "replace")
    except (FileNotFoundError, NotADirectoryError):
        return None
