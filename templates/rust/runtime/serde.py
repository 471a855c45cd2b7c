"""JSON as google-cloud-rust's serde reads and writes it."""

from __future__ import annotations

import json
import re
from typing import Any

from .._shared.floats import shortest_float32
from .._shared.proto_json import syntax, well_known
from .._shared.proto_json.reader import Reader
from .._shared.proto_json.writer import Writer
from . import required
from .errors import DecodeError, EncodeError


def _shortest_time(pb: Any) -> str:
    return re.sub(r"(\.\d*[1-9])0+(?=[sZ])", r"\1", well_known.write_text(pb))


def _declaration_order(field: Any) -> tuple[int, int]:
    return (1, field.number) if field.is_extension else (0, field.index)


_WRITER = Writer(
    enums_as_numbers=True,
    field_order=_declaration_order,
    write_float32=shortest_float32,
    write_time=_shortest_time,
)


def to_json(pb: Any, pretty: bool) -> str:
    try:
        value = _WRITER.write(required.completed(pb))
    except syntax.JsonError as error:
        raise EncodeError(str(error)) from None
    if pretty:
        return json.dumps(value, ensure_ascii=False, indent=2)
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def merge_json(pb: Any, text: str | bytes | bytearray, ignore_unknown: bool) -> None:
    try:
        Reader(ignore_unknown).merge(syntax.load(_decoded(text)), pb)
    except (syntax.JsonError, UnicodeDecodeError) as error:
        raise DecodeError(str(error)) from None


def _decoded(text: str | bytes | bytearray) -> str:
    try:
        return text if isinstance(text, str) else str(text, "utf-8")
    except TypeError:
        kind = type(text).__name__
        raise TypeError(f"expected JSON as str or bytes, got {kind}") from None
