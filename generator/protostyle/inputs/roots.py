"""Include roots, which give a file on disk the name that imports know it by."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from protostyle import paths
from protostyle.errors import ProtostyleError


@dataclass(frozen=True)
class Root:
    """A folder whose files are named by their path in it. Paths are absolute."""

    folder: Path
    prefix: str = ""
    """What comes before that path, though it is not on disk."""
    only: tuple[Path, ...] = ()
    """If there are any, the folders that a buf module is limited to."""
    without: tuple[Path, ...] = ()

    def holds(self, path: Path) -> bool:
        return _in_any(path, self.only or [self.folder]) and not _in_any(
            path, self.without
        )

    def name_of(self, file: Path) -> str:
        return Path(self.prefix, *file.parts[len(self.folder.parts) :]).as_posix()

    def find(self, name: str) -> Path | None:
        """The file of this name, if it is here."""
        if self.prefix and not f"{name}/".startswith(f"{self.prefix}/"):
            return None
        file = self.folder / name[len(self.prefix) :].lstrip("/")
        return file if self.holds(file) and paths.is_file(file) else None

    def spelled(self, start: Path = Path()) -> str:
        """As the value of an -I that is typed in `start`."""
        folder = paths.spelled(self.folder, start)
        return f"{self.prefix}={folder}" if self.prefix else folder


def is_import_name(name: str) -> bool:
    """Whether protoc would look for it. It says itself what is wrong with others."""
    parts = set(name.split("/"))
    return name.isprintable() and "\\" not in name and not parts & {"", ".", ".."}


def split_include(text: str, what: str, start: Path = Path()) -> list[str]:
    """Each root of `[PREFIX=]DIR:...`, typed in `start`, as from the current folder."""
    whole = str(start / paths.expand_home(text, what))
    if os.path.exists(whole):
        return [whole]
    texts = []
    for part in filter(None, text.split(os.pathsep)):
        prefix, folder = _prefix_and_folder(part, start)
        folder = str(start / paths.expand_home(folder, f"the folder of {what}"))
        texts.append(f"{prefix}={folder}" if prefix else folder)
    return texts or [whole]


def root_of(include: str) -> Root:
    """The root for one result of `split_include`."""
    prefix, folder = _prefix_and_folder(include, Path())
    # As in protoc, a prefix may also stand for one file.
    if not (paths.exists(folder) if prefix else paths.is_folder(folder)):
        raise ProtostyleError(f"{folder}: no such folder to include")
    prefix = "/".join(part for part in prefix.split("/") if part not in ("", "."))
    if prefix and not is_import_name(prefix):
        raise ProtostyleError(
            f"{include}: no import can start with {prefix}; write PREFIX=FOLDER"
        )
    return Root(paths.absolute(folder), prefix)


def _prefix_and_folder(text: str, start: Path) -> tuple[str, str]:
    prefix, sign, folder = text.partition("=")
    is_plain = not sign or os.path.exists(start / os.path.expanduser(text))
    return ("", text) if is_plain else (prefix, folder)


def _in_any(path: Path, folders: Iterable[Path]) -> bool:
    return any(path.parts[: len(each.parts)] == each.parts for each in folders)
