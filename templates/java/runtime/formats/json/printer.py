"""`JsonFormat.Printer`."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from ...._shared.proto_json.layout import COMPACT
from ...._shared.proto_json.syntax import JsonError, OutOfRange
from ...._shared.proto_json.writer import Writer
from ...._shared.upb import bad_keys, reflection
from ...descriptors.lookup import upb_field
from ...descriptors.type_registry import EMPTY, TypeRegistry, checked_registry
from ...lang.arguments import ABSENT
from ...lang.exceptions import (
    IllegalArgumentException,
    IllegalStateException,
    InvalidProtocolBufferException,
)
from ...lang.float_text import double_text, float_text
from ...message.field_order import java_key_order
from ...message.json_rules import WRITER
from ..text_streams import Appendable, append, readable_pb
from .spelling import PRETTY, quote

if TYPE_CHECKING:
    from ...descriptors.field import FieldDescriptor
    from ...message.or_builder import MessageOrBuilder


_DEFAULTS = replace(
    WRITER,
    layout=PRETTY,
    quote=quote,
    spell_double=double_text,
    spell_float32=float_text,
    spell_number=double_text,
)


@dataclass(frozen=True, eq=False, repr=False)
class Printer:
    """Prints messages as JSON. Each option returns a new printer."""

    _writer: Writer = _DEFAULTS
    _registry: TypeRegistry = EMPTY

    def usingTypeRegistry(self, registry: TypeRegistry, /) -> Printer:
        """Lets an `Any` hold these types, besides all those of this folder."""
        registry = checked_registry(registry, self._registry)
        return replace(self._with(find_type=registry._resolve), _registry=registry)

    def includingDefaultValueFields(
        self, fields: Iterable[FieldDescriptor] = ABSENT, /
    ) -> Printer:
        """Also prints these fields, or all, when unset; but no message or oneof."""
        if fields is ABSENT:
            return self._printing_unset(_has_printable_default)
        chosen = {upb_field(field).full_name for field in fields or ()}
        if not chosen:
            raise IllegalArgumentException(
                "Non-empty Set must be supplied for includingDefaultValueFields."
            )
        return self._printing_unset(functools.partial(_is_chosen, chosen))

    def alwaysPrintFieldsWithNoPresence(self) -> Printer:
        """Also prints empty lists and maps, and zero in fields that lack `hasX()`."""
        return self._printing_unset(reflection.lacks_presence)

    def printingEnumsAsInts(self) -> Printer:
        """Prints the number of an enum value, not its name."""
        if self._writer.enums_as_numbers:
            raise IllegalStateException(
                "JsonFormat printingEnumsAsInts has already been set."
            )
        return self._with(enums_as_numbers=True)

    def preservingProtoFieldNames(self) -> Printer:
        """Prints field names as the schema spells them, not in lowerCamelCase."""
        return self._with(declared_names=True)

    def omittingInsignificantWhitespace(self) -> Printer:
        """Prints one line, without spaces."""
        return self._with(layout=COMPACT)

    def sortingMapKeys(self) -> Printer:
        """Sorts keys as Java does: strings by UTF-16 unit, and integers as signed."""
        return self._with(map_items=_sorted_as_in_java)

    def appendTo(self, message: MessageOrBuilder, output: Appendable, /) -> None:
        """Writes the JSON to a text stream."""
        append(output, self.print(message))

    def print(self, message: MessageOrBuilder, /) -> str:
        """Returns the JSON; `InvalidProtocolBufferException` if there is none."""
        try:
            return self._writer.write(readable_pb(message))
        except OutOfRange as error:
            raise IllegalArgumentException(str(error)) from None
        except JsonError as error:
            raise InvalidProtocolBufferException(str(error)) from None

    def _with(self, **options: Any) -> Printer:
        return replace(self, _writer=replace(self._writer, **options))

    def _printing_unset(self, picks: Callable[[Any], bool]) -> Printer:
        if self._writer.writes_unset:
            raise IllegalStateException(
                "Only one of the JsonFormat defaults options can be set."
            )
        return self._with(writes_unset=picks)


def _is_chosen(full_names: set[str], field: Any) -> bool:
    return field.full_name in full_names and _has_printable_default(field)


def _has_printable_default(field: Any) -> bool:
    if field.is_repeated or field.is_required:
        return True
    return field.message_type is None and field.containing_oneof is None


def _sorted_as_in_java(pb: Any, field: Any, stored: Any) -> list[tuple[Any, Any]]:
    key_field = field.message_type.fields_by_number[1]
    items = bad_keys.all_items(pb, field, stored)
    return sorted(items, key=lambda item: java_key_order(key_field, item[0]))
