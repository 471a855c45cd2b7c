"""Writes a small style that works, for its user to change."""

from pathlib import Path

from protostyle.errors import ProtostyleError, UsageError
from protostyle.styles.base import TEMPLATES
from protostyle.styles.loading import package_name
from protostyle.styles.registry import BUILT_IN


def write_starter(path: Path, extends: str | None) -> list[Path]:
    """Fill a new or empty folder, and return the files."""
    if (name := package_name(path.resolve().name)) in BUILT_IN:
        raise UsageError(f"{name} is a built-in style; give yours another name")
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise ProtostyleError(f"{path} already exists; name a new folder")
    starter = TEMPLATES / "starters" / (extends or "plain")
    sources = sorted(each for each in starter.iterdir() if each.is_file())
    path.mkdir(parents=True, exist_ok=True)
    for source in sources:
        (path / source.name).write_bytes(source.read_bytes())
    return [path / source.name for source in sources]
