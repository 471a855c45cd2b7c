"""Text from a schema, spelled so that it stays text and black leaves it alone."""

import re

# One character of a bytes literal: an escape or itself.
_BYTES_PIECE = re.compile(r"(?:\\x..|\\.|[^\\]){1,19}")
_BYTES_LINE_WIDTH = 80


def string(text: str) -> str:
    """A string literal in ASCII."""
    escaped = text.encode("unicode_escape").decode("ascii")
    return '"' + escaped.replace('"', r"\x22") + '"'


def bytes_lines(data: bytes) -> list[str]:
    """Short bytes literals that, written one after another, give `data`."""
    escaped = data.decode("latin-1").encode("unicode_escape").decode("ascii")
    lines: list[str] = []
    line = ""
    for piece in _BYTES_PIECE.findall(escaped.replace('"', r"\x22")):
        if len(line) + len(piece) > _BYTES_LINE_WIDTH:
            lines.append(f'b"{line}"')
            line = ""
        line += piece
    return [*lines, f'b"{line}"']
