"""Makes a upb message from a dict such as `to_dict` gives."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..loading.tables import Table, by_descriptor
from ..proto_json.names import find_field
from ..upb import reflection
from .plain_values import checked, plain_type, wrong_type
from .to_dict import key_of

_Fill = Callable[[Any, Any], None]
"""Stores a value, its second argument, in a upb message."""


class _Misfit(ValueError):
    """A wrong key or value. Its path grows as it leaves each dict and list."""

    path = ""


def from_dict(pb_class: Any, values: Any) -> Any:
    """A new message. A `ValueError` has the path to the wrong key or value."""
    pb, name = pb_class(), pb_class.DESCRIPTOR.full_name
    try:
        _messages[pb.DESCRIPTOR](pb, values)
    except RecursionError:
        raise ValueError(f"The dict for {name} is nested too deep.") from None
    except ValueError as error:
        path = _under("", error).path.removeprefix(".")
        place = f"{path} in {name}" if path else name
        raise ValueError(f"{place}: {error}") from None
    return pb


def _under(step: str, error: ValueError) -> _Misfit:
    misfit = error if isinstance(error, _Misfit) else _Misfit(str(error))
    misfit.path = step + misfit.path
    return misfit


def _message(descriptor: Any) -> _Fill:
    declared = {key_of(field): field for field in descriptor.fields}
    setters: Table[str, _Fill] = Table(lambda key: _setter(declared[key]))

    def fill_message(pb: Any, values: Any) -> None:
        # A row of a DataFrame is no `Mapping`.
        if type(values) is not dict and not hasattr(values, "keys"):
            raise wrong_type("a dict", values)
        for key, value in values.items():
            try:
                if key not in declared:
                    field = _by_other_key(descriptor, key, values)
                    if value is not None:
                        _setter(field)(pb, value)
                elif value is not None:
                    setters[key](pb, value)
            except ValueError as error:
                raise _under(f".{key}", error) from None

    return fill_message


_messages: Table[Any, _Fill] = Table(_message)


def _by_other_key(descriptor: Any, key: Any, values: Mapping[Any, Any]) -> Any:
    """The field that has this JSON name, or the extension of this name."""
    field = find_field(descriptor, key) if isinstance(key, str) else None
    if field is None:
        raise ValueError(f"{descriptor.full_name} has no such field")
    if key_of(field) != key and key_of(field) in values:
        raise ValueError(f"it is given twice, also as {key_of(field)}")
    return field


@by_descriptor
def _setter(field: Any) -> _Fill:
    if reflection.is_map(field):
        return _map(field)
    if field.is_repeated:
        return _list(field)
    store = _scalar(field) if field.message_type is None else _child(field)
    oneof = field.containing_oneof
    if oneof is None or len(oneof.fields) == 1:
        return store
    name = oneof.name

    def store_member(pb: Any, value: Any) -> None:
        if pb.WhichOneof(name):
            other = key_of(reflection.set_member(pb, field))
            raise ValueError(f"{other} of the same oneof is given too")
        store(pb, value)

    return store_member


def _type_taken_as_is(field: Any) -> type | None:
    """upb would take a float that is too large as infinity."""
    needs_check = field.type in (field.TYPE_ENUM, field.TYPE_FLOAT)
    return None if needs_check else plain_type(field)


def _scalar(field: Any) -> _Fill:
    name, as_is = field.name, _type_taken_as_is(field)
    if field.is_extension:
        return lambda pb, value: reflection.put(pb, field, checked(field, value))
    names = reflection.enum_numbers(field.enum_type) if field.enum_type else {}

    def store_scalar(pb: Any, value: Any) -> None:
        if type(value) is not as_is:
            is_name = type(value) is str and value in names
            value = names[value] if is_name else checked(field, value)
        setattr(pb, name, value)

    return store_scalar


def _child(field: Any) -> _Fill:
    fill, get = _messages[field.message_type], reflection.getter(field)

    def store_child(pb: Any, values: Any) -> None:
        child = get(pb)
        child.SetInParent()
        fill(child, values)

    return store_child


def _list(field: Any) -> _Fill:
    fill = _messages[field.message_type] if field.message_type else None
    get, as_is = reflection.getter(field), _type_taken_as_is(field)

    def store_list(pb: Any, elements: Any) -> None:
        if type(elements) is not list:
            elements = _as_list(elements)
        if not elements:
            return
        stored = get(pb)
        for index, value in enumerate(elements):
            try:
                if fill:
                    fill(stored.add(), value)
                else:
                    stored.append(
                        value if type(value) is as_is else checked(field, value)
                    )
            except ValueError as error:
                raise _under(f"[{index}]", error) from None

    return store_list


def _as_list(elements: Any) -> list[Any]:
    is_text = isinstance(elements, str | bytes | bytearray | memoryview)
    is_array = getattr(elements, "ndim", 0) == 1
    if is_text or not (is_array or isinstance(elements, Sequence)):
        raise wrong_type("a list or a one-dimensional array", elements)
    return list(elements)


def _map(field: Any) -> _Fill:
    key_field, value_field = map(field.message_type.fields_by_number.get, (1, 2))
    fill = _messages[value_field.message_type] if value_field.message_type else None
    get, key_type = reflection.getter(field), plain_type(key_field)
    as_is = _type_taken_as_is(value_field)

    def store_map(pb: Any, entries: Any) -> None:
        if type(entries) is not dict and not isinstance(entries, Mapping):
            raise wrong_type("a dict", entries)
        if not entries:
            return
        stored = get(pb)
        for given, value in entries.items():
            try:
                key = given if type(given) is key_type else checked(key_field, given)
                if fill:
                    fill(stored[key], value)
                else:
                    is_plain = type(value) is as_is
                    stored[key] = value if is_plain else checked(value_field, value)
            except ValueError as error:
                raise _under(f"[{given!r}]", error) from None

    return store_map
