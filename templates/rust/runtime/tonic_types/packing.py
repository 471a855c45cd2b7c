"""Converts a detail to and from its message in `google.rpc`."""

from __future__ import annotations

import dataclasses
from datetime import timedelta
from typing import Any, TypeVar

from ...google.protobuf import Any as AnyMessage
from ...google.protobuf import Duration
from ..fields.lists import Vec
from ..fields.maps import HashMap
from . import details, pb
from .base import Detail, Struct

D = TypeVar("D", bound=Detail)

_MESSAGES: dict[type[Struct], Any] = {
    details.BadRequest: pb.BadRequest,
    details.DebugInfo: pb.DebugInfo,
    details.ErrorInfo: pb.ErrorInfo,
    details.Help: pb.Help,
    details.LocalizedMessage: pb.LocalizedMessage,
    details.PreconditionFailure: pb.PreconditionFailure,
    details.QuotaFailure: pb.QuotaFailure,
    details.RequestInfo: pb.RequestInfo,
    details.ResourceInfo: pb.ResourceInfo,
    details.RetryInfo: pb.RetryInfo,
    details.FieldViolation: pb.FieldViolation,
    details.HelpLink: pb.Link,
    details.PreconditionViolation: pb.PreconditionViolation,
    details.QuotaViolation: pb.QuotaViolation,
}
_STRUCTS = {message: struct for struct, message in _MESSAGES.items()}
_RESPELLED = {"futura_quota_value": "future_quota_value"}


def packed(detail: Detail) -> AnyMessage:
    """The detail as a status holds it."""
    if isinstance(detail, details.RetryInfo):
        detail = details.RetryInfo.new(detail.retry_delay)
    value = _to_message(detail).encode_to_vec()
    return AnyMessage(type_url=detail.TYPE_URL, value=value)


def unpacked(data: bytes, kind: type[D]) -> D:
    """The detail in the bytes of its message; raises `DecodeError`."""
    detail: D = _from_message(_MESSAGES[kind].decode(data))
    return detail


def _to_message(value: Any) -> Any:
    if isinstance(value, list):
        return [_to_message(each) for each in value]
    if type(value) not in _MESSAGES:
        return value
    # Empty fields are left out, since the user's own copy of the schema may be older.
    empty = vars(type(value)())
    fields: dict[Any, Any] = {
        _RESPELLED.get(name, name): _to_message(getattr(value, name))
        for name in empty
        if getattr(value, name) != empty[name]
    }
    return _MESSAGES[type(value)](**fields)


def _from_message(value: Any) -> Any:
    if isinstance(value, Vec):
        return [_from_message(each) for each in value]
    if isinstance(value, HashMap):
        return dict(value)
    if isinstance(value, Duration):
        # As in tonic, a negative delay is none.
        micros = max((value.seconds * 10**9 + value.nanos) // 1000, 0)
        longest = details.RetryInfo.MAX_RETRY_DELAY // timedelta.resolution
        return timedelta(microseconds=min(micros, longest))
    if type(value) not in _STRUCTS:
        return value
    struct = _STRUCTS[type(value)]
    names = {f.name: _RESPELLED.get(f.name, f.name) for f in dataclasses.fields(struct)}
    present = {own: name for own, name in names.items() if hasattr(value, name)}
    return struct(
        **{own: _from_message(getattr(value, name)) for own, name in present.items()}
    )
