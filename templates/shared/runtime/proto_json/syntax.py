"""JSON text to values."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any, NoReturn

_LONGEST_QUOTE = 80


class JsonError(ValueError):
    """JSON that does not fit a message, or a message that has no JSON form."""


class OutOfRange(JsonError):
    """A well-known type holds a value that its JSON form cannot."""


@dataclass(frozen=True, slots=True)
class Number:
    """A number as it was written: only its field tells how to round it."""

    text: str


def load(text: str, *, lenient: bool = False) -> Any:
    """The value of a JSON text, with each number as a `Number`.

    If `lenient`, a string may hold a raw newline, and the last of two equal keys wins.
    """
    try:
        return json.loads(
            text.removeprefix("\ufeff"),
            parse_int=Number,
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


def _refuse_constant(name: str) -> NoReturn:
    raise JsonError(f"Failed to parse json: {name} must be in quotes")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise JsonError(f"The key {shown(key)} is given twice.")
        members[key] = value
    return members
