"""Joins, rewrites and scans text in little more memory than the text takes.

`str.join` and `re.sub` hold every piece as an object of some 60 bytes, and `re` keeps
some 200 bytes for each round of a repeated group.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

BATCH = 1000
"""Up to so many pieces are not worth the care."""

_STRING_PARTS = {
    (quote, multiline): re.compile(
        rf"[^{quote}\\{stop}]*(?:\\.[^{quote}\\{stop}]*){{0,100}}",
        re.DOTALL if multiline else 0,
    )
    for quote in "\"'"
    for multiline, stop in ((True, ""), (False, r"\n"))
}


def join(separator: str, pieces: Iterable[str]) -> str:
    """`separator.join(pieces)`."""
    rest = iter(pieces)
    batches = []
    while batch := list(islice(rest, BATCH)):
        batches.append(separator.join(batch))
    return separator.join(batches)


def sub(
    pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str], text: str
) -> str:
    """`pattern.sub(replace, text)`."""
    if len(text) <= BATCH:
        return pattern.sub(replace, text)

    def pieces() -> Iterator[str]:
        done = 0
        for match in pattern.finditer(text):
            yield text[done : match.start()] + replace(match)
            done = match.end()
        yield text[done:]

    return join("", pieces())


def quoted_end(text: str, start: int, *, multiline: bool) -> tuple[int, bool]:
    """Where the string with its first quote at `start` ends, and whether it closes."""
    quote, end = text[start], start + 1
    part = _STRING_PARTS[quote, multiline]
    while (match := part.match(text, end)) and match.end() > end:
        end = match.end()
    is_closed = text.startswith(quote, end)
    return end + is_closed, is_closed
