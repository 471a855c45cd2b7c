"""The whitespace of JSON text."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    """What parts the pieces of a text. By default there is no whitespace at all."""

    colon: str = ":"
    between_members: str = ","
    between_elements: str = ","
    # These put brackets round the joined members or elements, which may be none.
    close_object: Callable[[str], str] = "{%s}".__mod__
    close_array: Callable[[str], str] = "[%s]".__mod__


COMPACT = Layout()


def indented(lines: str) -> str:
    """Lines that start on a new one, a level deeper. No JSON string has a newline."""
    return f"\n{lines}".replace("\n", "\n  ")
