"""Reads the user's paths, and never takes "cannot tell" for "is not there"."""

import errno
import itertools
import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from protostyle.errors import ProtostyleError, UsageError


def expand_home(path: str, what: str) -> str:
    """Replace a leading `~` or `~user`. `what` names the option in an error."""
    if not path:
        raise UsageError(f"{what} is empty; the current directory is `.`")
    if "\0" in path:
        raise UsageError(f"{what} has a NUL character: {path!r}")
    expanded = os.path.expanduser(path)
    if expanded.startswith("~"):
        raise UsageError(
            f"{what} is {path}, but no such home folder is known; write ./{path} if "
            "the name itself starts with ~"
        )
    return expanded


def absolute(path: str | Path) -> Path:
    """The full path with its links kept, but for those that a `..` steps out of."""
    parts = Path(path).parts
    if ".." not in parts:
        return Path(os.path.abspath(path))
    end = len(parts) - parts[::-1].index("..")
    return Path(os.path.realpath(Path(*parts[:end])), *parts[end:])


def spelled(path: Path, start: Path = Path()) -> str:
    """A short spelling of an absolute path, which works as an option's value."""
    relative = os.path.relpath(path, start)
    if relative.startswith(("-", "~")):
        return os.path.join(".", relative)
    return min(relative, str(path), key=len)


def common_length(first: Iterable[str], second: Iterable[str]) -> int:
    """How many parts two paths start with in common."""
    pairs = zip(first, second, strict=False)
    return len(list(itertools.takewhile(lambda pair: pair[0] == pair[1], pairs)))


def up_to_repository(path: Path) -> Iterator[Path]:
    """An absolute path and the folders above it, as far as the top of a checkout."""
    for each in (path, *path.parents):
        yield each
        if os.path.exists(each / ".git"):
            return


def is_folder(path: str | Path) -> bool:
    """Whether a folder is there. Raises as `exists` does."""
    return stat.S_ISDIR(_mode(path))


def is_file(path: str | Path) -> bool:
    """Whether a regular file is there. Raises as `exists` does."""
    return stat.S_ISREG(_mode(path))


def exists(path: str | Path) -> bool:
    """Whether anything is there. A broken link or a closed folder on the way raises."""
    return bool(_mode(path))


def _mode(path: str | Path) -> int:
    try:
        return os.stat(path).st_mode
    except OSError as error:
        if error.errno not in (errno.ENOENT, errno.ENOTDIR, errno.ELOOP):
            raise
        fault = "goes round in a loop" if error.errno == errno.ELOOP else "is broken"
    for each in (Path(path), *Path(path).parents):
        if os.path.exists(each):
            break
        if os.path.islink(each):
            raise ProtostyleError(
                f"{each}: this link to {os.readlink(each)} {fault}; repair or remove it"
            )
    return 0
