"""Merges a JSON value, as `syntax.load` gives it, into a upb message.

This has all the rules, and the words of every error. `quick_reader` is tried first.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from google.protobuf.descriptor import FieldDescriptor as Field

from ..loading import pool
from ..scalars import dates
from ..upb import reflection, wire
from . import well_known
from .names import find_field
from .scalars import read_scalar, read_string
from .syntax import JsonError, Number, shown

DEPTH_LIMIT = 100
BOOLS = {"true": True, "false": False}
_VALUE_KINDS = {
    type(None): "null_value",
    bool: "bool_value",
    int: "number_value",
    Number: "number_value",
    str: "string_value",
    dict: "struct_value",
    list: "list_value",
}


@dataclass(frozen=True)
class Reader:
    """What all readers of protobuf's JSON agree on; each style has a subclass.

    A field that is set already is an error.
    """

    # Drops unknown keys and unknown enum values.
    ignore_unknown: bool = False
    find_type: Callable[[str, Any], Any] = reflection.message_named

    def merge(self, value: Any, pb: Any, depth: int = 0) -> None:
        """Raises `JsonError`, and then leaves in `pb` what was read so far."""
        try:
            self._message(value, pb, depth)
        except RecursionError:
            raise JsonError("Hit recursion limit.") from None

    def _timestamp(self, text: str) -> int:
        """The nanoseconds since 1970 of a valid timestamp, or `ValueError`."""
        raise NotImplementedError

    def _duration(self, text: str) -> int:
        """The nanoseconds in a valid duration, or `ValueError`."""
        raise NotImplementedError

    def _mask_paths(self, text: str) -> Iterable[str]:
        """The paths of a `FieldMask`."""
        raise NotImplementedError

    def _is_dropped(self, value: Any, field: Any) -> bool:
        """Whether `ignore_unknown` leaves out a value, an element or a map's value."""
        raise NotImplementedError

    def _message(self, value: Any, pb: Any, depth: int) -> None:
        if depth > DEPTH_LIMIT:
            raise JsonError("Hit recursion limit.")
        descriptor = pb.DESCRIPTOR
        name = descriptor.full_name
        if name not in well_known.SPECIAL:
            self._members(_object(value), pb, depth)
            return
        well_known.check(descriptor)
        if name == well_known.ANY:
            self._any(_object(value), pb, depth)
        elif name in well_known.TIMES:
            self._time(read_string(value), pb)
        elif name == well_known.MASK:
            pb.paths.extend(self._mask_paths(read_string(value)))
        elif name == well_known.VALUE:
            self._value(value, pb, depth)
        else:
            self._field(value, pb, descriptor.fields[0], depth)

    def _time(self, text: str, pb: Any) -> None:
        descriptor = pb.DESCRIPTOR
        try:
            if descriptor.full_name == well_known.TIMESTAMP:
                pb.seconds, pb.nanos = divmod(self._timestamp(text), dates.SECOND)
            else:
                length = self._duration(text)
                pb.seconds = dates.towards_zero(length, dates.SECOND)
                pb.nanos = length - pb.seconds * dates.SECOND
        except ValueError:
            kind = descriptor.name.lower()
            raise JsonError(f"Failed to parse {kind}: {shown(text)}") from None

    def _value(self, value: Any, pb: Any, depth: int) -> None:
        kind = pb.DESCRIPTOR.fields_by_name[_VALUE_KINDS[type(value)]]
        # A Value and the Struct or ListValue in it are one level of JSON.
        self._element(value, pb, kind, depth - 1)

    def _members(self, members: dict[str, Any], pb: Any, depth: int) -> None:
        for key, value in members.items():
            try:
                self._member(key, value, pb, depth)
            except JsonError as error:
                error.under(key)
                raise

    def _member(self, key: str, value: Any, pb: Any, depth: int) -> None:
        field = find_field(pb.DESCRIPTOR, key)
        if field is None:
            if self.ignore_unknown:
                return
            raise JsonError(
                f"Cannot find field: {shown(key)[1:-1]}"
                f" in message {pb.DESCRIPTOR.full_name}"
            )
        if reflection.is_set(pb, field):
            name = reflection.declared_full_name(field)
            raise JsonError(f"Field {name} has already been set.")
        if value is None and (field.is_repeated or not holds_null(field)):
            return
        if not field.is_repeated and self.skips(value, field):
            return
        if other := reflection.set_member(pb, field):
            raise JsonError(
                f"Cannot set field {reflection.declared_full_name(field)} because"
                f" another field {reflection.declared_full_name(other)} belonging"
                " to the same oneof has already been set"
            )
        self._field(value, pb, field, depth)

    def _any(self, members: dict[str, Any], pb: Any, depth: int) -> None:
        if not members:
            return
        if "@type" not in members:
            raise JsonError('Missing type url when parsing: an Any needs "@type"')
        url = read_string(members["@type"])
        _, slash, name = url.rpartition("/")
        if not slash:
            raise JsonError(f"Invalid type url found: {url}")
        if (descriptor := self.find_type(name, pb.DESCRIPTOR)) is None:
            raise JsonError(self._unresolved(url))
        packed = pool.message_class(descriptor)()
        rest = {key: value for key, value in members.items() if key != "@type"}
        if name not in well_known.SPECIAL:
            self._message(rest, packed, depth + 1)
        elif "value" in rest:
            try:
                self._message(rest["value"], packed, depth + 1)
            except JsonError as error:
                error.under("value")
                raise
        elif rest and not self.ignore_unknown:
            raise JsonError(f'An Any of {name} needs its contents under "value"')
        pb.type_url, pb.value = url, wire.serialize(packed)

    def _unresolved(self, url: str) -> str:
        """What to say of an `Any` whose type is not in this folder."""
        return f"Cannot resolve type: {url}"

    def _field(self, value: Any, pb: Any, field: Any, depth: int) -> None:
        if not field.is_repeated:
            self._element(value, pb, field, depth)
        elif reflection.is_map(field):
            self._map(value, reflection.get(pb, field), field.message_type, depth)
        elif not isinstance(value, list):
            name = pool.declared_name(field)
            raise JsonError(f"Expected an array for {name} but found {shown(value)}")
        else:
            for index, element in enumerate(value):
                try:
                    self._append(element, pb, field, depth)
                except JsonError as error:
                    error.under(index)
                    raise

    def _append(self, value: Any, pb: Any, field: Any, depth: int) -> None:
        if self.skips(value, field):
            return
        if value is None and not holds_null(field):
            raise JsonError(
                "Repeated field elements cannot be null in field: "
                + reflection.declared_full_name(field)
            )
        self._element(value, pb, field, depth)

    def _map(self, members: Any, stored: Any, entry: Any, depth: int) -> None:
        if not isinstance(members, dict):
            raise JsonError(f"Expect a map object but found: {shown(members)}")
        for key, value in members.items():
            try:
                self._entry(key, value, stored, entry, depth)
            except JsonError as error:
                error.under(key)
                raise

    def _entry(self, key: str, value: Any, stored: Any, entry: Any, depth: int) -> None:
        key_field, field = entry.fields_by_number[1], entry.fields_by_number[2]
        is_bool = key_field.type == Field.TYPE_BOOL
        stored_key = read_scalar(key_field, BOOLS.get(key, key) if is_bool else key)
        if self.skips(value, field):
            return
        if value is None and not holds_null(field):
            raise JsonError("Map value cannot be null.")
        if field.message_type is None:
            stored[stored_key] = self.scalar(value, field)
        else:
            if stored_key in stored:
                del stored[stored_key]
            self._message(value, stored[stored_key], depth + 1)

    def _element(self, value: Any, pb: Any, field: Any, depth: int) -> None:
        if field.message_type is not None:
            self._message(value, reflection.child(pb, field), depth + 1)
        else:
            reflection.put(pb, field, self.scalar(value, field))

    def skips(self, value: Any, field: Any) -> bool:
        """Whether a value of a field is left out."""
        return self.ignore_unknown and self._is_dropped(value, field)

    def scalar(self, value: Any, field: Any) -> Any:
        """What upb stores for a value of a field that holds no message."""
        if field.enum_type is None:
            return read_scalar(field, value)
        if (number := enum_number(value, field)) is None:
            name = field.enum_type.full_name
            raise JsonError(f"Invalid enum value: {shown(value)} for enum type: {name}")
        return number


def enum_number(value: Any, field: Any) -> int | None:
    """The number that a value of an enum field stands for, or None."""
    enum = field.enum_type
    if value is None and holds_null(field):
        return 0
    is_name = isinstance(value, str) and value.isidentifier()
    if is_name and (named := enum.values_by_name.get(value)):
        return int(named.number)
    try:
        number: int = read_scalar(field, value)
    except JsonError:
        return None
    return number if not enum.is_closed or number in enum.values_by_number else None


def _object(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise JsonError(f"Expect message object but got: {shown(value)}")
    return value


def holds_null(field: Any) -> bool:
    """Whether `null` is a value of the field, and not the lack of one."""
    kind = field.message_type or field.enum_type
    if kind is None or kind.full_name not in (well_known.VALUE, well_known.NULL):
        return False
    well_known.check(kind)
    return True
