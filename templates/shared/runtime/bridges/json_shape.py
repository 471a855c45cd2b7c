"""Describes a type's JSON to pydantic, which makes a JSON schema of it."""

from __future__ import annotations

import contextlib
from importlib import import_module
from typing import Any

from google.protobuf.descriptor import FieldDescriptor as Field

from ..loading import pool
from ..proto_json import well_known
from ..proto_json.names import key_of
from ..proto_json.syntax import JsonError
from ..upb import reflection

_schemas = import_module("pydantic_core.core_schema")


def shape_of(descriptor: Any) -> Any:
    """A core schema, with a definition of each message and enum that it can hold."""
    shapes = _Shapes()
    is_enum = hasattr(descriptor, "values")
    root = shapes.reference(descriptor) if is_enum else shapes.message(descriptor)
    # A loop, since a long chain of types would overflow the stack.
    definitions = [shapes.define(each) for each in shapes.named]
    return _schemas.definitions_schema(root, definitions)


def reference_to(cls: type, descriptor: Any) -> str:
    """pydantic shows the last part of the name, and more where two would clash."""
    return f"{descriptor.full_name}:{id(cls)}"


class _Shapes:
    def __init__(self) -> None:
        self.named: list[Any] = []
        self._references: dict[Any, str] = {}

    def define(self, descriptor: Any) -> Any:
        reference = self._references[descriptor]
        if hasattr(descriptor, "values"):
            names = [value.name for value in descriptor.values]
            return _schemas.literal_schema(names, ref=reference)
        members = {}
        for field in descriptor.fields:
            with contextlib.suppress(JsonError):  # Another field has its key.
                members[key_of(field, False)] = _schemas.typed_dict_field(
                    self._field(field), required=field.is_required
                )
        return _schemas.typed_dict_schema(members, ref=reference)

    def message(self, descriptor: Any) -> Any:
        match descriptor.full_name:
            case well_known.TIMESTAMP:
                return _schemas.datetime_schema()
            case well_known.DURATION:
                return _schemas.str_schema(pattern=r"^-?[0-9]+(\.[0-9]{1,9})?s$")
            case well_known.MASK:
                return _schemas.str_schema()
            case well_known.ANY:
                url = _schemas.typed_dict_field(_schemas.str_schema(), required=False)
                return _schemas.typed_dict_schema(
                    {"@type": url}, extra_behavior="allow"
                )
            case well_known.VALUE:
                return _schemas.any_schema()
            case name if name in well_known.SPECIAL:
                return self._field(descriptor.fields[0])
            case _:
                return self.reference(descriptor)

    def reference(self, descriptor: Any) -> Any:
        if descriptor not in self._references:
            cls = pool.wrapper_class(descriptor)
            self._references[descriptor] = reference_to(cls, descriptor)
            self.named.append(descriptor)
        return _schemas.definition_reference_schema(self._references[descriptor])

    def _field(self, field: Any) -> Any:
        if reflection.is_map(field):
            values = self._element(field.message_type.fields_by_number[2])
            return _schemas.dict_schema(_schemas.str_schema(), values)
        element = self._element(field)
        return _schemas.list_schema(element) if field.is_repeated else element

    def _element(self, field: Any) -> Any:
        match field.cpp_type:
            case Field.CPPTYPE_MESSAGE:
                return self.message(field.message_type)
            case Field.CPPTYPE_ENUM if field.enum_type.full_name == well_known.NULL:
                return _schemas.none_schema()
            case Field.CPPTYPE_ENUM:
                return self.reference(field.enum_type)
            case Field.CPPTYPE_STRING if field.type == Field.TYPE_BYTES:
                return _schemas.str_schema(pattern="^[A-Za-z0-9+/_-]*=*$")
            case Field.CPPTYPE_STRING:
                return _schemas.str_schema()
            case Field.CPPTYPE_BOOL:
                return _schemas.bool_schema()
            case Field.CPPTYPE_FLOAT | Field.CPPTYPE_DOUBLE:
                return _schemas.float_schema()
            case Field.CPPTYPE_INT32:
                return _schemas.int_schema(ge=-(2**31), le=2**31 - 1)
            case Field.CPPTYPE_UINT32:
                return _schemas.int_schema(ge=0, le=2**32 - 1)
            case Field.CPPTYPE_INT64:
                return _schemas.str_schema(pattern="^-?[0-9]+$")
            case _:
                return _schemas.str_schema(pattern="^[0-9]+$")
