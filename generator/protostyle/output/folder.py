"""Compares generated files with a folder on disk, and brings the folder up to date."""

import difflib
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from protostyle.errors import ProtostyleError
from protostyle.output.index import Index
from protostyle.output.render import HEADER


@dataclass(frozen=True)
class Change:
    """A file whose text on disk, if any, is not what it should be."""

    path: Path
    old: str | None
    new: str

    def diff(self) -> str:
        """As `diff -u` shows it; a file that is missing takes one line."""
        if self.old is None:
            return f"missing: {self.path}\n"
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


def apply(pending: list[Change]) -> None:
    """Write the changes, unless one would overwrite a file that is not ours."""
    foreign = [c.path for c in pending if c.old is not None and not _is_ours(c.old)]
    if foreign:
        raise ProtostyleError(
            "\n".join(
                f"{path}: protostyle did not write this file, so it will not replace "
                "it; move it or choose another --out"
                for path in foreign
            )
        )
    for change in pending:
        change.path.parent.mkdir(parents=True, exist_ok=True)
        temporary = change.path.with_name(f".{change.path.name}.{os.getpid()}")
        temporary.write_bytes(change.new.encode())
        temporary.replace(change.path)


def _read_indexes(folder: Path) -> Iterator[Index]:
    for path in sorted(folder.glob("_index/*/*.py")):
        text = _read(path) or ""
        if path.name != "__init__.py" and _is_ours(text):
            try:
                yield Index.parse(text)
            except (SyntaxError, TypeError, ValueError):
                raise ProtostyleError(
                    f"{path}: this index is damaged; delete it and generate again"
                ) from None


def _read(path: Path) -> str | None:
    """In text mode, so that a checkout with CRLF line ends counts as up to date."""
    try:
        return path.read_text("utf-8", "replace")
    except FileNotFoundError:
        return None


def _is_ours(text: str) -> bool:
    return text.startswith(HEADER)
