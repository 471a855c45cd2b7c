"""Java's whitespace and escapes in JSON."""

from __future__ import annotations

import re
from json.encoder import encode_basestring

from ...._shared.proto_json.layout import Layout, indented

# Java also escapes what could end a script or a line of a web page.
_UNSAFE = "<>&='\u2028\u2029"
_ESCAPES = {ord(each): f"\\u{ord(each):04x}" for each in _UNSAFE}
_find_unsafe = re.compile(f"[{_UNSAFE}]").search


def _over_lines(members: str) -> str:
    return f"{{{indented(members)}\n}}" if members else "{\n}"


PRETTY = Layout(": ", ",\n", ", ", close_object=_over_lines)
"""An object over lines, and an array inline."""


def quote(text: str) -> str:
    """A JSON string."""
    quoted = encode_basestring(text)
    return quoted.translate(_ESCAPES) if _find_unsafe(text) else quoted
