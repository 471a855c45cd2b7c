"""JSON text to values."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any, NoReturn

_LONGEST_QUOTE = 80
_LONGEST_INTEGER = 20


class JsonError(ValueError):
    """JSON that does not fit a message, or a message that has no JSON form."""

    path: tuple[str | int, ...] = ()
    """The keys and indexes that lead to the value which does not fit."""

    def under(self, step: str | int) -> None:
        """Put a step in front of the path, as the error leaves an object or array."""
        self.path = (step, *self.path)


class OutOfRange(JsonError):
    """A well-known type holds a value that its JSON form cannot."""


@dataclass(slots=True)
class Number:
    """A number as it was written: only its field tells how to round it.

    An integer is an `int` instead, unless that would lose its sign or take long.
    """

    text: str


def load(text: str, *, lenient: bool = False) -> Any:
    """The value of a JSON text, with each number as an `int` or a `Number`.

    If `lenient`, a string may hold a raw newline, and the last of two equal keys wins.
    """
    try:
        return json.loads(
            text.removeprefix("\ufeff"),
            parse_int=_integer,
            parse_float=Number,
            parse_constant=_refuse_constant,
            object_pairs_hook=None if lenient else _without_repeats,
            strict=not lenient,
        )
    except json.JSONDecodeError as error:
        raise JsonError(f"Failed to parse json: {error}") from None
    except RecursionError:
        raise JsonError("Hit recursion limit.") from None


def shown(value: Any) -> str:
    """A short form of a loaded value, for an error message."""
    if isinstance(value, dict | list):
        return "{...}" if isinstance(value, dict) else "[...]"
    text = value.text if isinstance(value, Number) else json.dumps(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def _integer(text: str) -> int | Number:
    return Number(text) if text == "-0" or len(text) > _LONGEST_INTEGER else int(text)


def _refuse_constant(name: str) -> NoReturn:
    raise JsonError(f"Failed to parse json: {name} must be in quotes")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise JsonError(f"The key {shown(key)} is given twice.")
            seen.add(key)
    return members
