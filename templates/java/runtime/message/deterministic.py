"""The bytes that Java writes after `useDeterministicSerialization()`.

upb encodes each value as Java does, but has an order of its own for map entries,
extensions and unknown fields. So the values are cut from upb's bytes and put in Java's
order.
"""

from __future__ import annotations

import io
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from google.protobuf.descriptor import FieldDescriptor as Field

from ..._shared.loading import pool
from ..._shared.upb import bad_keys, wire
from ..._shared.upb.reflection import is_map, is_map_entry
from ..unknown import message_sets
from ..unknown.field_set import UnknownFieldSet
from ..wire import encoding
from ..wire.wire_format import (
    END_GROUP,
    FIXED32,
    FIXED64,
    LENGTH_DELIMITED,
    START_GROUP,
    VARINT,
)
from .field_order import java_key_order, set_fields

_FIXED_SIZES = {FIXED32: 4, FIXED64: 8}
_WIRE_TYPES = {
    **dict.fromkeys(
        (Field.TYPE_FLOAT, Field.TYPE_FIXED32, Field.TYPE_SFIXED32), FIXED32
    ),
    **dict.fromkeys(
        (Field.TYPE_DOUBLE, Field.TYPE_FIXED64, Field.TYPE_SFIXED64), FIXED64
    ),
    **dict.fromkeys((Field.TYPE_STRING, Field.TYPE_BYTES), LENGTH_DELIMITED),
}


class _Nested(NamedTuple):
    """The bytes of a message. They are lazy, so that depth costs no Python stack."""

    parts: Iterator[bytes | _Nested]
    has_length: bool = True


_Parts = Iterator[bytes | _Nested]


def deterministic_bytes(pb: Any) -> bytes:
    """Serializes a upb message exactly as Java does when it is deterministic."""
    parts = _entry(pb) if is_map_entry(pb.DESCRIPTOR) else _message(pb)
    open_messages = [(_Nested(parts, has_length=False), bytearray())]
    while True:
        message, data = open_messages[-1]
        for part in message.parts:
            if isinstance(part, _Nested):
                open_messages.append((part, bytearray()))
                break
            data += part
        else:
            open_messages.pop()
            if not open_messages:
                return bytes(data)
            _, outer = open_messages[-1]
            if message.has_length:
                outer += wire.encode_varint(len(data))
            outer += data


def _message(pb: Any) -> _Parts:
    fields = set_fields(pb)
    unknown = UnknownFieldSet._of(pb)
    if message_sets.is_message_set(pb.DESCRIPTOR):
        for field, value in fields:
            yield encoding.message_set_item_start(field.number)
            yield _Nested(_message(value))
            yield encoding.MESSAGE_SET_ITEM_END
        yield message_sets.as_items(unknown)
        return
    has_values = any(f.message_type is None or is_map(f) for f, _ in fields)
    encoded = _split(pb.SerializePartialToString()) if has_values else {}
    for field, value in fields:
        if field.message_type is not None and not is_map(field):
            for each in value if field.is_repeated else [value]:
                yield from _sub_message(field, each)
            continue
        # Unknown fields with the same number come after these.
        count = len(value) if field.is_repeated and not field.is_packed else 1
        records = encoded[field.number][:count]
        yield from _map(pb, field, value, records) if is_map(field) else records
    yield unknown.toByteArray()


def _sub_message(field: Any, pb: Any) -> _Parts:
    if field.type == field.TYPE_GROUP:
        yield encoding.tag(field.number, START_GROUP)
        yield _Nested(_message(pb), has_length=False)
        yield encoding.tag(field.number, END_GROUP)
    else:
        yield encoding.tag(field.number, LENGTH_DELIMITED)
        yield _Nested(_message(pb))


def _map(pb: Any, field: Any, stored: Any, records: list[bytes]) -> _Parts:
    key_field, value_field = field.message_type.fields
    parse_entry = pool.message_class(field.message_type).FromString
    entries = []
    for record in records:
        (encoded_key,) = _split(_payload(record))[key_field.number]
        entries.append((parse_entry(encoded_key).key, encoded_key, record))
    entries.sort(key=lambda each: (java_key_order(key_field, each[0]), each[1]))
    if value_field.message_type is None:
        yield from (record for _, _, record in entries)
        return
    values = dict(bad_keys.all_items(pb, field, stored))
    for key, encoded_key, _ in entries:
        yield encoding.tag(field.number, LENGTH_DELIMITED)
        yield _Nested(iter([encoded_key, *_sub_message(value_field, values[key])]))


def _entry(pb: Any) -> _Parts:
    """A map's entry on its own. Java writes its key and value even if they are zero."""
    encoded = _split(pb.SerializePartialToString())
    for field in pb.DESCRIPTOR.fields:
        if field.message_type is not None:
            yield from _sub_message(field, pb.value)
        else:
            yield encoded[field.number][0] if encoded[field.number] else _zero(field)


def _zero(field: Any) -> bytes:
    wire_type = _WIRE_TYPES.get(field.type, VARINT)
    return encoding.tag(field.number, wire_type) + bytes(_FIXED_SIZES.get(wire_type, 1))


def _split(data: bytes) -> dict[int, list[bytes]]:
    """Cuts valid wire bytes into fields, each with its tag, by number."""
    records = defaultdict(list)
    stream = io.BytesIO(data)
    start = open_groups = 0
    while tag := wire.read_varint(stream):
        wire_type = tag & 7
        if wire_type == VARINT:
            wire.read_varint(stream)
        elif wire_type == LENGTH_DELIMITED:
            stream.seek(wire.read_varint(stream) or 0, io.SEEK_CUR)
        elif wire_type in _FIXED_SIZES:
            stream.seek(_FIXED_SIZES[wire_type], io.SEEK_CUR)
        else:
            open_groups += 1 if wire_type == START_GROUP else -1
        if not open_groups:
            records[tag >> 3].append(data[start : stream.tell()])
            start = stream.tell()
    return records


def _payload(record: bytes) -> bytes:
    """A length-delimited field without its tag and length."""
    stream = io.BytesIO(record)
    wire.read_varint(stream)
    wire.read_varint(stream)
    return stream.read()
