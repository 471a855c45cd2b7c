"""Reads wire bytes from each of the sources that Java accepts.

A `target` is the class of the message that is parsed, or of the builder that is merged
into. It decides which unfinished message an error has.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from google.protobuf.message import DecodeError

from ..._shared.upb import bad_keys, wire
from ..._shared.upb.reachability import sub_messages
from ..._shared.upb.reflection import is_map
from ..lang import wire_errors
from ..lang.arguments import ABSENT, Bytes, as_bytes, check_registry, wrong_type
from ..lang.exceptions import InvalidProtocolBufferException
from .utf8_checks import CHECKED, check_utf8

if TYPE_CHECKING:
    from ..wire.coded_input import CodedInputStream

Source: TypeAlias = "Bytes | wire.Readable | CodedInputStream"
Input: TypeAlias = tuple[Bytes, int, bool]
"""Wire bytes, how deep they may nest, and whether they came from a stream."""

_UPB_DEPTH_LIMIT = 100


def read_source(source: Any, extra: tuple[Any, ...]) -> Input:
    """All of `source`.

    `extra` is what Java's overloads take next: an offset and a length, a registry, or
    both. No registry is needed to parse extensions.
    """
    if len(extra) > 3:
        raise TypeError("expected an offset and a length, or a registry, or both")
    if extra and len(extra) != 2:
        check_registry(extra[-1])
    limit, is_stream = _UPB_DEPTH_LIMIT, False
    data: Bytes
    if len(extra) > 1:
        data = _slice(source, *extra[:2])
    elif type(source) is bytes:
        data = source
    elif coded := _as_coded(source):
        data, limit = as_bytes(coded._read_rest()), coded._recursion_limit
        is_stream = coded._limit is None
    else:
        data, is_stream = _read(source), hasattr(source, "read")
    return data, limit, is_stream


def registry_in(extra: tuple[Any, ...]) -> Any:
    """The registry among the arguments that `read_source` took, or `ABSENT`."""
    return extra[-1] if len(extra) % 2 else ABSENT


def merge_input(target: Any, pb: Any, given: Input) -> None:
    """Parse what `read_source` or `read_delimited` gave into `pb`."""
    data, limit, is_stream = given
    try:
        if CHECKED:
            check_utf8(type(pb), data)
        pb.MergeFromString(data)
    except DecodeError as error:
        raise refusal(target, data, str(error), limit, is_stream) from None
    if limit < _UPB_DEPTH_LIMIT and _depth(type(pb).FromString(data)) > limit:
        too_deep = refusal(target, data, wire_errors.TOO_DEEP, limit, is_stream)
        # Java may stop earlier, at a bad string in a map, which is no fault here.
        too_deep.args = (wire_errors.TOO_DEEP,)
        raise too_deep


def read_delimited(
    target: Any, stream: wire.Readable, registry: object
) -> Input | None:
    """The next length-prefixed message, or None at a clean end."""
    if not hasattr(stream, "read"):
        raise wrong_type(stream, "a binary stream")
    try:
        size = wire.read_varint(stream)
    except wire.Truncated:
        raise InvalidProtocolBufferException(wire_errors.TRUNCATED) from None
    except wire.BadVarint:
        raise InvalidProtocolBufferException(wire_errors.MALFORMED_VARINT) from None
    if size is None:
        return None
    if size >> 31:
        cause = wire_errors.NEGATIVE_SIZE if size >> 31 & 1 else wire_errors.TOO_LARGE
        raise InvalidProtocolBufferException(cause)
    try:
        data = wire.read_exactly(stream, size)
    except wire.Truncated as error:
        received = error.received
    else:
        check_registry(registry)
        return data, _UPB_DEPTH_LIMIT, True
    raise refusal(target, received, wire_errors.TRUNCATED, is_stream=True)


def refusal(
    target: Any,
    data: Bytes,
    otherwise: str,
    limit: int = _UPB_DEPTH_LIMIT,
    is_stream: bool = False,
) -> InvalidProtocolBufferException:
    """The exception for `data`, with the words `otherwise` if Java sees no fault."""
    from .refusals import explain

    return explain(target, data, otherwise, limit, is_stream)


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
