"""What the generator tells its user."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass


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


@dataclass(frozen=True, order=True)
class Notice:
    """A choice that the generator had to make, and where in the schema."""

    file: str
    line: int
    text: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.text}"
