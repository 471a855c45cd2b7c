"""The exceptions of the text format."""

from __future__ import annotations

from typing import Any, overload

from ...lang.exceptions import IOException


class ParseException(IOException):
    """The text is malformed, or does not fit the type."""

    @overload
    def __init__(self, message: str, /) -> None: ...
    @overload
    def __init__(self, line: int, column: int, message: str, /) -> None: ...
    def __init__(self, *args: Any) -> None:
        *place, message = args
        self._line: int = place[0] if place else -1
        self._column: int = place[1] if place else -1
        super().__init__(
            f"{self._line}:{self._column}: {message}" if place else message
        )

    def getLine(self) -> int:
        """Returns the line of the error, counted from 1; -1 if it is unknown."""
        return self._line

    def getColumn(self) -> int:
        """Returns the column of the error, counted from 1; -1 if it is unknown."""
        return self._column


class InvalidEscapeSequenceException(IOException):
    """A backslash starts no valid escape."""
