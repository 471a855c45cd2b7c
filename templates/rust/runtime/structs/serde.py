"""JSON as google-cloud-rust's serde reads and writes it."""

from __future__ import annotations

import functools
import re
from decimal import Decimal
from typing import Any

from ..._shared.proto_json import quick_reader, syntax, well_known
from ..._shared.proto_json.layout import COMPACT, Layout, indented
from ..._shared.proto_json.names import find_field
from ..._shared.proto_json.reader import Reader, enum_number
from ..._shared.proto_json.syntax import JsonError, Number, shown
from ..._shared.proto_json.writer import Writer
from ..._shared.upb import reflection
from ..fields import required
from ..lang import time_text
from ..lang.doubles import is_exact_double, would_round
from ..lang.errors import DecodeError, EncodeError


class _Rounded(JsonError):
    """A `Value` cannot hold these digits. The nearest key above adds its name."""

    def __str__(self) -> str:
        return would_round(self.args[0])


class _SerdeReader(Reader):
    def _timestamp(self, text: str) -> int:
        # google-cloud-wkt reads more, which protobuf's conformance suite forbids.
        if text[10:11] != "T" or text.endswith("z"):
            raise ValueError(text)
        return time_text.wkt_timestamp(text)

    def _duration(self, text: str) -> int:
        return time_text.wkt_duration(text)

    def _mask_paths(self, text: str) -> list[str]:
        snake = re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), text)
        return snake.split(",") if text else []

    def _is_dropped(self, value: Any, field: Any) -> bool:
        if field.enum_type is None:
            return self._is_unknown_any(value, field.message_type)
        is_closed = field.enum_type.is_closed
        may_be_newer = isinstance(value, str) or (is_closed and _is_integer(value))
        return may_be_newer and enum_number(value, field) is None

    def _is_unknown_any(self, value: Any, descriptor: Any) -> bool:
        while descriptor is not None and descriptor.full_name == well_known.ANY:
            url = value.get("@type") if isinstance(value, dict) else None
            if not isinstance(url, str) or "/" not in url:
                break
            descriptor = self.find_type(url.rpartition("/")[2], descriptor)
            if descriptor is None:
                return True
            value = value.get("value")
        return False

    def _unresolved(self, url: str) -> str:
        return (
            f"Cannot resolve type: {url}. Generate its .proto file into this folder,"
            " or drop the Any with `from_json(text, ignore_unknown=True)`."
        )

    def _any(self, members: dict[str, Any], pb: Any, depth: int) -> None:
        if not (self.ignore_unknown and self._is_unknown_any(members, pb.DESCRIPTOR)):
            super()._any(members, pb, depth)

    def _members(self, members: dict[str, Any], pb: Any, depth: int) -> None:
        descriptor = pb.DESCRIPTOR
        keys: dict[Any, str] = {}
        for key in members:
            field = find_field(descriptor, key)
            if field and keys.setdefault(field, key) != key:
                other = shown(keys[field])
                raise JsonError(
                    f"The key {shown(key)} is given twice, also as {other}."
                )
        super()._members(members, pb, depth)

    def _member(self, key: str, value: Any, pb: Any, depth: int) -> None:
        try:
            super()._member(key, value, pb, depth)
        except _Rounded as error:
            raise JsonError(would_round(error.args[0], key)) from None

    def _entry(self, key: str, value: Any, stored: Any, entry: Any, depth: int) -> None:
        try:
            super()._entry(key, value, stored, entry, depth)
        except _Rounded as error:
            raise JsonError(would_round(error.args[0], key)) from None

    def _value(self, value: Any, pb: Any, depth: int) -> None:
        if _is_integer(value) and not is_exact_double(_exact(value)):
            raise _Rounded(shown(value))
        super()._value(value, pb, depth)


_READERS = {flag: _SerdeReader(ignore_unknown=flag) for flag in (False, True)}


def _is_integer(value: Any) -> bool:
    if isinstance(value, Number):
        return value.text.lstrip("-").isdigit()
    return type(value) is int


def _exact(integer: int | Number) -> Decimal:
    return Decimal(integer.text if isinstance(integer, Number) else integer)


def _object_over_lines(members: str) -> str:
    return f"{{{indented(members)}\n}}" if members else "{}"


def _array_over_lines(elements: str) -> str:
    return f"[{indented(elements)}\n]" if elements else "[]"


_PRETTY = Layout(": ", ",\n", ",\n", _object_over_lines, _array_over_lines)


def _shortest_time(pb: Any) -> str:
    return re.sub(r"(\.\d*[1-9])0+(?=[sZ])", r"\1", well_known.write_time(pb))


def _mask_text(mask: Any) -> str:
    """google-cloud-wkt spells every path, even one that would not read back."""
    return re.sub("_+([a-z]?)", lambda match: match[1].upper(), ",".join(mask.paths))


def _whole_as_integer(number: float) -> str:
    """serde_json keeps the integers of 64 bits apart from the doubles."""
    is_whole = number.is_integer() and repr(number) != "-0.0"
    return repr(int(number) if is_whole and -(2**63) <= number < 2**64 else number)


@functools.cache
def _writer(
    pretty: bool, enum_names: bool, proto_names: bool, defaults: bool
) -> Writer:
    return Writer(
        write_mask=_mask_text,
        write_time=_shortest_time,
        layout=_PRETTY if pretty else COMPACT,
        declared_names=proto_names,
        enums_as_numbers=not enum_names,
        declaration_order=True,
        spell_number=_whole_as_integer,
        writes_unset=reflection.lacks_presence if defaults else None,
    )


def to_json(
    pb: Any,
    pretty: bool = False,
    enum_names: bool = False,
    proto_names: bool = False,
    defaults: bool = False,
) -> str:
    writer = _writer(pretty, enum_names, proto_names, defaults)
    try:
        return writer.write(required.completed(pb))
    except JsonError as error:
        raise EncodeError(str(error)) from None


def from_json(
    pb_class: Any, text: str | bytes | bytearray, ignore_unknown: bool
) -> Any:
    try:
        return read(pb_class, syntax.load(_decoded(text)), ignore_unknown)
    except (JsonError, UnicodeDecodeError) as error:
        raise DecodeError(str(error)) from None


def read(pb_class: Any, value: Any, ignore_unknown: bool = False) -> Any:
    """A new upb message for a loaded JSON value, or `JsonError`."""
    reader = _READERS[bool(ignore_unknown)]
    pb = quick_reader.read(reader, value, pb_class)
    if pb is None:
        pb = pb_class()
        reader.merge(value, pb)
    return pb


def _decoded(text: str | bytes | bytearray) -> str:
    try:
        return text if isinstance(text, str) else str(text, "utf-8")
    except TypeError:
        kind = type(text).__name__
        raise TypeError(f"expected JSON as str or bytes, got {kind}") from None
