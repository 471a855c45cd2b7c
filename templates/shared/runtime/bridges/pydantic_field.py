"""Makes a message class a pydantic field. Only pydantic's own calls lead here."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

from ..proto_json.syntax import JsonError, Number
from .json_shape import reference_to

# By name, so that type checkers accept this folder where pydantic is not installed.
_core = import_module("pydantic_core")


def core_schema(
    cls: Any, read: Callable[[Any], Any], write: Callable[[Any], str]
) -> Any:
    """`read` makes a message of a loaded JSON value, and `write` gives its text."""

    def validate(value: Any) -> Any:
        if isinstance(value, cls):
            return value
        try:
            return read(_loaded(value))
        except RecursionError:
            raise ValueError("Hit recursion limit.") from None
        except JsonError as error:
            raise _validation_error(cls, error, value) from None

    def serialize(message: Any) -> Any:
        if not isinstance(message, cls):
            # In a union, this makes pydantic try the next type.
            raise _core.PydanticSerializationUnexpectedValue(f"not {cls.__qualname__}")
        return json.loads(write(message))

    schemas = _core.core_schema
    return schemas.no_info_plain_validator_function(
        validate,
        # Makes the type a named definition in a JSON schema.
        ref=reference_to(cls, cls._pb_class.DESCRIPTOR),
        serialization=schemas.plain_serializer_function_ser_schema(serialize),
    )


def _loaded(value: Any) -> Any:
    """JSON as `json.loads` gives it, in the form of `syntax.load`."""
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return Number(repr(float(value)))
    if isinstance(value, Mapping):
        members = {_key(key): _member(key, each) for key, each in value.items()}
        if len(members) < len(value):
            raise JsonError("A key is given twice.")
        return members
    if isinstance(value, list | tuple):
        return [_member(index, each) for index, each in enumerate(value)]
    found = value if isinstance(value, float) else type(value).__qualname__
    raise JsonError(f"Expected a JSON value, got {found}.")


def _member(step: Any, value: Any) -> Any:
    try:
        return _loaded(value)
    except JsonError as error:
        error.under(step)
        raise


def _key(key: Any) -> str:
    if not isinstance(key, str | int):
        raise JsonError(f"Expected a JSON key, got {type(key).__qualname__}.")
    return key if isinstance(key, str) else json.dumps(key)


def _validation_error(cls: type, error: JsonError, value: Any) -> Any:
    """pydantic puts the path to the message in front of the error's own."""
    for step in error.path:
        if isinstance(value, Mapping):
            value = {_key(key): each for key, each in value.items()}
        value = value[step]
    kind = _core.PydanticCustomError("proto_json", "{reason}", {"reason": str(error)})
    return _core.ValidationError.from_exception_data(
        cls.__qualname__, [{"type": kind, "loc": error.path, "input": value}]
    )
