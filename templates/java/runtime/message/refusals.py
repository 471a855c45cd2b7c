"""Says as Java does why bytes were refused, and what had been parsed by then."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING, Any

from google.protobuf.message import DecodeError

from ..._shared.upb import faults, reflection, wire
from ..._shared.upb.faults import DEPTH_LIMIT, Fault, Level
from ..lang import wire_errors
from ..lang.exceptions import InvalidProtocolBufferException
from .utf8_checks import is_checked

if TYPE_CHECKING:
    from ..lang.arguments import Bytes

_INT_MAX = 2**31 - 1
_LOW_32_BITS = 2**32 - 1
_PAST_UPB_DEPTH = (
    "Protocol message had too many levels of nesting: more than"
    f" {DEPTH_LIMIT}, which setRecursionLimit() cannot raise."
)


def explain(
    target: Any, data: Bytes, otherwise: str, limit: int, is_stream: bool
) -> InvalidProtocolBufferException:
    """Is `sources.refusal`, which loads this module on the first error."""
    walker = _Walker(data, min(limit, DEPTH_LIMIT), is_stream)
    cause = walker.find(target._descriptor, _INT_MAX if is_stream else len(data))
    if cause == walker.too_deep and limit > DEPTH_LIMIT:
        cause = _PAST_UPB_DEPTH
    error = InvalidProtocolBufferException(cause or otherwise)
    cls, levels = target._message_class, walker.levels
    if cls is not target:
        cls, levels = _first_element(cls, levels)
    if levels:
        pb = cls._pb_class()
        # upb may stop earlier, at something that Java takes.
        with contextlib.suppress(DecodeError):
            _merge_until_fault(pb, data, levels)
        error.setUnfinishedMessage(cls._wrap(pb))
    return error


class _Walker(faults.Walker):
    """Java keeps only 32 bits of a tag or a size, and never reads past a limit."""

    truncated = overrun = wire_errors.TRUNCATED
    bad_varint = wire_errors.MALFORMED_VARINT
    bad_end_tag = wire_errors.INVALID_END_TAG
    bad_utf8 = wire_errors.INVALID_UTF8
    too_deep = wire_errors.TOO_DEEP

    def __init__(self, data: Bytes, depth_limit: int, is_stream: bool) -> None:
        super().__init__(data, depth_limit)
        self._is_stream = is_stream
        self._lenient: set[Any] = set()

    def _is_at_end(self, level: Level) -> bool:
        if self._at < self._reach(level.end):
            return False
        if level.group:
            raise Fault(self.bad_end_tag)
        if self._at < level.end and level is not self.levels[0]:
            raise Fault(self.truncated)
        return True

    def _reach(self, end: int) -> int:
        return min(end, len(self.data))

    def _tag(self, varint: int) -> int:
        tag = varint & _LOW_32_BITS
        if tag >> 3 == 0:
            raise Fault(wire_errors.INVALID_TAG)
        if tag & 7 > faults.FIXED32:
            raise Fault(wire_errors.INVALID_WIRE_TYPE)
        return tag

    def _end_of(self, size: int, outer_end: int, has_parts: bool) -> int:
        size &= _LOW_32_BITS
        if size > _INT_MAX:
            raise Fault(wire_errors.NEGATIVE_SIZE)
        end = self._at + size
        if end > _INT_MAX and (has_parts or self._is_stream):
            raise Fault(wire_errors.TOO_LARGE)
        # That a stream is too short for the parts shows only as they are read.
        if end > (outer_end if has_parts else self._reach(outer_end)):
            raise Fault(self.truncated)
        return end

    def _must_be_utf8(self, field: Any) -> bool:
        if field not in self._lenient:
            if is_checked(field):
                return True
            self._lenient.add(field)
        return False


def _first_element(cls: Any, levels: list[Level]) -> tuple[Any, list[Level]]:
    """The class of the outermost unfinished element of a list, and its levels.

    Only a parser attaches a message, and a builder uses one only for these.
    """
    for depth, level in enumerate(levels[:-1], 1):
        field = level.field
        if field is None or field.is_extension or reflection.is_map(field):
            break
        cls = cls._fields[field.name].message_class
        if field.is_repeated:
            return cls, levels[depth:]
    return cls, []


def _merge_until_fault(pb: Any, data: Bytes, levels: list[Level]) -> None:
    """Merges the fields that are whole, and what Java keeps of the one that is not."""
    for level in levels:
        pb.MergeFromString(data[level.start : level.whole_until])
        field = level.field
        if level.whole_elements is not None:
            if elements := bytes(data[level.whole_elements]):
                pb.MergeFromString(wire.encode_delimited_field(field.number, elements))
            return
        if field is None or field.message_type is None or field.is_repeated:
            return
        # Java fills a sub-message in place, but marks it as set only at its end. A
        # member of a oneof it marks first.
        if not reflection.is_set(pb, field) and not _is_in_a_oneof(field):
            return
        pb = reflection.child(pb, field)


def _is_in_a_oneof(field: Any) -> bool:
    """Whether it is a member of a real one. protoc names that of `optional` so."""
    oneof = field.containing_oneof
    if oneof is None:
        return False
    is_named_after_it = oneof.name.lstrip("X") == f"_{field.name.removeprefix('_')}"
    return len(oneof.fields) > 1 or not is_named_after_it
