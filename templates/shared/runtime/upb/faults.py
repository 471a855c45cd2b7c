"""Finds what is wrong with bytes that upb has refused, since upb does not say.

It reads them once, with nothing but the descriptors of the type, from whichever pool.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any, ClassVar

from google.protobuf.descriptor import FieldDescriptor as Field

VARINT, FIXED64, DELIMITED, START_GROUP, END_GROUP, FIXED32 = range(6)
DEPTH_LIMIT = 100

_WIDTHS = {FIXED32: 4, FIXED64: 8}
_WIRE_TYPES = {
    **dict.fromkeys((Field.TYPE_FLOAT, Field.TYPE_FIXED32), FIXED32),
    **dict.fromkeys((Field.TYPE_DOUBLE, Field.TYPE_FIXED64), FIXED64),
    **dict.fromkeys((Field.TYPE_STRING, Field.TYPE_BYTES), DELIMITED),
    Field.TYPE_SFIXED32: FIXED32,
    Field.TYPE_SFIXED64: FIXED64,
    Field.TYPE_MESSAGE: DELIMITED,
    Field.TYPE_GROUP: START_GROUP,
}
_LONGEST_VARINT = 10
_LONGEST_TAG_OR_SIZE = 5
_DOUBTFUL_VARINT = re.compile(rb"[\x80-\xff]{9}[\x02-\xff]")
# The field numbers of a MessageSet.
_ITEM, _TYPE_ID, _PAYLOAD = 1, 2, 3


class Fault(Exception):
    """Ends a walk, with a style's words for the cause."""


@dataclass(slots=True)
class Level:
    """A message, a map's entry or a group that the walk is in."""

    descriptor: Any
    """None in a group that the schema does not have."""
    start: int
    end: int
    """A group has no length, and so this is the end of what holds it."""
    group: int = 0
    """The number of the tag that ends it, if it is a group."""
    whole_until: int = 0
    """Where the field that is being read starts."""
    field: Any = None
    """That field, if the schema has it."""
    whole_elements: slice | None = None
    """If that field is packed, the part of it that has been read."""
    message_set: Any = None
    """If this is an item of a MessageSet, the type of the set."""
    item_type: Any = None


class Walker:
    """One walk. A style's subclass has its library's words and order of checks."""

    truncated: ClassVar[str]
    bad_varint: ClassVar[str]
    bad_end_tag: ClassVar[str]
    bad_utf8: ClassVar[str]
    too_deep: ClassVar[str]
    overrun: ClassVar[str]

    def __init__(self, data: bytes | bytearray | memoryview, depth_limit: int) -> None:
        self.data = data
        self.levels: list[Level] = []
        """From the root to the fault, once `find` has found one."""
        self._at = 0
        self._depth_limit = depth_limit
        self._has_overlong_varint = False

    def find(self, descriptor: Any, end: int) -> str | None:
        """The words for the first fault of a message that ends at `end`, if any."""
        self.levels = [Level(descriptor, 0, end)]
        try:
            while self.levels:
                level = self.levels[-1]
                level.whole_until, level.field = self._at, None
                if self._is_at_end(level):
                    self._check_end(level.end)
                    self.levels.pop()
                else:
                    self._read_field(level)
        except Fault as fault:
            return str(fault)
        # Only upb minds a tag or a size that takes more than 32 bits.
        return self.bad_varint if self._has_overlong_varint else None

    def _is_at_end(self, level: Level) -> bool:
        """Whether a message has no more fields. A group ends only with its tag."""
        raise NotImplementedError

    def _reach(self, end: int) -> int:
        """How far a value may be read, in a message or list that ends at `end`."""
        raise NotImplementedError

    def _tag(self, varint: int) -> int:
        """The tag, which has a field number and one of the six wire types."""
        raise NotImplementedError

    def _end_of(self, size: int, outer_end: int, has_parts: bool) -> int:
        """Where a value ends that starts here. A message or a list has parts."""
        raise NotImplementedError

    def _must_be_utf8(self, field: Any) -> bool:
        """Whether a string field refuses other bytes."""
        raise NotImplementedError

    def _check_wire_type(self, field: Any, actual: int, expected: int) -> None:
        """Called if the two differ. Unless it raises, the field is skipped."""

    def _read_field(self, level: Level) -> None:
        tag = self._tag(self._short_varint(level.end))
        number, wire_type = tag >> 3, tag & 7
        if wire_type == END_GROUP and level.group:
            if number != level.group:
                raise Fault(self.bad_end_tag)
            self.levels.pop()
            return
        field = level.field = _field_numbered(level.descriptor, number)
        if field is not None:
            expected = _WIRE_TYPES.get(field.type, VARINT)
            if wire_type == expected:
                self._read_value(level, number, wire_type)
                return
            if wire_type == DELIMITED and field.is_repeated and expected != START_GROUP:
                self._read_packed(level, expected)
                return
            self._check_wire_type(field, wire_type, expected)
            level.field = None
        self._read_unknown(level, number, wire_type)

    def _read_unknown(self, level: Level, number: int, wire_type: int) -> None:
        if level.message_set and (number, wire_type) == (_TYPE_ID, VARINT):
            extension = _field_numbered(level.message_set, self._varint(level.end))
            level.item_type = extension and extension.message_type
        elif level.item_type and (number, wire_type) == (_PAYLOAD, DELIMITED):
            self._enter_message(level.item_type, level.end)
        else:
            self._read_value(level, number, wire_type)
            is_item = (number, wire_type) == (_ITEM, START_GROUP) and level.descriptor
            if is_item and level.descriptor.GetOptions().message_set_wire_format:
                self.levels[-1].message_set = level.descriptor

    def _read_value(self, level: Level, number: int, wire_type: int) -> None:
        field = level.field
        held = field and field.message_type
        if wire_type == END_GROUP:
            raise Fault(self.bad_end_tag)
        if wire_type == START_GROUP:
            self._check_depth()
            self.levels.append(Level(held, self._at, level.end, number))
        elif wire_type != DELIMITED:
            self._skip_number(wire_type, level.end)
        elif held:
            self._enter_message(held, level.end)
        else:
            size = self._short_varint(level.end)
            start, self._at = self._at, self._end_of(size, level.end, has_parts=False)
            if field and field.type == Field.TYPE_STRING:
                self._check_utf8(field, start)

    def _enter_message(self, descriptor: Any, outer_end: int) -> None:
        size = self._short_varint(outer_end)
        self._check_depth()
        end = self._end_of(size, outer_end, has_parts=True)
        self.levels.append(Level(descriptor, self._at, end))

    def _read_packed(self, level: Level, wire_type: int) -> None:
        end = self._end_of(self._short_varint(level.end), level.end, has_parts=True)
        start, present = self._at, min(end, len(self.data))
        # Lists can be long, so go straight to the first element that may be at fault.
        if wire_type != VARINT:
            self._at = present - (present - start) % _WIDTHS[wire_type]
        elif doubtful := _DOUBTFUL_VARINT.search(self.data, start, present):
            self._at = doubtful.start()
        else:
            self._at = present
            while self._at > start and self.data[self._at - 1] > 0x7F:
                self._at -= 1
        while self._at < end:
            level.whole_elements = slice(start, self._at)
            self._skip_number(wire_type, end)
        level.whole_elements = None
        self._check_end(end)

    def _check_end(self, end: int) -> None:
        if self._at > end:
            raise Fault(self.overrun)

    def _check_depth(self) -> None:
        if len(self.levels) > self._depth_limit:
            raise Fault(self.too_deep)

    def _check_utf8(self, field: Any, start: int) -> None:
        try:
            str(self.data[start : self._at], "utf-8")
        except UnicodeDecodeError:
            if self._must_be_utf8(field):
                raise Fault(self.bad_utf8) from None

    def _skip_number(self, wire_type: int, end: int) -> None:
        if wire_type == VARINT:
            self._varint(end)
        elif self._at + _WIDTHS[wire_type] > self._reach(end):
            raise Fault(self.truncated)
        else:
            self._at += _WIDTHS[wire_type]

    def _short_varint(self, end: int) -> int:
        start, value = self._at, self._varint(end)
        if value >> 32 or self._at - start > _LONGEST_TAG_OR_SIZE:
            self._has_overlong_varint = True
        return value

    def _varint(self, end: int) -> int:
        """Raises `truncated` or `bad_varint`. The value may have up to 70 bits."""
        value, reach = 0, self._reach(end)
        for shift in range(0, 7 * _LONGEST_VARINT, 7):
            if self._at >= reach:
                raise Fault(self.truncated)
            byte = self.data[self._at]
            self._at += 1
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
        raise Fault(self.bad_varint)


def _field_numbered(descriptor: Any, number: int) -> Any:
    """The field or extension that has a number, or None."""
    if descriptor is None or number >> 31:
        return None
    field = descriptor.fields_by_number.get(number)
    if field is None and descriptor.is_extendable:
        try:
            return descriptor.file.pool.FindExtensionByNumber(descriptor, number)
        except KeyError:
            return None
    return field
