"""`protostyle.generate`, for build scripts."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from protostyle import paths
from protostyle.errors import explaining_os_errors

StrPath: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True)
class Result:
    """What a call of `generate` did."""

    written: tuple[Path, ...]
    """Without the files that were up to date."""
    removed: tuple[Path, ...]
    notes: tuple[str, ...]
    """What the command line prints as notes, such as a name that had to change."""


def generate(
    inputs: StrPath | Iterable[StrPath] | None = None,
    *,
    include: StrPath | Iterable[StrPath] | None = None,
    exclude: StrPath | Iterable[StrPath] | None = None,
    styles: StrPath | Iterable[StrPath] | None = None,
    out: StrPath | None = None,
    extern: Mapping[str, StrPath] | str | Iterable[str] | None = None,
    check: bool = False,
    clean: bool | None = None,
) -> Result:
    """Do what `protostyle generate` does, and print nothing.

    An option that is left out comes from `[tool.protostyle]`. A bad schema or option
    raises `ProtostyleError`. With `check`, nothing is written, and stale output raises
    `StaleOutputError`.
    """
    # Imported late, so that `import protostyle` stays light.
    from protostyle.jobs.job import Job
    from protostyle.jobs.update import update_folder

    with explaining_os_errors():
        job = Job.of(
            None if inputs is None else _texts(inputs),
            None if include is None else _texts(include),
            None if styles is None else [_style_text(s) for s in _each(styles)],
            None if out is None else os.fspath(out),
            clean,
            extern=None if extern is None else _extern_texts(extern),
            exclude=None if exclude is None else _texts(exclude),
        )
        update = update_folder(job, dry_run=check)
    if check:
        update.check()
    return Result(
        tuple(each.path for each in update.writes),
        tuple(each.path for each in update.removals),
        tuple(update.notes),
    )


def _each(given: StrPath | Iterable[StrPath]) -> Iterable[StrPath]:
    return [given] if isinstance(given, str | os.PathLike) else given


def _texts(given: StrPath | Iterable[StrPath]) -> list[str]:
    return [os.fspath(each) for each in _each(given)]


def _extern_texts(extern: Mapping[str, StrPath] | str | Iterable[str]) -> list[str]:
    if isinstance(extern, Mapping):
        return [f"{package}={os.fspath(place)}" for package, place in extern.items()]
    return _texts(extern)


def _style_text(style: StrPath) -> str:
    """A path object is a style's folder, even where it is spelled like a name."""
    if isinstance(style, str):
        return style
    return os.path.abspath(paths.expand_home(os.fspath(style), "a style"))
