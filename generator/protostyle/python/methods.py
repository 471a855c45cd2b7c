"""Finds the methods in text that a template wrote, to decorate them or to join them.

The text has each signature on one line, and an empty line before each method. Bodies
and docstrings lie deeper than their `def`, so the indent alone tells where one starts.
"""

import ast
import inspect
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from protostyle.python.layout import DOCSTRING

_DEFINITION = re.compile(
    r"(?P<decorators>(?: *@.*\n)*)"
    r" *def (?P<name>\w+)\((?P<parameters>.*)\) -> (?P<returns>.*):(?: \.\.\.)?\n"
)
_DOC_AND_BODY = re.compile(rf"({DOCSTRING})\n(.*)", re.DOTALL)


@dataclass(frozen=True)
class Signature:
    parameters: str
    """With `self`."""
    returns: str
    decorators: Sequence[str] = ()

    @property
    def arguments(self) -> list[str]:
        """The names of the annotated parameters."""
        return re.findall(r"(\w+): ", self.parameters)


@dataclass(frozen=True)
class WrittenMethod:
    name: str
    text: str
    """All of it, with its overloads."""
    overloads: Sequence[Signature]
    signature: Signature
    doc: str
    body: str
    """What follows the docstring, with its indent."""


def decorated(text: str, decorators: Sequence[str], depth: int) -> str:
    """`text`, with `decorators` on each method that has none of its own."""
    if not decorators:
        return text
    indent = "    " * depth
    added = "".join(f"{indent}@{each}\n" for each in decorators)
    undecorated = rf"^(?!{indent}@).*\n(?={indent}def )"
    return re.sub(undecorated, lambda line: line[0] + added, text, flags=re.MULTILINE)


def methods_by_name(text: str, depth: int) -> dict[str, list[WrittenMethod]]:
    """The methods of `text`, grouped in the order in which their names first occur."""
    groups = defaultdict(list)
    for each in re.split(rf"(?m)^\n(?={'    ' * depth}\S)", text)[1:]:
        method = _read_method(each)
        groups[method.name].append(method)
    return groups


def _read_method(text: str) -> WrittenMethod:
    name, signatures, position = "", [], 0
    while match := _DEFINITION.match(text, position):
        name, position = match["name"], match.end()
        decorators = re.findall("@(.*)", match["decorators"])
        signatures.append(Signature(match["parameters"], match["returns"], decorators))
    rest = _DOC_AND_BODY.match(text, position)
    if not signatures or not rest:
        raise ValueError(f"expected a typed method with a docstring, not:\n{text}")
    *overloads, signature = signatures
    return WrittenMethod(
        name=name,
        text=text,
        # The first decorator of an overload is `overload` itself.
        overloads=[
            Signature(each.parameters, each.returns, each.decorators[1:])
            for each in overloads
        ],
        signature=signature,
        doc=inspect.cleandoc(ast.literal_eval(rest[1])).strip(),
        body=rest[2],
    )
