"""Breaks the lines that are too long, to a form that black leaves alone.

black manages a few thousand lines a second, far too few for a large schema. So the
templates write each statement on one line, and otherwise as black would. The common
kinds of long statement get one item a line and a trailing comma, which black respects.
Only the rest go to black, one statement at a time and each shape only once.
"""

import functools
import keyword
import re

LINE_LENGTH = 88
_INDENT = "    "

_DOTTED = r"[\w.]+"
_HEAD = re.compile(
    rf"(?:async )?def \w+\(|class \w+\("
    rf"|(?:return |raise |if |@|{_DOTTED} = )?{_DOTTED}(?:\[\"\w+\"]{_DOTTED})?\("
)
_IMPORT = re.compile(r"(from [\w.]+ import )(.*)")
_STRING = r'"(?:[^"\\]|\\.)*"'
_PUNCTUATION = re.compile(rf"{_STRING}|[][(){{}},]")
_PLAIN_ITEMS = re.compile(r'([^][(){}"]*[^][(){}", ])(?=\))')
_WORD = re.compile(rf"b?{_STRING}|(?<![\w.])\d[\w.]*|[A-Za-z_]\w*")
_PLACEHOLDER = re.compile(r'"q*"|\bq+\b')
# An item in brackets that black cannot break.
_ATOM = re.compile(
    rf"(?:\*{{0,2}}(?:\w+=)?|{_STRING}: |\w+: (?:{_DOTTED} = )?)"
    rf"(?:b?{_STRING}|{_DOTTED}),"
)
_UNION = rf"{_DOTTED}(?: \| {_DOTTED})"
_UNION_PARAMETER = re.compile(rf"(\w+: )({_UNION}+)((?: = {_DOTTED})?,)")
_GENERIC_PARAMETER = re.compile(rf"(\w+: {_DOTTED}\[)({_DOTTED})(](?: = {_DOTTED})?,)")
_ASSIGNMENT = re.compile(rf"({_DOTTED}(?:: \w+)? = )({_UNION}*)")
_SIGNATURE_END = re.compile(r"\)(?: -> .*)?:(?: \.\.\.)?")
DOCSTRING = r' *"""[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*"""'
# A run of docstrings and short lines, to skip whole, or else a line that is too long.
_FINE_OR_LONG = re.compile(
    rf"(?:(?:{DOCSTRING}|[^\n]{{0,{LINE_LENGTH}}})(?:\n|\Z)){{1,999}}"
    r"|(?P<long>[^\n]+)",
    re.DOTALL,
)


def fit_lines(source: str) -> str:
    """`source`, which black would accept but for its long lines, with those broken."""
    return _FINE_OR_LONG.sub(_fit_match, source)


def format_fully(source: str, line_length: int = LINE_LENGTH) -> str:
    """What black makes of `source`."""
    # Imported late: it takes longer to load than a small schema takes to generate.
    from black import format_str
    from black.mode import Mode, TargetVersion

    return format_str(source, mode=Mode({TargetVersion.PY310}, line_length))


def _fit_match(match: re.Match[str]) -> str:
    line = match["long"]
    if line is None:
        return match[0]
    statement = line.lstrip(" ")
    indent = line[: len(line) - len(statement)]
    width = LINE_LENGTH - len(indent)
    if statement[0] == "#" or statement[-1] in "([{" or _ATOM.fullmatch(statement):
        return line
    lines = _one_item_a_line(statement, width) or _by_black(statement, width)
    return "\n".join(indent + each for each in lines)


def _one_item_a_line(statement: str, width: int) -> list[str] | None:
    if imported := _IMPORT.fullmatch(statement):
        names = (f"{_INDENT}{name}," for name in imported[2].split(", "))
        return [f"{imported[1]}(", *names, ")"]
    if assignment := _ASSIGNMENT.fullmatch(statement):
        lines = _in_parentheses(assignment[1], assignment[2], "", width)
        return lines if all(len(line) <= width for line in lines) else None
    head = _HEAD.match(statement)
    if not head:
        return None
    items, tail = _split_items(statement, head.end())
    is_definition = head[0].startswith(("def ", "async def ", "class "))
    closing = ["):"] if head[0].startswith("if ") else [")", ") from None"]
    if not items or not (
        _SIGNATURE_END.fullmatch(tail) if is_definition else tail in closing
    ):
        return None
    if any(" for " in item or "lambda" in item for item in items):
        return None
    lines = [head[0]]
    for item in items:
        lines += (_INDENT + each for each in _item(f"{item},", width - len(_INDENT)))
    lines.append(tail)
    fits = (len(line) <= width or _ATOM.fullmatch(line.lstrip()) for line in lines)
    return lines if all(fits) else None


def _item(item: str, width: int) -> list[str]:
    """An item on one line or, if it is a parameter of a common kind, on several."""
    if len(item) > width:
        if union := _UNION_PARAMETER.fullmatch(item):
            return _in_parentheses(union[1], union[2], union[3], width)
        if generic := _GENERIC_PARAMETER.fullmatch(item):
            return [generic[1], _INDENT + generic[2], generic[3]]
    return [item]


def _in_parentheses(before: str, union: str, after: str, width: int) -> list[str]:
    if len(_INDENT + union) > width:
        union = union.replace(" | ", "\n| ")
    return [f"{before}(", *(_INDENT + each for each in union.split("\n")), f"){after}"]


def _split_items(statement: str, start: int) -> tuple[list[str], str]:
    """The items in the bracket that opens before `start`, and what follows them."""
    if plain := _PLAIN_ITEMS.match(statement, start):
        return plain[1].split(", "), statement[plain.end() :]
    items: list[str] = []
    depth = 0
    for match in _PUNCTUATION.finditer(statement, start):
        mark = match[0]
        if depth == 0 and mark in ",)":
            if item := statement[start : match.start()].strip():
                items.append(item)
            start = match.end()
            if mark == ")":
                return items, statement[match.start() :]
        elif mark in "([{":
            depth += 1
        elif mark in ")]}":
            depth -= 1
    return [], ""


def _by_black(statement: str, width: int) -> list[str]:
    """The lines that black breaks a statement into.

    Where it breaks depends only on the lengths of the words. So each word is replaced
    by as many `q`s, and statements of the same shape share one cached result.
    """
    words: list[str] = []

    def hide(match: re.Match[str]) -> str:
        word = match[0]
        if keyword.iskeyword(word) or word[0].isdigit() or word.startswith('b"'):
            return word
        words.append(word)
        return f'"{"q" * (len(word) - 2)}"' if word[0] == '"' else "q" * len(word)

    shape = _WORD.sub(hide, statement)
    hidden = iter(words)
    return _PLACEHOLDER.sub(lambda _: next(hidden), _format(shape, width)).split("\n")


@functools.cache
def _format(statement: str, width: int) -> str:
    if statement.endswith(","):
        # An item inside brackets that a template opened.
        opening, closing = ("{", "}") if re.match(rf"{_STRING}: ", statement) else "[]"
        if re.match(r"\w+=", statement):
            opening, closing = "call(", ")"
        elif re.match(r"\w+: ", statement):
            opening, closing = "def call(", "): ..."
        source = f"{opening}{statement}{closing}\n"
        lines = format_fully(source, width + len(_INDENT)).split("\n")[1:-2]
        return "\n".join(line.removeprefix(_INDENT) for line in lines)
    if statement.endswith(":"):
        formatted = format_fully(f"{statement}\n{_INDENT}pass\n", width)
        return formatted.removesuffix(f"\n{_INDENT}pass\n")
    if statement.startswith("@"):
        formatted = format_fully(f"{statement}\nclass C: ...\n", width)
        return formatted.removesuffix("\nclass C: ...\n")
    return format_fully(f"{statement}\n", width).removesuffix("\n")
