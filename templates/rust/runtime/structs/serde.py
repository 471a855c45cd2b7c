"""JSON as google-cloud-rust's serde reads and writes it."""

from __future__ import annotations

import json
import re
from decimal import Decimal
from typing import Any

from ..._shared.proto_json import syntax, well_known
from ..._shared.proto_json.names import find_field
from ..._shared.proto_json.reader import Reader, enum_number
from ..._shared.proto_json.syntax import JsonError, Number, shown
from ..._shared.proto_json.writer import Writer
from ..._shared.scalars.floats import shortest_float32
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
            descriptor = self.find_type(url.rpartition("/")[2])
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
        if _is_integer(value) and not is_exact_double(Decimal(value.text)):
            raise _Rounded(shown(value))
        super()._value(value, pb, depth)


def _is_integer(value: Any) -> bool:
    return isinstance(value, Number) and value.text.lstrip("-").isdigit()


def _shortest_time(pb: Any) -> str:
    return re.sub(r"(\.\d*[1-9])0+(?=[sZ])", r"\1", well_known.write_time(pb))


def _mask_text(mask: Any) -> str:
    """google-cloud-wkt spells every path, even one that would not read back."""
    return re.sub("_+([a-z]?)", lambda match: match[1].upper(), ",".join(mask.paths))


def _whole_as_integer(number: float) -> float:
    """serde_json keeps the integers of 64 bits apart from the doubles."""
    is_whole = number.is_integer() and repr(number) != "-0.0"
    return int(number) if is_whole and -(2**63) <= number < 2**64 else number


def _declaration_order(field: Any) -> tuple[int, int]:
    return (1, field.number) if field.is_extension else (0, field.index)


_WRITER = Writer(
    enums_as_numbers=True,
    field_order=_declaration_order,
    write_float32=shortest_float32,
    write_mask=_mask_text,
    write_number=_whole_as_integer,
    write_time=_shortest_time,
)


def to_json(pb: Any, pretty: bool) -> str:
    try:
        value = _WRITER.write(required.completed(pb))
    except JsonError as error:
        raise EncodeError(str(error)) from None
    if pretty:
        return json.dumps(value, ensure_ascii=False, indent=2)
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def merge_json(pb: Any, text: str | bytes | bytearray, ignore_unknown: bool) -> None:
    try:
        _SerdeReader(ignore_unknown).merge(syntax.load(_decoded(text)), pb)
    except (JsonError, UnicodeDecodeError) as error:
        raise DecodeError(str(error)) from None


def _decoded(text: str | bytes | bytearray) -> str:
    try:
        return text if isinstance(text, str) else str(text, "utf-8")
    except TypeError:
        kind = type(text).__name__
        raise TypeError(f"expected JSON as str or bytes, got {kind}") from None
