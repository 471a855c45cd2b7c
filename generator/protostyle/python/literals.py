"""Text from a schema, spelled so that it stays text and black leaves it alone."""

import re

# Up to 80 characters that do not end inside an escape.
_BYTES_LINE = re.compile(r".{1,80}(?<!\\)(?<!\\x)(?<!\\x.)")


def string(text: str) -> str:
    """A string literal in ASCII."""
    escaped = text.encode("unicode_escape").decode("ascii")
    return '"' + escaped.replace('"', r"\x22") + '"'


def bytes_lines(data: bytes) -> list[str]:
    """Short bytes literals that, written one after another, give `data`."""
    escaped = data.decode("latin-1").encode("unicode_escape").decode("ascii")
    # With these two spelled in hex, every backslash starts an escape.
    escaped = escaped.replace("\\\\", r"\x5c").replace('"', r"\x22")
    return [f'b"{line}"' for line in _BYTES_LINE.findall(escaped) or [""]]
