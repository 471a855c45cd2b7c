"""Docstrings that hold any text, in the form that black gives them."""

import functools
import re
import textwrap

from protostyle.python.layout import LINE_LENGTH

_UNUSUAL = re.compile(r'[^\n -!#-\[\]-~]|"(?="")')


def paragraphs(*parts: str) -> str:
    """The parts that are not empty, with a blank line between them."""
    return "\n\n".join(part for part in parts if part)


@functools.lru_cache(maxsize=1 << 12)
def docstring(text: str, depth: int) -> str:
    """A docstring for a body `depth` levels deep, without its first line's indent."""
    indent = "    " * depth
    lines = [_escape(line.rstrip()) for line in text.strip().expandtabs(4).split("\n")]
    if len(lines) == 1:
        line = lines[0]
        if line.startswith('"'):
            line = f" {line}"
        if line.endswith('"') or not line:
            line = f"{line} "
        if len(indent) + len(line) + 6 <= LINE_LENGTH:
            return f'"""{line}"""'
        return f'"""\n{indent}{lines[0]}\n{indent}"""'
    first = f" {lines[0]}" if lines[0].startswith('"') else lines[0]
    rest = lines[1:]
    if not any(line[:1].strip() for line in rest):
        # black removes an indent that all lines after the first have in common.
        rest = textwrap.dedent("\n".join(rest)).split("\n")
    body = "\n".join(indent + line if line else "" for line in rest)
    return f'"""{first}\n{body}\n{indent}"""'


def _escape(line: str) -> str:
    escaped = _UNUSUAL.sub(_escape_character, line)
    # black takes a backslash at the end of a line for a continuation.
    return escaped[:-2] + r"\x5c" if line.endswith("\\") else escaped


def _escape_character(match: re.Match[str]) -> str:
    character = match[0]
    if character in '"\\':
        return f"\\{character}"
    if character.isprintable():
        return character
    return character.encode("unicode_escape").decode("ascii")
