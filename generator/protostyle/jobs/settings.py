"""Reads `[tool.protostyle]` from a project's pyproject.toml."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from protostyle.errors import UsageError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_EXPECTED = {
    "inputs": 'a list of paths, such as ["protos"]',
    "include": 'a list of folders, such as ["vendor"]',
    "styles": 'a list of names or folders, such as ["java"]',
    "out": 'a folder, such as "generated"',
    "clean": "true or false",
}


@dataclass(frozen=True)
class Settings:
    """A project's settings. Paths are spelled from the current directory."""

    folder: Path = Path()
    inputs: Sequence[str] = ()
    include: Sequence[str] = ()
    styles: Sequence[str] = ()
    """As written, since only the registry can tell a name from a path."""
    out: Path | None = None
    clean: bool = True


def find_settings() -> Settings:
    """Those of the nearest pyproject.toml that has the table; else the defaults."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        file = folder / "pyproject.toml"
        if os.path.isfile(file) and (table := _read_table(file)) is not None:
            _check(table, file)
            base = Path(os.path.relpath(folder))
            return Settings(
                base,
                [str(base / each) for each in table.get("inputs", ())],
                [str(base / each) for each in table.get("include", ())],
                table.get("styles", ()),
                base / table["out"] if "out" in table else None,
                table.get("clean", True),
            )
    return Settings()


def _read_table(file: Path) -> Any:
    data = file.read_bytes()
    if b"protostyle" not in data:
        return None  # Another project's file may be as broken as it likes.
    try:
        tools = tomllib.loads(data.decode("utf-8-sig")).get("tool")
    except ValueError as error:
        raise UsageError(f"{file}: not valid TOML: {error}") from None
    return tools.get("protostyle") if isinstance(tools, dict) else None


def _check(table: object, file: Path) -> None:
    if not isinstance(table, Mapping):
        raise UsageError(f"{file}: tool.protostyle must be a table")
    for key, value in table.items():
        if key not in _EXPECTED:
            raise UsageError(
                f"{file}: unknown key {key!r} in [tool.protostyle]: the keys are "
                + ", ".join(_EXPECTED)
            )
        if not _fits(key, value):
            raise UsageError(
                f"{file}: {key} in [tool.protostyle] must be {_EXPECTED[key]}, "
                f"not {value!r}"
            )


def _fits(key: str, value: object) -> bool:
    if key == "clean":
        return isinstance(value, bool)
    texts = [value] if key == "out" else value
    return isinstance(texts, list) and all(
        isinstance(each, str) and each and "\0" not in each for each in texts
    )
