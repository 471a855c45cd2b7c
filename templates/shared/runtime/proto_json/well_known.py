"""The well-known types that have a JSON form of their own."""

from __future__ import annotations

from typing import Any

from ..scalars.dates import not_a_timestamp
from .syntax import OutOfRange

ANY = "google.protobuf.Any"
STRUCT = "google.protobuf.Struct"
LIST = "google.protobuf.ListValue"
VALUE = "google.protobuf.Value"
TIMESTAMP = "google.protobuf.Timestamp"
DURATION = "google.protobuf.Duration"
MASK = "google.protobuf.FieldMask"
NULL = "google.protobuf.NullValue"
WRAPPERS = frozenset(
    f"google.protobuf.{kind}Value"
    for kind in [
        "Bool",
        "Bytes",
        "Double",
        "Float",
        "Int32",
        "Int64",
        "String",
        "UInt32",
        "UInt64",
    ]
)

TIMES = frozenset({TIMESTAMP, DURATION})
SPECIAL = frozenset({ANY, STRUCT, LIST, VALUE, MASK, *TIMES, *WRAPPERS})
"""Inside an `Any`, these stand under the key "value"."""


def write_time(pb: Any) -> str:
    """The string of a `Timestamp` or a `Duration`."""
    try:
        return str(pb.ToJsonString())
    except (ValueError, OverflowError) as error:
        if pb.DESCRIPTOR.full_name == TIMESTAMP:
            # protobuf's own text misstates the range of the nanos.
            raise OutOfRange(not_a_timestamp(pb.seconds, pb.nanos)) from None
        raise OutOfRange(str(error)) from None
