"""Merges text into a upb message, by Java's rules and with Java's errors."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from google.protobuf.descriptor import FieldDescriptor as Field

from ...._shared.loading import pool
from ...._shared.loading.tables import by_descriptor
from ...._shared.scalars import floats, long_text
from ...._shared.upb import reflection, wire
from ...descriptors.type_registry import EMPTY, TypeRegistry
from ...message.text_printer import field_name, is_any
from .errors import ParseException
from .tokens import Tokens

_INTEGERS = {
    Field.CPPTYPE_INT32: (32, True),
    Field.CPPTYPE_INT64: (64, True),
    Field.CPPTYPE_UINT32: (32, False),
    Field.CPPTYPE_UINT64: (64, False),
}
_TYPE_URL = re.compile(r"(?!/)[\w.~!$&()*+,;=/%-]+/([A-Za-z_][\w.]*)", re.ASCII)
_BAD_PERCENT = re.compile("%(?![0-9a-fA-F]{2})")
_SKIPPABLE = re.compile(r"[+-]?\.?\w", re.ASCII)
_TOO_DEEP = "Message is nested too deep"


@dataclass(frozen=True)
class Options:
    """What a `TextFormat.Parser.Builder` sets."""

    registry: TypeRegistry = EMPTY
    allow_unknown_fields: bool = False
    allow_unknown_extensions: bool = False
    forbid_overwrites: bool = False
    recursion_limit: int = 100


class Merger:
    """One pass over one text."""

    def __init__(self, text: str, options: Options) -> None:
        self._tokens = Tokens(text)
        self._options = options
        self._depth = 0
        # A line for each unknown field, and the place of the first that is refused.
        self._unknown = bytearray()
        self._refused_at: tuple[int, int] | None = None

    def merge(self, pb: Any) -> None:
        try:
            while self._tokens.current:
                self._field(pb)
        except RecursionError:
            raise self._tokens.error(_TOO_DEEP) from None
        if self._refused_at:
            names = self._unknown.decode()
            message = f"Input contains unknown fields and/or extensions:{names}"
            raise ParseException(*self._refused_at, message)

    def _field(self, pb: Any) -> None:
        """Read one field into `pb`, or skip it if `pb` is None."""
        tokens = self._tokens
        if pb is None:
            self._bracketed_name() if tokens.accept("[") else tokens.identifier()
            self._skip_values()
        elif is_any(pb.DESCRIPTOR) and tokens.accept("["):
            self._packed(pb)
        elif (field := self._find_field(pb.DESCRIPTOR)) is None:
            self._skip_values()
        else:
            tokens.accept(":") if field.message_type else tokens.expect(":")
            for _ in self._values(may_be_list=field.is_repeated):
                self._value(pb, field)
        if not tokens.accept(";"):
            tokens.accept(",")

    def _find_field(self, descriptor: Any) -> Any:
        tokens, options = self._tokens, self._options
        if not tokens.accept("["):
            name = tokens.identifier()
            field = _fields_by_name(descriptor).get(name)
            if field is None:
                self._note_unknown(f"{descriptor.full_name}.{name}", allowed=False)
            return field
        name = long_text.join(".", self._dotted_parts())
        field = reflection.extension_named(name, descriptor)
        if field is None:
            allowed = options.allow_unknown_extensions
            self._note_unknown(f"{descriptor.full_name}.[{name}]", allowed)
        elif field.containing_type is not descriptor:
            raise tokens.error_before(
                f'Extension "{name}" does not extend message type'
                f' "{descriptor.full_name}".'
            )
        tokens.expect("]")
        return field

    def _dotted_parts(self) -> Iterator[str]:
        yield self._tokens.identifier()
        while self._tokens.accept("."):
            yield self._tokens.identifier()

    def _note_unknown(self, name: str, allowed: bool) -> None:
        if self._options.allow_unknown_fields:
            return
        line, column = self._tokens.place_before()
        self._unknown += f"\n{line}:{column}:\t{name}".encode()
        if not (allowed or self._refused_at):
            self._refused_at = line, column

    def _bracketed_name(self) -> str:
        """What stands before the next `]`."""
        name = long_text.join("", self._bracketed_parts())
        if not name or not self._tokens.accept("]"):
            raise self._tokens.error_before("Expected a valid type URL.")
        return name

    def _bracketed_parts(self) -> Iterator[str]:
        while self._tokens.current not in ("]", "{", "<", ":", ""):
            yield self._tokens.advance()

    def _packed(self, pb: Any) -> None:
        tokens = self._tokens
        url = self._bracketed_name()
        if _BAD_PERCENT.search(url) or not (match := _TYPE_URL.fullmatch(url)):
            raise tokens.error_before(f"Expected a valid type URL. Found: {url}")
        tokens.accept(":")
        descriptor = self._options.registry._resolve(match[1], pb.DESCRIPTOR)
        if descriptor is None:
            raise tokens.error(
                f"Unable to parse Any of type: {url}. Please make sure that the"
                " TypeRegistry contains the descriptors for the given types."
            )
        packed = pool.message_class(descriptor)()
        self._block(packed)
        pb.type_url, pb.value = url, wire.serialize(packed)

    def _values(self, may_be_list: bool) -> Iterator[None]:
        """Stop before each value: those of `[a, b]`, or else the only one."""
        tokens = self._tokens
        if not (may_be_list and tokens.accept("[")):
            yield
        elif not tokens.accept("]"):
            yield
            while not tokens.accept("]"):
                tokens.expect(",")
                yield

    def _block(self, pb: Any) -> None:
        tokens = self._tokens
        self._depth += 1
        if self._depth > self._options.recursion_limit:
            raise tokens.error(_TOO_DEEP)
        end = ">" if tokens.accept("<") else "}"
        if end == "}":
            tokens.expect("{")
        while not tokens.accept(end):
            if not tokens.current:
                tokens.expect(end)
            self._field(pb)
        self._depth -= 1

    def _skip_values(self) -> None:
        tokens = self._tokens
        has_colon = tokens.accept(":")
        for _ in self._values(may_be_list=True):
            if not has_colon or tokens.current in ("{", "<"):
                self._block(None)
            elif tokens.at_string():
                tokens.data()
            elif _SKIPPABLE.match(tokens.current):
                tokens.advance()
            else:
                raise tokens.error(f"Invalid field value: {tokens.current}")

    def _value(self, pb: Any, field: Any) -> None:
        if self._options.forbid_overwrites and not field.is_repeated:
            self._check_unset(pb, field)
        if field.message_type is None:
            reflection.put(pb, field, self._scalar(field))
        elif not reflection.is_map(field):
            self._block(reflection.child(pb, field))
        else:
            entry = pool.message_class(field.message_type)()
            self._block(entry)
            stored = reflection.get(pb, field)
            if field.message_type.fields_by_number[2].message_type is None:
                stored[entry.key] = entry.value
                return
            # A child builder of the old value must keep that value.
            if entry.key in stored:
                del stored[entry.key]
            stored[entry.key].CopyFrom(entry.value)

    def _check_unset(self, pb: Any, field: Any) -> None:
        name = reflection.declared_full_name(field)
        if reflection.is_set(pb, field):
            raise self._tokens.error_before(
                f'Non-repeated field "{name}" cannot be overwritten.'
            )
        if other := reflection.set_member(pb, field):
            raise self._tokens.error_before(
                f'Field "{name}" is specified along with field'
                f' "{reflection.declared_full_name(other)}", another member of oneof'
                f' "{field.containing_oneof.name}".'
            )

    def _scalar(self, field: Any) -> Any:
        tokens = self._tokens
        match field.type:
            case Field.TYPE_STRING:
                return tokens.string()
            case Field.TYPE_BYTES:
                return tokens.data()
            case Field.TYPE_BOOL:
                return tokens.boolean()
            case Field.TYPE_FLOAT:
                return floats.to_float32(tokens.real())
            case Field.TYPE_DOUBLE:
                return tokens.real()
            case Field.TYPE_ENUM:
                return self._enum(field.enum_type)
            case _:
                return tokens.integer(*_INTEGERS[field.cpp_type])

    def _enum(self, enum: Any) -> int:
        tokens = self._tokens
        if tokens.current.startswith(tuple("0123456789+-")):
            number = tokens.integer(32, True)
            if not enum.is_closed or number in enum.values_by_number:
                return number
            fault = f"with number {number}"
        elif value := enum.values_by_name.get(name := tokens.identifier()):
            return int(value.number)
        else:
            fault = f'named "{name}"'
        raise tokens.error_before(f'Enum type "{enum.full_name}" has no value {fault}.')


@by_descriptor
def _fields_by_name(descriptor: Any) -> dict[str, Any]:
    """A group also goes by the name of its type."""
    spellings = (field_name, pool.declared_name)
    return {spell(field): field for spell in spellings for field in descriptor.fields}
