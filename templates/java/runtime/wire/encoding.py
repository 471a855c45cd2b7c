"""The bytes of single values, for CodedOutputStream to write or to count."""

from __future__ import annotations

import math
import struct
from typing import Protocol

from ..._shared.upb.wire import encode_varint
from ..lang.arguments import wrong_type
from ..lang.byte_arrays import signed
from ..lang.exceptions import IllegalArgumentException

MESSAGE_SET_ITEM_END = b"\x0c"


class Serializable(Protocol):
    """A message or an UnknownFieldSet."""

    def toByteArray(self) -> bytes: ...


def bits_of(value: int, width: int) -> int:
    """Returns the bits of a number that fits in `width` bits, signed or unsigned."""
    if not isinstance(value, int):
        raise wrong_type(value, "int")
    if not -(1 << (width - 1)) <= value < 1 << width:
        raise IllegalArgumentException(f"{value} does not fit in {width} bits")
    return value & ((1 << width) - 1)


def varint(value: int, width: int) -> bytes:
    return encode_varint(bits_of(value, width))


def int32(value: int) -> bytes:
    """A negative int32 takes ten bytes, so that it reads back as an int64 too."""
    return varint(signed(bits_of(value, 32), 32), 64)


def zigzag(value: int, width: int) -> int:
    value = signed(bits_of(value, width), width)
    return (value << 1) ^ (value >> (width - 1))


def fixed(value: int, width: int) -> bytes:
    return bits_of(value, width).to_bytes(width // 8, "little")


def float32(value: float) -> bytes:
    try:
        return struct.pack("<f", value)
    except OverflowError:
        return struct.pack("<f", math.copysign(math.inf, value))


def tag(number: int, wire_type: int) -> bytes:
    return varint(number << 3 | wire_type, 32)


def delimited(data: bytes | memoryview) -> bytes:
    return varint(len(data), 32) + data


def serialized(message: Serializable) -> bytes:
    if not hasattr(message, "toByteArray"):
        raise wrong_type(message, "a message")
    return message.toByteArray()


def message_set_item(number: int, data: bytes | memoryview) -> bytes:
    """Group 1, holding the extension's number as field 2 and its bytes as field 3."""
    return message_set_item_start(number) + delimited(data) + MESSAGE_SET_ITEM_END


def message_set_item_start(number: int) -> bytes:
    """What an item has before the length of its bytes."""
    return b"\x0b\x10" + varint(number, 32) + b"\x1a"
