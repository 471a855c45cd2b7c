"""Reads wire bytes from each of the sources that Java accepts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from google.protobuf.message import DecodeError

from ..._shared.upb import bad_keys, wire
from ..._shared.upb.reachability import sub_messages
from ..._shared.upb.reflection import is_map
from ..lang.arguments import Bytes, as_bytes, check_registry, wrong_type
from ..lang.exceptions import InvalidProtocolBufferException
from .utf8_checks import CHECKED, check_utf8

if TYPE_CHECKING:
    from ..wire.coded_input import CodedInputStream

Source: TypeAlias = "Bytes | wire.Readable | CodedInputStream"

_UPB_DEPTH_LIMIT = 100


def merge_source(pb: Any, source: Any, extra: tuple[Any, ...] = ()) -> None:
    """Parse `source` into `pb`."""
    data, limit = read_source(source, extra)
    merge_bytes(pb, data, limit)


def read_source(source: Any, extra: tuple[Any, ...]) -> tuple[Bytes, int]:
    """The bytes of `source`, and how deep they may nest.

    `extra` is what Java's overloads take next: an offset and a length, a registry, or
    both. No registry is needed to parse extensions.
    """
    if len(extra) > 3:
        raise TypeError("expected an offset and a length, or a registry, or both")
    if extra and len(extra) != 2:
        check_registry(extra[-1])
    limit = _UPB_DEPTH_LIMIT
    data: Bytes
    if len(extra) > 1:
        data = _slice(source, *extra[:2])
    elif type(source) is bytes:
        data = source
    elif coded := _as_coded(source):
        data, limit = as_bytes(coded._read_rest()), coded._recursion_limit
    else:
        data = _read(source)
    return data, limit


def merge_bytes(pb: Any, data: Bytes, limit: int) -> None:
    """Parse what `read_source` gave into `pb`."""
    try:
        if CHECKED:
            check_utf8(type(pb), data)
        pb.MergeFromString(data)
    except DecodeError as error:
        raise InvalidProtocolBufferException(str(error)) from None
    if limit < _UPB_DEPTH_LIMIT and _depth(type(pb).FromString(data)) > limit:
        raise InvalidProtocolBufferException(
            f"Protocol message had too many levels of nesting: more than {limit}."
        )


def read_delimited(stream: wire.Readable) -> bytes | None:
    """The bytes of the next length-prefixed message, or None at a clean end."""
    if not hasattr(stream, "read"):
        raise wrong_type(stream, "a binary stream")
    try:
        return wire.read_delimited(stream)
    except wire.WireError as error:
        raise InvalidProtocolBufferException(str(error)) from None


def _read(source: Any) -> Bytes:
    if isinstance(source, bytes | bytearray):
        return source
    if isinstance(source, memoryview):
        return source.tobytes()
    if hasattr(source, "read"):
        return wire.read_all(source)
    raise wrong_type(source, "bytes, a binary stream or a CodedInputStream")


def _as_coded(source: object) -> CodedInputStream | None:
    """`source` if it is a `CodedInputStream`. Bytes and files skip the import."""
    if isinstance(source, Bytes) or hasattr(source, "read"):
        return None
    from ..wire.coded_input import CodedInputStream

    return source if isinstance(source, CodedInputStream) else None


def _slice(source: Any, offset: int, length: int) -> bytes:
    data = as_bytes(source)
    if not 0 <= offset <= offset + length <= len(data):
        raise InvalidProtocolBufferException(
            f"{length} bytes from offset {offset} are not within the {len(data)} given"
        )
    return data[offset : offset + length]


def _depth(pb: Any) -> int:
    """The levels below `pb`. The entries of a map are one of them."""
    depth = 0
    for field, stored in pb.ListFields():
        below = (1 + _depth(each) for each in sub_messages(field, stored))
        depth = max(depth, is_map(field) + max(below, default=0))
        for entry in bad_keys.bad_entries(pb, field):
            depth = max(depth, 1 + _depth(entry))
    return depth
