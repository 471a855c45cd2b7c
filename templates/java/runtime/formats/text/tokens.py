"""Splits text into tokens, and knows the line and column of each."""

from __future__ import annotations

import bisect
import functools
import re
from array import array
from collections.abc import Iterator

from ...._shared.scalars import long_text
from . import literals
from .errors import InvalidEscapeSequenceException, ParseException

# A run of comments is taken in parts, since `re` keeps memory for each round.
_TOKEN = re.compile(
    r"""[ \t\n\r\f\v]*
        (   [A-Za-z_][\w+-]*
          | (?:[\d+-]|\.\d)[\w.+-]*
          | (?: \#[^\r\n]* [ \t\n\r\f\v]* ){1,100}
          | [\s\S] | \Z )""",
    re.VERBOSE | re.ASCII,
)
_IDENTIFIER = re.compile(r"[\w.]+", re.ASCII)
_BOOLS = {
    **dict.fromkeys(("true", "True", "t", "1"), True),
    **dict.fromkeys(("false", "False", "f", "0"), False),
}


def _scan(text: str) -> Iterator[tuple[str, int, bool]]:
    """Each token, its offset, and whether it is a string with its ending quote."""
    end = 0
    while match := _TOKEN.match(text, end):
        token, (start, end) = match[1], match.span(1)
        if token in ("'", '"'):
            end, is_closed = long_text.quoted_end(text, start, multiline=False)
            yield text[start:end], start, is_closed
        elif not token.startswith("#"):
            yield token, start, False


class Tokens:
    """A cursor over the tokens of a text. At the end, `current` is empty."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._rest = _scan(text)
        self.current, self._offset, self._is_closed = next(self._rest)
        self._previous = self._offset

    def advance(self) -> str:
        """Move on, and return the token that was current."""
        token, self._previous = self.current, self._offset
        if token:
            self.current, self._offset, self._is_closed = next(self._rest)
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
        data = bytearray()
        while self.at_string():
            if not self._is_closed:
                raise self.error("String missing ending quote.")
            try:
                data += literals.unescape(self.current[1:-1])
            except InvalidEscapeSequenceException as error:
                raise self.error(str(error)) from None
            self.advance()
        return bytes(data)

    def string(self) -> str:
        try:
            return self.data().decode()
        except UnicodeDecodeError:
            raise self.error_before("String is not valid UTF-8.") from None

    def error(self, message: str) -> ParseException:
        """An error at the current token."""
        return ParseException(*self._place(self._offset), message)

    def error_before(self, message: str) -> ParseException:
        """An error at the token that was taken last."""
        return ParseException(*self.place_before(), message)

    def place_before(self) -> tuple[int, int]:
        """The line and column of the token that was taken last."""
        return self._place(self._previous)

    def _place(self, offset: int) -> tuple[int, int]:
        line = bisect.bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    @functools.cached_property
    def _line_starts(self) -> array[int]:
        starts = array("q", [0])
        starts.extend(each.end() for each in re.finditer("\n", self._text))
        return starts
