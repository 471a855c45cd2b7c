"""Unknown fields as a flat run of values, in the order in which Java prints them.

Far lighter than an UnknownFieldSet. Sets that are equal give the same run.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any
from zlib import crc32

from google.protobuf import unknown_fields

from ..wire.coded_input import CodedInputStream
from ..wire.wire_format import FIXED32, FIXED64, LENGTH_DELIMITED, START_GROUP, VARINT
from . import message_sets
from .field_set import UnknownFieldSet

Entries = Iterable[tuple[int, int, Any]]
"""A number, a wire type and a value. That of a group is `Entries` again."""

_WIRE_TYPES = (VARINT, FIXED32, FIXED64, LENGTH_DELIMITED, START_GROUP)
_READERS = {
    VARINT: CodedInputStream.readUInt64,
    FIXED32: CodedInputStream.readFixed32,
    FIXED64: CodedInputStream.readFixed64,
}
_SIZE_OF_A_VIEW = 200


def of_set(fields: UnknownFieldSet) -> Entries:
    """The entries of a set."""
    for number, field in fields._fields.items():
        values: Any
        for wire_type, values in zip(_WIRE_TYPES, field._values, strict=True):
            for value in map(of_set, values) if wire_type == START_GROUP else values:
                yield number, wire_type, value


def of_message(pb: Any) -> Entries:
    """The entries of a upb message's own unknown fields."""
    if message_sets.is_message_set(pb.DESCRIPTOR):
        return of_set(UnknownFieldSet._of(pb))
    fields: Any = unknown_fields.UnknownFieldSet(pb)
    return _of_upb(fields) if len(fields) else ()


def of_bytes(data: bytes | memoryview) -> Entries:
    """Raises as `UnknownFieldSet.parseFrom` does.

    A long value is a view of `data`, so that nested ones are not copied at each level.
    """
    view: Any = memoryview(data)
    return _read(CodedInputStream(view))


def checksum(entries: Entries, code: int) -> int:
    """The CRC-32 `code`, carried on over the entries and their end."""
    for number, wire_type, value in entries:
        code = crc32(b"%d %d:" % (number, wire_type), code)
        if wire_type == START_GROUP:
            code = checksum(value, code)
        else:
            code = crc32(b"%d," % value if isinstance(value, int) else value, code)
    return crc32(b";", code)


def _place(number: int, wire_type: int) -> int:
    return number * len(_WIRE_TYPES) + _WIRE_TYPES.index(wire_type)


def _of_upb(fields: Any) -> Entries:
    fields = list(fields)  # Lets go of upb's own list before the sort needs room.
    fields.sort(key=lambda each: _place(each.field_number, each.wire_type))
    for each in fields:
        value = _of_upb(each.data) if each.wire_type == START_GROUP else each.data
        yield each.field_number, each.wire_type, value


def _read(source: CodedInputStream) -> Entries:
    return sorted(_in_wire_order(source), key=lambda e: _place(e[0], e[1])) or ()


def _in_wire_order(source: CodedInputStream) -> Iterator[tuple[int, int, Any]]:
    while tag := source.readTag():
        number, wire_type = tag >> 3, tag & 7
        value: Any
        if wire_type in _READERS:
            value = _READERS[wire_type](source)
        elif wire_type == LENGTH_DELIMITED:
            value = source.readByteArray()
            value = bytes(value) if len(value) < _SIZE_OF_A_VIEW else value
        elif wire_type == START_GROUP:
            source._enter_group()
            value = _read(source)
            source._leave_group(number)
        else:
            source.skipField(tag)  # Raises, unless an open group ends here.
            return
        yield number, wire_type, value
