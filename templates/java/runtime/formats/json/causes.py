"""The exception that Java gives as the cause of an error in JSON."""

from __future__ import annotations

import re

from ...._shared.proto_json.syntax import JsonError
from ...lang.exceptions import (
    ArithmeticException,
    IllegalArgumentException,
    ParseException,
    RuntimeException,
    UninitializedMessageException,
)

_NUMBER = r'"?[-+]?\.?\d[\d.]*([eE][-+]?\d+)?"?$'


def cause_of(error: JsonError) -> Exception | None:
    """Goes by the reader's words, since the reader knows no style's exceptions.

    For a class that this style lacks it gives the parent: Gson's syntax error is a
    `RuntimeException`, and a `NumberFormatException` an `IllegalArgumentException`.
    """
    if error.__suppress_context__ and isinstance(error.__context__, ParseException):
        return error.__context__
    problem, _, detail = str(error).partition(": ")
    is_number = re.match(_NUMBER, detail) is not None
    match problem:
        case "Failed to parse json":
            return RuntimeException(detail)
        case "Message missing required fields":
            return UninitializedMessageException(detail.split(", "))
        case "Out of range int32 value" | "Out of range int64 value":
            return ArithmeticException("Overflow")
        case "Not an int32 value" | "Not an int64 value" if is_number:
            return ArithmeticException("Rounding necessary")
        case "Not a base64 value":
            return IllegalArgumentException(str(error))
    if not is_number and re.fullmatch(
        r"Not an? (u?int\d+|float|double) value", problem
    ):
        return IllegalArgumentException(f"For input string: {detail}")
    return None
