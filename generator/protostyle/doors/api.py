"""`protostyle.generate`, for build scripts."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from protostyle.errors import UsageError, explaining_os_errors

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
    include: StrPath | Iterable[StrPath] = (),
    styles: StrPath | Iterable[StrPath] = (),
    out: StrPath | None = None,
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
    from protostyle.jobs.update import plan_update

    paths = [] if inputs is None else _texts(inputs)
    if inputs is not None and not paths:
        raise UsageError("inputs is empty; leave it out to use the settings")
    if out == "":
        raise UsageError("out is empty; the current directory is `.`")
    # A path object is a style's folder, even where it is spelled like a name.
    names = [s if isinstance(s, str) else os.path.abspath(s) for s in _each(styles)]
    with explaining_os_errors():
        folder = None if out is None else Path(out)
        update = plan_update(Job.of(paths, _texts(include), names, folder, clean))
        if check:
            update.check()
        else:
            update.apply()
    return Result(
        tuple(each.path for each in update.writes),
        tuple(each.path for each in update.removals),
        tuple(update.notes),
    )


def _each(paths: StrPath | Iterable[StrPath]) -> Iterable[StrPath]:
    return [paths] if isinstance(paths, str | os.PathLike) else paths


def _texts(paths: StrPath | Iterable[StrPath]) -> list[str]:
    return [os.fspath(each) for each in _each(paths)]
