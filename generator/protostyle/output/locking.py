"""Lets the runs on one output folder take turns.

The system holds the lock, so `kill -9` frees it and the output needs no file for it.
"""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from protostyle import paths
from protostyle.errors import explaining_write_errors
from protostyle.output.folder import is_style_folder


@contextlib.contextmanager
def turn_to_write(out: Path) -> Iterator[None]:
    """Wait for other runs. `out` is made, and is taken back if it stays empty."""
    while True:
        with explaining_write_errors(out):
            new = _make(out)
        with _lock(_outermost(out)) as is_held:
            if not is_held or not out.is_dir():
                continue  # A run that failed has taken the folder back.
            try:
                yield
            finally:
                for each in new:
                    with contextlib.suppress(OSError):
                        each.rmdir()
            return


@contextlib.contextmanager
def turn_to_read(out: Path) -> Iterator[None]:
    """Wait for other runs, and make nothing."""
    with _lock(_outermost(out)) if paths.is_folder(out) else contextlib.nullcontext():
        yield


def _make(out: Path, tries: int = 10) -> list[Path]:
    """Make `out`, and return the folders that were missing, the innermost first."""
    new = [each for each in (out, *out.parents) if not paths.exists(each)]
    try:
        out.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, FileNotFoundError):
        # A run that failed may have taken a folder back between two steps of `mkdir`.
        if tries == 1:
            raise
        return _make(out, tries - 1)
    return new


def _outermost(out: Path) -> Path:
    """`out`, or the output that it lies in, whose runs look through it."""
    real = Path(os.path.realpath(out))
    around = [each.parent for each in (real, *real.parents) if is_style_folder(each)]
    return around[-1] if around else real


if sys.platform == "win32":
    import hashlib
    import msvcrt
    import tempfile
    import time

    @contextlib.contextmanager
    def _lock(folder: Path) -> Iterator[bool]:
        """Windows cannot lock a folder, so a temporary file stands for it."""
        key = hashlib.sha256(os.fsencode(os.path.normcase(folder))).hexdigest()[:16]
        with Path(tempfile.gettempdir(), f"protostyle-{key}.lock").open("ab") as file:
            while True:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                    break
                except PermissionError:
                    time.sleep(0.1)
            try:
                yield True
            finally:
                msvcrt.locking(file.fileno(), msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    @contextlib.contextmanager
    def _lock(folder: Path) -> Iterator[bool]:
        """Gives `False` if the folder was removed during the wait."""
        with contextlib.ExitStack() as stack:
            try:
                handle = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, handle)
                # Some network disks have no locks, and must still take a single run.
                with contextlib.suppress(OSError):
                    fcntl.flock(handle, fcntl.LOCK_EX)
                is_held = os.path.samestat(os.fstat(handle), folder.stat())
            except FileNotFoundError:
                is_held = False
            yield is_held
