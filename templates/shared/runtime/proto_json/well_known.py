"""The well-known types that have a JSON form of their own."""

from __future__ import annotations

from typing import Any

from google.protobuf.descriptor import FieldDescriptor as Field

from ..loading.tables import by_descriptor
from ..scalars.dates import not_a_timestamp
from ..upb import reflection
from .syntax import JsonError, OutOfRange

ANY = "google.protobuf.Any"
STRUCT = "google.protobuf.Struct"
LIST = "google.protobuf.ListValue"
VALUE = "google.protobuf.Value"
TIMESTAMP = "google.protobuf.Timestamp"
DURATION = "google.protobuf.Duration"
MASK = "google.protobuf.FieldMask"
NULL = "google.protobuf.NullValue"
TIMES = frozenset({TIMESTAMP, DURATION})

_WRAPPED = ("Bool", "Bytes", "Double", "Float", "Int32", "Int64", "String")
_MEMBERS = {
    ANY: ["string type_url = 1", "bytes value = 2"],
    STRUCT: [f"map<string, {VALUE}> fields = 1"],
    LIST: [f"repeated {VALUE} values = 1"],
    VALUE: [
        f"oneof kind: enum {NULL} null_value = 1",
        "oneof kind: double number_value = 2",
        "oneof kind: string string_value = 3",
        "oneof kind: bool bool_value = 4",
        f"oneof kind: {STRUCT} struct_value = 5",
        f"oneof kind: {LIST} list_value = 6",
    ],
    MASK: ["repeated string paths = 1"],
    **{name: ["int64 seconds = 1", "int32 nanos = 2"] for name in TIMES},
    **{
        f"google.protobuf.{kind}Value": [f"{kind.lower()} value = 1"]
        for kind in (*_WRAPPED, "UInt32", "UInt64")
    },
    NULL: ["NULL_VALUE = 0"],
}

SPECIAL = frozenset(_MEMBERS) - {NULL}
"""Inside an `Any`, these stand under the key "value"."""


@by_descriptor
def is_standard(descriptor: Any) -> bool:
    """Whether a message or an enum has a well-known name, and that type's members.

    A schema can give the name to something else.
    """
    if not hasattr(descriptor, "fields"):
        members = [f"{value.name} = {value.number}" for value in descriptor.values]
    elif descriptor.extension_ranges:
        return False
    else:
        members = list(map(_declaration, descriptor.fields))
    expected = _MEMBERS.get(descriptor.full_name)
    return expected is not None and sorted(members) == sorted(expected)


def check(descriptor: Any) -> None:
    """Raises `JsonError` unless a type with a well-known name is the standard one."""
    if not is_standard(descriptor):
        name = descriptor.full_name
        raise JsonError(
            f"{name} has no JSON form, since {descriptor.file.name} does not declare it"
            f" as the well-known type: {'; '.join(_MEMBERS[name])}"
        )


def _declaration(field: Any) -> str:
    if reflection.is_map(field):
        kind = f"map<{', '.join(map(_type_name, field.message_type.fields))}>"
    else:
        label = "repeated " * field.is_repeated + "required " * field.is_required
        kind = label + _type_name(field)
    if (oneof := field.containing_oneof) and len(oneof.fields) > 1:
        kind = f"oneof {oneof.name}: {kind}"
    default = " [default]" * field.has_default_value
    return f"{kind} {field.name} = {field.number}{default}"


def _type_name(field: Any) -> str:
    if field.message_type:
        return str(field.message_type.full_name)
    if field.enum_type:
        return f"enum {field.enum_type.full_name}"
    kinds = (each for each in dir(Field) if each.startswith("TYPE_"))
    name = next(each for each in kinds if getattr(Field, each) == field.type)
    return name.removeprefix("TYPE_").lower()


def write_time(pb: Any) -> str:
    """The string of a `Timestamp` or a `Duration`."""
    try:
        return str(pb.ToJsonString())
    except (ValueError, OverflowError) as error:
        if pb.DESCRIPTOR.full_name == TIMESTAMP:
            # protobuf's own text misstates the range of the nanos.
            raise OutOfRange(not_a_timestamp(pb.seconds, pb.nanos)) from None
        raise OutOfRange(str(error)) from None
