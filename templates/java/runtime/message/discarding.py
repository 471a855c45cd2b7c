"""Java's `DiscardUnknownFieldsParser`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from ..._shared.loading import pool
from ..._shared.upb import reflection, wire
from ..._shared.upb.reachability import sub_messages
from ..lang.arguments import wrong_type
from ..unknown import entries
from ..wire.wire_format import LENGTH_DELIMITED, VARINT
from .crossing import contents_as
from .field_order import set_fields
from .parser import Parser
from .sources import Input

if TYPE_CHECKING:
    from .message import Message

M = TypeVar("M", bound="Message")


class DiscardUnknownFieldsParser:
    """Makes parsers that drop what the schema does not have."""

    @staticmethod
    def wrap(parser: Parser[M], /) -> Parser[M]:
        """Returns a parser of the same type that keeps no unknown field.

        As in Java, a number that a closed enum lacks does stay.
        """
        if not isinstance(parser, Parser):
            raise wrong_type(parser, "a Parser")
        return _Discarding(parser._class)


class _Discarding(Parser[M]):
    __slots__ = ()

    def _parse(self, given: Input, registry: Any) -> M:
        message = super()._parse(given, registry)
        known = message._shown()._pb
        _discard(known)
        message._pb = contents_as(message._descriptor, known)
        return message


def _discard(root: Any) -> None:
    # upb discards below a message too, so all that stays is noted before any of that.
    found, pending = [], [root]
    while pending:
        pb = pending.pop()
        if unknown := entries.of_message(pb):
            found.append((pb, b"".join(_sift(pb, list(unknown)))))
        for field, stored in set_fields(pb):
            pending += sub_messages(field, stored)
    root.DiscardUnknownFields()  # The walk skips values under keys that are not UTF-8.
    for pb, _ in found:
        pb.DiscardUnknownFields()
    for pb, kept in found:
        pb.MergeFromString(kept)


def _sift(pb: Any, unknown: entries.Entries) -> Iterator[bytes]:
    """The bytes of those unknown fields of a message that are not to be lost."""
    descriptor = pb.DESCRIPTOR
    for number, wire_type, value in unknown:
        field = descriptor.fields_by_number.get(number) or _extension(pb, number)
        if field is None:
            continue
        if wire_type == VARINT and field.enum_type is not None:
            yield wire.encode_varint(number << 3) + wire.encode_varint(value % 2**64)
        elif wire_type == LENGTH_DELIMITED and reflection.is_map(field):
            yield wire.encode_delimited_field(number, _cleaned_entry(field, value))


def _extension(pb: Any, number: int) -> Any:
    try:
        return pb.DESCRIPTOR.file.pool.FindExtensionByNumber(pb.DESCRIPTOR, number)
    except KeyError:
        return None


def _cleaned_entry(field: Any, data: bytes) -> bytes:
    """upb sets a whole entry aside if it has an unknown field."""
    entry = pool.message_class(field.message_type).FromString(data)
    _discard(entry)
    return wire.serialize(entry)
