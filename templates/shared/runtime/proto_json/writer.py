"""Turns a upb message into a JSON value: dicts, lists, strings, numbers and None."""

from __future__ import annotations

import base64
import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from google.protobuf.descriptor import FieldDescriptor as Field
from google.protobuf.message import DecodeError

from ..loading import pool
from ..upb import bad_keys, reflection
from . import well_known
from .names import key_of
from .syntax import JsonError, OutOfRange


class Float32(float):
    """The value of a `float` field, which needs fewer digits than a double."""


class Base64(str):
    """The value of a `bytes` field, in which Java escapes nothing."""


class EmptyAny(dict[str, Any]):
    """An `Any` that holds nothing, which Java lays out unlike other empty objects."""


def _items_by_key(pb: Any, field: Any, stored: Any) -> list[tuple[Any, Any]]:
    keys = list(stored)
    if bad_keys.any_in(keys):
        raise JsonError(
            f"A key of {reflection.declared_full_name(field)} is not UTF-8."
        )
    return [(key, stored[key]) for key in sorted(keys)]


@dataclass(frozen=True)
class Writer:
    """The options of writing. None is a lambda, so that a writer pickles."""

    write_mask: Callable[[Any], str]
    declared_names: bool = False
    enums_as_numbers: bool = False
    write_time: Callable[[Any], str] = well_known.write_time
    # Spells the number of a `Value`.
    write_number: Callable[[float], float] = float
    write_float32: Callable[[float], float] = Float32
    field_order: Callable[[Any], Any] = operator.attrgetter("number")
    # Picks the fields that are written even when they are not set.
    writes_unset: Callable[[Any], bool] | None = None
    find_type: Callable[[str], Any] = reflection.message_named
    map_items: Callable[[Any, Any, Any], list[tuple[Any, Any]]] = _items_by_key
    # upb hands over a proto2 string as bytes when it is not UTF-8.
    decode: Callable[[bytes], str] = operator.methodcaller("decode", errors="replace")

    def write(self, pb: Any) -> Any:
        """Raises `JsonError` for a message that has no JSON form."""
        try:
            return self._message(pb)
        except RecursionError:
            raise JsonError("The message is nested too deep to write.") from None

    def _message(self, pb: Any) -> Any:
        name = pb.DESCRIPTOR.full_name
        if name not in well_known.SPECIAL:
            return self._members(pb)
        if name == well_known.ANY:
            return self._any(pb)
        if name == well_known.MASK:
            return self.write_mask(pb)
        if name in well_known.TIMES:
            return self.write_time(pb)
        if name == well_known.VALUE:
            return self._value(pb)
        field = pb.DESCRIPTOR.fields[0]
        return self._field(pb, field, reflection.get(pb, field))

    def _members(self, pb: Any) -> dict[str, Any]:
        fields = dict(pb.ListFields())
        if reflection.is_map_entry(pb.DESCRIPTOR):
            fields = {each: reflection.get(pb, each) for each in pb.DESCRIPTOR.fields}
        elif self.writes_unset:
            for field in filter(self.writes_unset, pb.DESCRIPTOR.fields):
                fields.setdefault(field, reflection.get(pb, field))
        members: dict[str, Any] = {}
        for field in sorted(fields, key=self.field_order):
            key = key_of(field, self.declared_names)
            if key in members:
                name = pb.DESCRIPTOR.full_name
                raise JsonError(f'Two fields of {name} would have the key "{key}".')
            members[key] = self._field(pb, field, fields[field])
        return members

    def _any(self, pb: Any) -> dict[str, Any]:
        if not pb.type_url and not pb.value:
            return EmptyAny()
        _, slash, name = pb.type_url.rpartition("/")
        if not slash:
            raise JsonError(f"Invalid type url found: {pb.type_url}")
        if (descriptor := self.find_type(name)) is None:
            raise JsonError(f"Cannot find type for url: {pb.type_url}")
        try:
            packed = pool.message_class(descriptor).FromString(pb.value)
        except DecodeError as error:
            raise JsonError(str(error)) from None
        value = self._message(packed)
        members = {"value": value} if name in well_known.SPECIAL else value
        return {"@type": pb.type_url, **members}

    def _value(self, pb: Any) -> Any:
        if not math.isfinite(pb.number_value):
            raise OutOfRange(
                "google.protobuf.Value cannot encode double values for infinity or"
                " nan, because they would be parsed as a string."
            )
        if pb.HasField("number_value"):
            return self.write_number(pb.number_value)
        kinds = pb.ListFields()
        return self._element(*kinds[0]) if kinds else None

    def _field(self, pb: Any, field: Any, stored: Any) -> Any:
        if not field.is_repeated:
            return self._element(field, stored)
        if not reflection.is_map(field):
            return [self._element(field, element) for element in stored]
        value_field = field.message_type.fields_by_number[2]
        return {
            self._key(key): self._element(value_field, value)
            for key, value in self.map_items(pb, field, stored)
        }

    def _key(self, key: Any) -> str:
        if isinstance(key, int):
            return str(key).lower()
        return self.decode(key) if bad_keys.is_bad(key) else str(key)

    def _element(self, field: Any, value: Any) -> Any:
        match field.cpp_type:
            case Field.CPPTYPE_MESSAGE:
                return self._message(value)
            case Field.CPPTYPE_STRING if field.type == Field.TYPE_BYTES:
                return Base64(base64.b64encode(value).decode())
            case Field.CPPTYPE_STRING if isinstance(value, bytes):
                return self.decode(value)
            case Field.CPPTYPE_INT64 | Field.CPPTYPE_UINT64:
                return str(value)
            case Field.CPPTYPE_FLOAT | Field.CPPTYPE_DOUBLE if not math.isfinite(value):
                return {math.inf: "Infinity", -math.inf: "-Infinity"}.get(value, "NaN")
            case Field.CPPTYPE_FLOAT:
                return self.write_float32(value)
            case Field.CPPTYPE_ENUM if field.enum_type.full_name == well_known.NULL:
                return None
            case Field.CPPTYPE_ENUM if not self.enums_as_numbers:
                return reflection.enum_names(field.enum_type).get(value, value)
            case _:
                return value
