"""Applies changes to a folder: all of them, or none."""

import contextlib
import glob
from collections.abc import Mapping, Sequence
from pathlib import Path

from protostyle.errors import ProtostyleError, explaining_write_errors
from protostyle.output.folder import Change, staged_path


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
    originals: dict[Path, bytes | None] = {}
    with explaining_write_errors(out):
        try:
            # The slow part, which a full disk stops, comes before any file is touched.
            for change in changes:
                if change.new is not None:
                    _stage(change.path, change.new.encode())
            for change in changes:
                path = change.path
                originals[path] = path.read_bytes() if path.exists() else None
                _commit(path, remove=change.new is None)
        except BaseException:
            _undo(changes, originals, out)
            raise
    for change in changes:
        if change.new is None:
            _drop_empty_folders(change.path.parent, out)


def _stage(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    staged_path(path).write_bytes(content)


def _commit(path: Path, remove: bool) -> None:
    # Python trusts bytecode whose source has the same size and the same second.
    if (cache := path.parent / "__pycache__").is_dir():
        for bytecode in cache.glob(f"{glob.escape(path.stem)}.*.pyc"):
            with contextlib.suppress(PermissionError):
                bytecode.unlink()
    if remove:
        path.unlink(missing_ok=True)
    else:
        staged_path(path).replace(path)


def _undo(
    changes: Sequence[Change], originals: Mapping[Path, bytes | None], out: Path
) -> None:
    for change in changes:
        with contextlib.suppress(OSError):
            staged_path(change.path).unlink()
    for path, content in originals.items():
        with contextlib.suppress(OSError):
            if content is not None:
                _stage(path, content)
            _commit(path, remove=content is None)
    for change in changes:
        _drop_empty_folders(change.path.parent, out)


def _drop_empty_folders(folder: Path, out: Path) -> None:
    """An empty one would import, as a namespace package."""
    while folder != out:
        for each in (folder / "__pycache__", folder):
            with contextlib.suppress(OSError):
                each.rmdir()
        folder = folder.parent
