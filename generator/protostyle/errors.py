"""What the generator tells its user."""

from dataclasses import dataclass


class ProtostyleError(Exception):
    """A fault in the input or the output folder; the text names the cause."""


class UsageError(ProtostyleError):
    """A wrong option or argument."""


@dataclass(frozen=True, order=True)
class Notice:
    """A choice that the generator had to make, and where in the schema."""

    file: str
    line: int
    text: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.text}"
