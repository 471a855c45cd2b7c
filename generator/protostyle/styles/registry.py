"""Finds a style: built in, registered by a package, or in a folder."""

import inspect
import os
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from protostyle.errors import ProtostyleError, UsageError
from protostyle.styles.base import Style
from protostyle.styles.loading import load_style

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

BUILT_IN = {
    "java": "protostyle.styles.java.style:JavaStyle",
    "rust": "protostyle.styles.rust.style:RustStyle",
}


def find_styles(names: Sequence[str], base: Path = Path()) -> list[type[Style]]:
    """The styles of these names, or paths from `base`; with none, the built-in ones."""
    styles: dict[str, type[Style]] = {}
    for style in (_find(name, base) for name in names or BUILT_IN):
        # By the lower case, which is all that some disks tell apart.
        rival = styles.setdefault(style.name.lower(), style)
        if rival.folder != style.folder:
            raise UsageError(
                f"two styles would write to OUT/{style.name}/: {rival.folder} and "
                f"{style.folder}; rename a folder"
            )
    return list(styles.values())


def available_styles() -> dict[str, str]:
    """A line on each style that goes by a name."""
    described = {name: describe(_find(name, Path())) for name in BUILT_IN}
    for name, entry in _registered().items():
        # Listing runs none of a package's code.
        described.setdefault(name, f"From the installed package {entry.module}.")
    return described


def folders_among(names: Sequence[str]) -> list[str]:
    """Those that are paths, since no built-in or installed style has such a name."""
    others = [name for name in names if name not in BUILT_IN]
    registered = _registered() if others else {}
    return [name for name in others if name not in registered]


def describe(style: type[Style]) -> str:
    """The first line of its docstring."""
    return inspect.cleandoc(style.__doc__ or "").partition("\n")[0]


def _find(name: str, base: Path) -> type[Style]:
    if name in BUILT_IN:
        style: type[Style] = resolve_name(BUILT_IN[name])
        return style
    registered = _registered()
    if name in registered:
        return load_style(_folder_of(registered[name]), name)
    if name and (base / name).is_dir():
        folder = Path(os.path.abspath(base / name))
        return load_style(folder, folder.name)
    known = ", ".join({**BUILT_IN, **registered})
    raise UsageError(f"unknown style {name!r}: give {known}, or the path of a folder")


def _registered() -> dict[str, "EntryPoint"]:
    # Imported late, since it is slow and the built-in styles do without it.
    from importlib.metadata import entry_points

    found = entry_points(group="protostyle.styles")
    return {entry.name: entry for entry in sorted(found, key=lambda each: each.name)}


def _folder_of(entry: "EntryPoint") -> Path:
    try:
        folder = Path(next(iter(import_module(entry.module).__path__)))
    except (AttributeError, ImportError) as error:
        raise ProtostyleError(
            f"the entry point of the style {entry.name} must name a package, which "
            f"{entry.module} is not: {error}"
        ) from None
    if not any(folder.glob("*.j2")) and not (folder / "runtime").is_dir():
        raise ProtostyleError(
            f"{folder}: the style {entry.name} has no templates; its package must "
            "ship the .j2 files as package data"
        )
    return folder
