"""What the generator tells its user."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

Note: TypeAlias = Callable[[str], None]
"""Takes what the user should know of a run that goes on."""

_MOST_LINES = 40
MOST_OF_A_KIND = 10
"""How many errors of one kind a report shows."""


class ProtostyleError(Exception):
    """A fault in the input or the output folder; the text names the cause."""


class UsageError(ProtostyleError):
    """A wrong option or argument."""


class StaleOutputError(ProtostyleError):
    """A check found that the output folder is not what the schema gives."""

    def __init__(self, summary: str, diff: str) -> None:
        super().__init__(summary, diff)
        self.summary = summary
        self.diff = diff

    def __str__(self) -> str:
        return f"{self.summary}\n{self.diff}"


def report(
    causes: Sequence[str],
    advice: Sequence[str],
    *,
    alike: int = 0,
    following: int = 0,
    is_all: bool = True,
) -> str:
    """The first causes, a count of the other errors, and what to do.

    `alike` counts the errors that resemble one of `causes`, and `following` those that
    result from one. Without `is_all`, some files have not been checked.
    """
    shown = list(causes[: _MOST_LINES - len(advice) - 1])
    if rest := len(causes) - len(shown) + alike + following:
        how = {alike: " like these", following: ", as a result"}.get(rest, "")
        count = f"{rest:,}" if is_all else f"at least {rest:,}"
        shown.append(f"... and {count} more error{'s' * (rest > 1)}{how}")
    elif not is_all:
        shown.append("... and perhaps more, in files that were not checked")
    return "\n".join([*shown, *advice])


@contextlib.contextmanager
def explaining_os_errors() -> Iterator[None]:
    """Report a file that cannot be read as a `ProtostyleError`."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ProtostyleError(
            f"cannot read {error.filename}: {error.strerror}"
        ) from error


@contextlib.contextmanager
def explaining_write_errors(out: Path) -> Iterator[None]:
    """Report an output folder that cannot be written as a `ProtostyleError`."""
    try:
        yield
    except OSError as error:
        raise ProtostyleError(
            f"cannot write to {out}: {error.strerror} ({error.filename}); make it "
            "writable or choose another --out"
        ) from None


@dataclass(frozen=True, order=True)
class Notice:
    """A choice that the generator had to make, and where in the schema."""

    file: str
    line: int
    text: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.text}"
