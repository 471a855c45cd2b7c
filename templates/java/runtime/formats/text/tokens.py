"""Splits text into tokens, and knows the line and column of each."""

from __future__ import annotations

import bisect
import functools
import re

from . import literals
from .errors import InvalidEscapeSequenceException, ParseException

_TOKEN = re.compile(
    r"""(?: [ \t\n\r\f\v]+ | \#[^\r\n]* )*
        (   [A-Za-z_][\w+-]*
          | (?:[\d+-]|\.\d)[\w.+-]*
          | "[^"\\\n]*(?:\\.[^"\\\n]*)*(")?
          | '[^'\\\n]*(?:\\.[^'\\\n]*)*(')?
          | [\s\S] | \Z )""",
    re.VERBOSE | re.ASCII,
)
_IDENTIFIER = re.compile(r"[\w.]+", re.ASCII)
_BOOLS = {
    **dict.fromkeys(("true", "True", "t", "1"), True),
    **dict.fromkeys(("false", "False", "f", "0"), False),
}


class Tokens:
    """A cursor over the tokens of a text. At the end, `current` is empty."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._matches = _TOKEN.finditer(text)
        self._match = self._previous = next(self._matches)
        self.current: str = self._match[1]

    def advance(self) -> str:
        """Move on, and return the token that was current."""
        token, self._previous = self.current, self._match
        if token:
            self._match = next(self._matches)
            self.current = self._match[1]
        return token

    def accept(self, token: str) -> bool:
        """Move on if `token` is next."""
        if self.current != token:
            return False
        self.advance()
        return True

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.error(f'Expected "{token}".')

    def identifier(self) -> str:
        if not _IDENTIFIER.fullmatch(self.current):
            raise self.error(f"Expected identifier. Found '{self.current}'")
        return self.advance()

    def integer(self, bits: int, signed: bool) -> int:
        try:
            value = literals.parse_integer(self.current, bits, signed)
        except ValueError as error:
            raise self.error(f"Couldn't parse integer: {error}") from None
        self.advance()
        return value

    def real(self) -> float:
        try:
            value = literals.parse_real(self.current)
        except ValueError as error:
            raise self.error(f"Couldn't parse number: {error}") from None
        self.advance()
        return value

    def boolean(self) -> bool:
        if self.current not in _BOOLS:
            raise self.error(f'Expected "true" or "false". Found "{self.current}".')
        return _BOOLS[self.advance()]

    def at_string(self) -> bool:
        return self.current.startswith(("'", '"'))

    def data(self) -> bytes:
        """The bytes of one or more adjacent strings."""
        if not self.at_string():
            raise self.error("Expected string.")
        pieces = []
        while self.at_string():
            if not (self._match[2] or self._match[3]):
                raise self.error("String missing ending quote.")
            try:
                pieces.append(literals.unescape(self.current[1:-1]))
            except InvalidEscapeSequenceException as error:
                raise self.error(str(error)) from None
            self.advance()
        return b"".join(pieces)

    def string(self) -> str:
        try:
            return self.data().decode()
        except UnicodeDecodeError:
            raise self.error_before("String is not valid UTF-8.") from None

    def error(self, message: str) -> ParseException:
        """An error at the current token."""
        return ParseException(*self._place(self._match), message)

    def error_before(self, message: str) -> ParseException:
        """An error at the token that was taken last."""
        return ParseException(*self.place_before(), message)

    def place_before(self) -> tuple[int, int]:
        """The line and column of the token that was taken last."""
        return self._place(self._previous)

    def _place(self, match: re.Match[str]) -> tuple[int, int]:
        offset = match.start(1)
        line = bisect.bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    @functools.cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(each.end() for each in re.finditer("\n", self._text))]
