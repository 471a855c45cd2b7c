"""Makes a message or enum class a pydantic field. Only pydantic's calls lead here."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Collection, Mapping
from importlib import import_module
from typing import Any

from ..proto_json import well_known
from ..proto_json.names import find_field, key_of
from ..proto_json.syntax import JsonError, Number
from ..upb import reflection
from .json_shape import reference_to
from .origins import stranger
from .plain_values import type_name

# By name, so that type checkers accept this folder where pydantic is not installed.
_core = import_module("pydantic_core")


def core_schema(
    cls: Any, read: Callable[[Any], Any], write: Callable[[Any], str]
) -> Any:
    """`read` makes a message of a loaded JSON value, and `write` gives its text."""

    descriptor = cls._pb_class.DESCRIPTOR

    def validate(value: Any) -> Any:
        if isinstance(value, cls):
            return value
        try:
            message = read(_loaded(value, cls))
            if not message._pb.IsInitialized():
                missing = ", ".join(message._pb.FindInitializationErrors())
                raise JsonError(f"Message missing required fields: {missing}")
            return message
        except RecursionError:
            raise ValueError("Hit recursion limit.") from None
        except JsonError as error:
            raise _validation_error(cls, error, value) from None

    def serialize(message: Any, info: Any) -> Any:
        value = json.loads(write(_expected(cls, message)))
        if info.include is None and info.exclude is None:
            return value
        include, exclude = (
            _by_key(f, descriptor) for f in (info.include, info.exclude)
        )
        return _core.to_jsonable_python(value, include=include, exclude=exclude)

    return _schema(cls, descriptor, validate, serialize)


def enum_schema(
    cls: Any, member_for: Callable[[int], Any], number_of: Callable[[Any], int]
) -> Any:
    """An enum takes a member, a name or a declared number, and is written by name."""
    descriptor = cls._descriptor
    names = reflection.enum_names(descriptor)
    # In a URL, a number is text too.
    numbers = reflection.enum_numbers(descriptor) | {str(n): n for n in names}

    def validate(value: Any) -> Any:
        if isinstance(value, cls):
            return value
        if type(value) in (str, int) and value in numbers:
            return member_for(numbers[value])
        reason = (
            f"Input should be one of {', '.join(v.name for v in descriptor.values)}"
        )
        if found := stranger(value, cls):
            reason += f"; got {found}"
        raise _core.PydanticCustomError("proto_json", "{reason}", {"reason": reason})

    def serialize(member: Any, info: Any) -> Any:
        number = number_of(_expected(cls, member))
        return names.get(number, number)

    return _schema(cls, descriptor, validate, serialize)


def _schema(cls: Any, descriptor: Any, validate: Any, serialize: Any) -> Any:
    schemas = _core.core_schema
    return schemas.no_info_plain_validator_function(
        validate,
        # Makes the type a named definition in a JSON schema.
        ref=reference_to(cls, descriptor),
        serialization=schemas.plain_serializer_function_ser_schema(
            serialize, info_arg=True
        ),
    )


def _expected(cls: type, value: Any) -> Any:
    if not isinstance(value, cls):
        # In a union, this makes pydantic try the next type.
        reason = f"not {cls.__qualname__}"
        if found := stranger(value, cls):
            reason += f", but {found}"
        raise _core.PydanticSerializationUnexpectedValue(reason)
    return value


def _by_key(chosen: Any, descriptor: Any) -> Any:
    """An `include` or `exclude` with each field under the key that is written."""
    if not isinstance(chosen, Collection) or descriptor is None:
        return chosen
    if descriptor.full_name in well_known.SPECIAL:
        return chosen
    keyed = {}
    for name, below in _as_mapping(chosen).items():
        if not isinstance(name, str) or not (field := find_field(descriptor, name)):
            keyed[name] = below
        elif field.is_repeated and isinstance(below, Collection):
            keyed[key_of(field, False)] = _by_place(below, field)
        else:
            keyed[key_of(field, False)] = _by_key(below, field.message_type)
    return keyed


def _by_place(chosen: Any, field: Any) -> Any:
    is_map = reflection.is_map(field)
    values = field.message_type.fields_by_number[2] if is_map else field
    return {
        _key(place) if is_map else place: _by_key(below, values.message_type)
        for place, below in _as_mapping(chosen).items()
    }


def _as_mapping(chosen: Any) -> Mapping[Any, Any]:
    return chosen if isinstance(chosen, Mapping) else dict.fromkeys(chosen, True)


def _loaded(value: Any, expected: type | None = None) -> Any:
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
    found = value if isinstance(value, float) else type_name(value, expected)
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
    if isinstance(value, float) and not math.isfinite(value):
        value = repr(value)  # FastAPI sends the input back as JSON.
    kind = _core.PydanticCustomError("proto_json", "{reason}", {"reason": str(error)})
    return _core.ValidationError.from_exception_data(
        cls.__qualname__, [{"type": kind, "loc": error.path, "input": value}]
    )
