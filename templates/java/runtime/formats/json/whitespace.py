"""Lays out a JSON value as Java does: an object over lines, an array inline."""

from __future__ import annotations

import json
from typing import Any

from ...._shared.proto_json.writer import Base64, EmptyAny, Float32
from ...._shared.scalars import long_text
from ...lang.float_text import double_text, float_text

# Java also escapes what could end a script or a line of a web page.
_EXTRA_ESCAPES = {ord(each): f"\\u{ord(each):04x}" for each in "<>&='\u2028\u2029"}
_quote = json.JSONEncoder(ensure_ascii=False).encode


def lay_out(value: Any, margin: str | None) -> str:
    """`margin` starts each line, newline included; None leaves out all whitespace."""
    if isinstance(value, str) and not isinstance(value, Base64):
        return _quote(value).translate(_EXTRA_ESCAPES)
    if isinstance(value, float):
        return float_text(value) if isinstance(value, Float32) else double_text(value)
    if isinstance(value, list):
        comma = ", " if margin else ","
        return f"[{long_text.join(comma, (lay_out(each, margin) for each in value))}]"
    if not isinstance(value, dict) or isinstance(value, EmptyAny):
        return _quote(value)
    inner, colon = (margin + "  ", ": ") if margin else ("", ":")
    members = [
        inner + lay_out(key, None) + colon + lay_out(each, inner or None)
        for key, each in value.items()
    ]
    return "{" + ",".join(members) + (margin or "") + "}"
