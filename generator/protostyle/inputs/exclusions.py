"""The patterns that leave files and folders out of an input folder."""

import glob
import os
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from protostyle import paths


@dataclass(frozen=True)
class Exclusions:
    """A bare name matches at any depth. A path starts at `start` or at the input."""

    patterns: Sequence[str] = ()
    start: Path = Path()
    from_settings: bool = False

    def matching(self, path: Path, top: Path) -> list[str]:
        """The patterns that match `path`, in the input `top`. Both are absolute."""
        return [each for each in self.patterns if self._matches(each, path, top)]

    def _matches(self, pattern: str, path: Path, top: Path) -> bool:
        if "/" not in pattern.replace(os.sep, "/").rstrip("/"):
            return _parts_match([path.name], Path(pattern).parts)
        parts = Path(os.path.normpath(pattern)).parts
        if os.path.isabs(pattern):
            return _parts_match(path.parts, parts)
        starts = [paths.absolute(self.start)]
        if not pattern.startswith("."):
            starts.append(top)
        return any(
            _parts_match(Path(os.path.relpath(path, each)).parts, parts)
            for each in starts
        )


def pattern_for(path: Path, start: Path = Path()) -> str:
    """The pattern that matches this path alone."""
    relative = Path(os.path.relpath(path, start)).as_posix()
    return glob.escape(relative if relative.startswith("../") else f"./{relative}")


def _parts_match(names: Sequence[str], parts: Sequence[str]) -> bool:
    if parts and parts[0] == "**":
        return any(_parts_match(names[n:], parts[1:]) for n in range(len(names) + 1))
    if not names or not parts:
        return not names and not parts
    is_match = names[0] == parts[0] or fnmatchcase(names[0], parts[0])
    return is_match and _parts_match(names[1:], parts[1:])
