"""Applies changes to a folder: all of them, or none."""

import contextlib
import glob
import os
from collections.abc import Sequence
from pathlib import Path

from protostyle.errors import ProtostyleError
from protostyle.output.folder import Change


def apply(changes: Sequence[Change], out: Path) -> None:
    """An error or an interrupt leaves `out` as it was."""
    if foreign := [change.path for change in changes if change.is_foreign]:
        raise ProtostyleError(
            "\n".join(
                f"{path}: protostyle did not write this file, so it will not replace "
                "it; move it or choose another --out"
                for path in foreign
            )
        )
    done: list[Change] = []
    try:
        # The slow part, which a full disk stops, comes before any file is touched.
        for change in changes:
            _stage(change.path, change.new)
        for change in changes:
            done.append(change)
            _commit(change.path, change.new)
    except BaseException as error:
        _undo(changes, done, out)
        if isinstance(error, OSError):
            raise ProtostyleError(
                f"cannot write to {out}: {error.strerror} ({error.filename}); make it "
                "writable or choose another --out"
            ) from None
        raise
    for change in changes:
        if change.new is None:
            _drop_empty_folders(change.path.parent, out)


def _staged(path: Path) -> Path:
    """Hidden, and without `.py`, so that nothing imports it."""
    return path.with_name(f".{path.name}.{os.getpid()}")


def _stage(path: Path, text: str | None) -> None:
    if text is not None:
        path.parent.mkdir(parents=True, exist_ok=True)
        _staged(path).write_bytes(text.encode())


def _commit(path: Path, text: str | None) -> None:
    # Python trusts bytecode whose source has the same size and the same second.
    if (cache := path.parent / "__pycache__").is_dir():
        for bytecode in cache.glob(f"{glob.escape(path.stem)}.*.pyc"):
            with contextlib.suppress(PermissionError):
                bytecode.unlink()
    if text is None:
        path.unlink(missing_ok=True)
    else:
        _staged(path).replace(path)


def _undo(changes: Sequence[Change], done: Sequence[Change], out: Path) -> None:
    for change in changes:
        with contextlib.suppress(OSError):
            _staged(change.path).unlink()
    for change in done:
        with contextlib.suppress(OSError):
            _stage(change.path, change.old)
            _commit(change.path, change.old)
    for change in changes:
        _drop_empty_folders(change.path.parent, out)


def _drop_empty_folders(folder: Path, out: Path) -> None:
    """An empty one would import, as a namespace package."""
    while folder != out:
        for each in (folder / "__pycache__", folder):
            with contextlib.suppress(OSError):
                each.rmdir()
        folder = folder.parent
