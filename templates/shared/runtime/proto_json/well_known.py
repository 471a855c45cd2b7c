"""The well-known types that have a JSON form of their own."""

from __future__ import annotations

import re
from datetime import datetime, timedelta
from typing import Any

from ..dates import MAX_DURATION_SECONDS, fraction_nanos, not_a_timestamp
from .syntax import JsonError, OutOfRange, shown

ANY = "google.protobuf.Any"
STRUCT = "google.protobuf.Struct"
LIST = "google.protobuf.ListValue"
VALUE = "google.protobuf.Value"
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

_TIMESTAMP_TYPE = "google.protobuf.Timestamp"
_TIMESTAMP = re.compile(
    r"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d{1,9}))?"
    r"(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))",
    re.ASCII,
)
_DURATION = re.compile(r"(-?)(\d{1,20})(?:\.(\d{1,9}))?s", re.ASCII)
_EPOCH = datetime(1970, 1, 1)
_SECOND = timedelta(seconds=1)


def write_text(pb: Any) -> str:
    """The string of a message that is one of `TEXT_READERS`."""
    try:
        return str(pb.ToJsonString())
    except (ValueError, OverflowError) as error:
        if pb.DESCRIPTOR.full_name == _TIMESTAMP_TYPE:
            # protobuf's own text misstates the range of the nanos.
            raise OutOfRange(not_a_timestamp(pb.seconds, pb.nanos)) from None
        raise OutOfRange(str(error)) from None


def _read_timestamp(text: str, pb: Any) -> None:
    error = JsonError(f"Failed to parse timestamp: {shown(text)}")
    if not (match := _TIMESTAMP.fullmatch(text)):
        raise error
    local, fraction, sign, hours, minutes = match.groups("0")
    offset = timedelta(hours=int(hours), minutes=int(minutes))
    try:
        moment = datetime.fromisoformat(local) + (offset if sign == "-" else -offset)
    except (ValueError, OverflowError):
        raise error from None
    pb.seconds, pb.nanos = (moment - _EPOCH) // _SECOND, fraction_nanos(fraction)


def _read_duration(text: str, pb: Any) -> None:
    match = _DURATION.fullmatch(text)
    if not match or int(match[2]) > MAX_DURATION_SECONDS:
        raise JsonError(f"Failed to parse duration: {shown(text)}")
    sign = -1 if match[1] else 1
    pb.seconds, pb.nanos = sign * int(match[2]), sign * fraction_nanos(match[3] or "")


def _read_field_mask(text: str, pb: Any) -> None:
    pb.paths.extend(
        re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), path)
        for path in text.split(",")
        if path
    )


TEXT_READERS = {
    _TIMESTAMP_TYPE: _read_timestamp,
    "google.protobuf.Duration": _read_duration,
    MASK: _read_field_mask,
}

SPECIAL = frozenset({ANY, STRUCT, LIST, VALUE, *WRAPPERS, *TEXT_READERS})
"""Inside an `Any`, these stand under the key "value"."""
