"""Says as prost does why bytes were refused: the path of fields, and the cause."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..._shared.loading import pool
from ..._shared.upb import faults
from ..._shared.upb.faults import Fault, Level
from ..._shared.upb.reflection import is_map_entry
from ..lang.buffers import Buf
from ..lang.debug import identifier
from ..lang.errors import DecodeError

_WIRE_TYPES = (
    *("Varint", "SixtyFourBit", "LengthDelimited"),
    *("StartGroup", "EndGroup", "ThirtyTwoBit"),
)
_WRAPPERS_FILE = "google/protobuf/wrappers.proto"


def refusal(descriptor: Any, data: bytes, upb_error: Exception) -> DecodeError:
    """The error for bytes that upb has refused as a message of this type."""
    return DecodeError(_words(descriptor, data, len(data)) or str(upb_error))


def reword_with_rest(
    error: DecodeError, descriptor: Any, buf: Buf, span: slice
) -> None:
    """For the message at `span` of a buffer, as prost also reads what follows it."""
    if isinstance(buf, bytes | bytearray | memoryview):
        with memoryview(buf) as view, view.cast("B")[span.start :] as rest:
            if words := _words(descriptor, rest, span.stop - span.start):
                error.args = (words,)


def _words(descriptor: Any, data: bytes | memoryview, end: int) -> str | None:
    walker = _Walker(data, faults.DEPTH_LIMIT)
    cause = walker.find(descriptor, end)
    return cause and ": ".join([*_path(walker.levels), cause])


class _Walker(faults.Walker):
    """prost reads on past the end of a sub-message, and only then compares."""

    truncated = "buffer underflow"
    bad_varint = "invalid varint"
    bad_end_tag = "unexpected end group tag"
    bad_utf8 = "invalid string value: data is not UTF-8 encoded"
    too_deep = "recursion limit reached"
    overrun = "delimited length exceeded"

    def _is_at_end(self, level: Level) -> bool:
        return self._at >= level.end and not level.group

    def _reach(self, end: int) -> int:
        return len(self.data)

    def _tag(self, varint: int) -> int:
        if varint >> 32:
            raise Fault(f"invalid key value: {varint}")
        if varint & 7 >= len(_WIRE_TYPES):
            raise Fault(f"invalid wire type value: {varint & 7}")
        if varint >> 3 == 0:
            raise Fault("invalid tag value: 0")
        return varint

    def _end_of(self, size: int, outer_end: int, has_parts: bool) -> int:
        if self._at + size > len(self.data):
            raise Fault(self.truncated)
        return self._at + size

    def _must_be_utf8(self, field: Any) -> bool:
        return True

    def _check_wire_type(self, field: Any, actual: int, expected: int) -> None:
        names = f"{_WIRE_TYPES[actual]} (expected {_WIRE_TYPES[expected]})"
        raise Fault(f"invalid wire type: {names}")

    def _varint(self, end: int) -> int:
        try:
            value = super()._varint(end)
        except Fault:
            raise Fault(self.bad_varint) from None
        if value >> 64:
            raise Fault(self.bad_varint)
        return value


def _path(levels: list[Level]) -> Iterator[str]:
    """`Struct.field`, from the inside out. Entries and wrappers are no structs."""
    for level in reversed(levels):
        field, owner = level.field, level.descriptor
        if field and not is_map_entry(owner) and owner.file.name != _WRAPPERS_FILE:
            cls = pool.wrapper_class(owner)
            yield f"{identifier(cls.__name__)}.{_public_name(cls, field)}"


def _public_name(cls: Any, field: Any) -> str:
    """A member of a oneof goes by the name of the oneof."""
    if field.is_extension:
        return f"[{field.full_name}]"
    public = {stored: name for name, stored in cls._fields._names.items()}
    return identifier(public.get(field.name) or public[field.containing_oneof.name])
