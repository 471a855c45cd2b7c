"""Merges a JSON value, as `syntax.load` gives it, into a upb message."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from google.protobuf.descriptor import FieldDescriptor as Field

from .. import pool, reflection, wire
from . import well_known
from .names import find_field
from .scalars import read_scalar, read_string
from .syntax import JsonError, Number, shown

_DEPTH_LIMIT = 100
_BOOLS = {"true": True, "false": False}
_VALUE_KINDS = {
    type(None): "null_value",
    bool: "bool_value",
    Number: "number_value",
    str: "string_value",
    dict: "struct_value",
    list: "list_value",
}


@dataclass(frozen=True)
class Reader:
    """The options of reading. A field that is set already is an error."""

    # Drops unknown keys and unknown enum values.
    ignore_unknown: bool = False
    quoted_bools: bool = False
    find_type: Callable[[str], Any] = reflection.message_named
    # Is called with each message below the root, once it is read.
    check_child: Callable[[Any], None] | None = None

    def merge(self, value: Any, pb: Any) -> None:
        """Raises `JsonError`, and then leaves in `pb` what was read so far."""
        try:
            self._message(value, pb, 0)
        except RecursionError:
            raise JsonError("Hit recursion limit.") from None

    def _message(self, value: Any, pb: Any, depth: int) -> None:
        if depth > _DEPTH_LIMIT:
            raise JsonError("Hit recursion limit.")
        descriptor = pb.DESCRIPTOR
        name = descriptor.full_name
        if name not in well_known.SPECIAL:
            self._members(_object(value), pb, depth)
        elif name == well_known.ANY:
            self._any(_object(value), pb, depth)
        elif name in well_known.TEXT_READERS:
            well_known.TEXT_READERS[name](read_string(value), pb)
        elif name == well_known.VALUE:
            kind = descriptor.fields_by_name[_VALUE_KINDS[type(value)]]
            # A Value and the Struct or ListValue in it are one level of JSON.
            self._element(value, pb, kind, depth - 1)
        else:
            self._field(value, pb, descriptor.fields[0], depth)
        if depth and self.check_child:
            self.check_child(pb)

    def _members(self, members: dict[str, Any], pb: Any, depth: int) -> None:
        for key, value in members.items():
            field = find_field(pb.DESCRIPTOR, key)
            if field is None:
                if self.ignore_unknown:
                    continue
                raise JsonError(
                    f"Cannot find field: {shown(key)[1:-1]}"
                    f" in message {pb.DESCRIPTOR.full_name}"
                )
            if reflection.is_set(pb, field):
                name = reflection.declared_full_name(field)
                raise JsonError(f"Field {name} has already been set.")
            if value is None and (field.is_repeated or not _holds_null(field)):
                continue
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
        if (descriptor := self.find_type(name)) is None:
            raise JsonError(f"Cannot resolve type: {url}")
        packed = pool.message_class(descriptor)()
        rest = {key: value for key, value in members.items() if key != "@type"}
        if name not in well_known.SPECIAL:
            self._message(rest, packed, depth + 1)
        elif "value" in rest:
            self._message(rest["value"], packed, depth + 1)
        elif rest and not self.ignore_unknown:
            raise JsonError(f'An Any of {name} needs its contents under "value"')
        pb.type_url, pb.value = url, wire.serialize(packed)

    def _field(self, value: Any, pb: Any, field: Any, depth: int) -> None:
        if not field.is_repeated:
            self._element(value, pb, field, depth)
        elif reflection.is_map(field):
            self._map(value, reflection.get(pb, field), field.message_type, depth)
        elif not isinstance(value, list):
            name = pool.declared_name(field)
            raise JsonError(f"Expected an array for {name} but found {shown(value)}")
        else:
            for element in value:
                if element is None and not _holds_null(field):
                    raise JsonError(
                        "Repeated field elements cannot be null in field: "
                        + reflection.declared_full_name(field)
                    )
                self._element(element, pb, field, depth)

    def _map(self, members: Any, stored: Any, entry: Any, depth: int) -> None:
        if not isinstance(members, dict):
            raise JsonError(f"Expect a map object but found: {shown(members)}")
        key_field, field = entry.fields_by_number[1], entry.fields_by_number[2]
        has_bool_keys = key_field.type == Field.TYPE_BOOL
        for text, value in members.items():
            key = read_scalar(
                key_field, _BOOLS.get(text, text) if has_bool_keys else text
            )
            if value is None and not _holds_null(field):
                raise JsonError("Map value cannot be null.")
            if field.message_type is not None:
                if key in stored:
                    del stored[key]
                self._message(value, stored[key], depth + 1)
            elif (scalar := self._scalar(value, field)) is not None:
                stored[key] = scalar

    def _element(self, value: Any, pb: Any, field: Any, depth: int) -> None:
        if field.message_type is not None:
            self._message(value, reflection.child(pb, field), depth + 1)
        elif (scalar := self._scalar(value, field)) is not None:
            reflection.put(pb, field, scalar)

    def _scalar(self, value: Any, field: Any) -> Any:
        """None stands for an enum value that is to be dropped."""
        if field.enum_type is not None:
            return self._enum(value, field)
        if self.quoted_bools and field.type == Field.TYPE_BOOL and type(value) is str:
            value = _BOOLS.get(value, value)
        return read_scalar(field, value)

    def _enum(self, value: Any, field: Any) -> int | None:
        enum = field.enum_type
        if value is None and _holds_null(field):
            return 0
        is_name = isinstance(value, str) and value.isidentifier()
        if is_name and (named := enum.values_by_name.get(value)):
            return int(named.number)
        try:
            number: int = read_scalar(field, value)
        except JsonError:
            may_drop = isinstance(value, str)
        else:
            if not enum.is_closed or number in enum.values_by_number:
                return number
            may_drop = True
        if may_drop and self.ignore_unknown:
            return None
        raise JsonError(
            f"Invalid enum value: {shown(value)} for enum type: {enum.full_name}"
        )


def _object(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise JsonError(f"Expect message object but got: {shown(value)}")
    return value


def _holds_null(field: Any) -> bool:
    kind = field.message_type or field.enum_type
    return kind is not None and kind.full_name in (well_known.VALUE, well_known.NULL)
