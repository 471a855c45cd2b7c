"""Reads `[tool.protostyle]` from a project's pyproject.toml."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from protostyle import paths
from protostyle.errors import UsageError
from protostyle.inputs.roots import split_include

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_EXPECTED = {
    "inputs": 'a list of one or more paths, such as ["protos"]',
    "include": 'a list of folders, such as ["vendor"]',
    "exclude": 'a list of patterns, such as ["testdata"]',
    "styles": 'a list of one or more names or folders, such as ["java"]',
    "out": 'a folder, such as "generated"',
    "extern": 'a list of outputs to build on, such as ["common.gen=../common/gen"]',
    "clean": "true or false",
}


@dataclass(frozen=True)
class Settings:
    """A project's settings. Paths are spelled from the current directory."""

    folder: Path = Path()
    inputs: Sequence[str] = ()
    include: Sequence[str] = ()
    styles: Sequence[str] = ()
    """Not joined to `folder`, since only the registry can tell a name from a path."""
    out: Path | None = None
    clean: bool = True
    extern: Sequence[str] = ()
    """Each is `PACKAGE=DIR`, with `DIR` spelled from `folder`."""
    exclude: Sequence[str] = ()
    """Patterns, which start at `folder`."""


def find_settings() -> Settings:
    """Those of the nearest pyproject.toml that has the table; else the defaults."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        file = folder / "pyproject.toml"
        if paths.is_file(file) and (table := _read_table(file)) is not None:
            _check(table, file)
            return _settings(table, file)
    return Settings()


def _settings(table: Mapping[str, Any], file: Path) -> Settings:
    def expanded(key: str) -> list[str]:
        texts = _texts(key, table[key]) if key in table else []
        return [paths.expand_home(each, f"{file}: {key}") for each in texts]

    base = Path(os.path.relpath(file.parent))
    return Settings(
        base,
        [str(base / each) for each in expanded("inputs")],
        [
            root
            for each in table.get("include", ())
            for root in split_include(each, f"{file}: include", base)
        ],
        expanded("styles"),
        next((base / each for each in expanded("out")), None),
        table.get("clean", True),
        extern=table.get("extern", ()),
        exclude=expanded("exclude"),
    )


def _read_table(file: Path) -> Any:
    # Without its NULs, the word shows in UTF-16 too.
    if b"protostyle" not in file.read_bytes().replace(b"\0", b"").lower():
        return None  # Another project's file may be as broken as it likes.
    try:
        document = tomllib.loads(file.read_text("utf-8-sig"))
    except ValueError as error:
        raise UsageError(
            f"{file}: not valid TOML: {error}. If it is in UTF-16 or another encoding, "
            "save it as UTF-8"
        ) from None
    _refuse_misspelled_table(document, file)
    tools = document.get("tool")
    return tools.get("protostyle") if isinstance(tools, dict) else None


def _refuse_misspelled_table(document: Mapping[str, Any], file: Path) -> None:
    """Passing over it would hand the run to the settings of a folder above."""
    names = list(document)
    for key, value in document.items():
        if key.lower() in ("tool", "tools") and isinstance(value, dict):
            names += (f"{key}.{each}" for each in value)
    for name in names:
        is_meant = name.lower().rpartition(".")[2] == "protostyle"
        if is_meant and name != "tool.protostyle":
            raise UsageError(f"{file}: rename [{name}] to [tool.protostyle]")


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
    texts = _texts(key, value)
    if not isinstance(texts, list) or (not texts and key in ("inputs", "styles")):
        return False
    return all(isinstance(each, str) and each and "\0" not in each for each in texts)


def _texts(key: str, value: object) -> Any:
    return [value] if key == "out" else value
