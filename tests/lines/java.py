"""Runs a line of Java in the Java style."""

import functools
import io
import math
from collections.abc import Iterable, Mapping
from types import SimpleNamespace

from tests.lines.recording import evaluate, respelled

IMPORTS = ["import com.google.protobuf.*;", "import com.google.protobuf.util.*;"]

_RESPELLINGS = {
    r"new byte\[\] ?\{(.*?)\}": r"byte_array(\1)",
    r"new byte\[(\d+)\]": r"bytearray(\1)",
    r"new FileDescriptor\[\] \{(.*?)\}": r"[\1]",
    r"new String\[(\d+)\]": r"([None] * \1)",
    r"(new \w+)<\w*>": r"\1",
    r"::": ".",
    r"String\.valueOf": "str",
    r"\.class\b|\bnew |\bvar ": "",
    r"(\b0x[\da-f]+|\b\d+)L\b": r"\1",
    r"(?<![\w.])(\d+(\.\d+)?(e-?\d+)?)f\b": r"float(\1)",
    r"(?<![\w])\((byte|int|long|String|byte\[\]|[A-Z][\w.]*)\) (?=[\w(\0-])": "",
    r"\btrue\b": "True",
    r"\bfalse\b": "False",
    r"\bnull\b": "None",
    r"\.(is|or|from|None|await)\b": r".\1_",
    r"\((\w+, \w+)\) -> |\b(\w+) -> ": r"lambda \1\2: ",
    r"\(\) -> ": "lambda: ",
}


class _ByteArrayOutputStream(io.BytesIO):
    toByteArray = io.BytesIO.getvalue


class _StringWriter(io.StringIO):
    toString = io.StringIO.getvalue


class _ArrayList(list):
    def add(self, item):
        self.append(item)
        return True

    def forEach(self, action):
        for each in self:
            action(each)

    def sort(self, comparator):
        super().sort(key=comparator)


def _as_list(*items):
    """One array is spread, as Java does for variable arguments."""
    is_array = len(items) == 1 and type(items[0]) is list
    return _ArrayList(items[0] if is_array else items)


def _thrown(kind, action):
    """As `thrown` in Lines.java."""
    try:
        action()
    except kind as error:
        return error
    return None


# The parts of the JDK that a Python program spells in its own way.
_JDK = {
    "byte_array": lambda *items: bytes(each & 0xFF for each in items),
    "thrown": _thrown,
    "ArrayList": _ArrayList,
    "ByteArrayInputStream": io.BytesIO,
    "ByteArrayOutputStream": _ByteArrayOutputStream,
    "StringReader": io.StringIO,
    "StringWriter": _StringWriter,
    "Arrays": SimpleNamespace(asList=_as_list),
    "List": SimpleNamespace(of=lambda *items: list(items)),
    "Set": SimpleNamespace(of=lambda *items: set(items)),
}


def names(package, imports):
    """What the imports bring into scope, from the style's top package."""
    found = {}
    for row in [*IMPORTS, *imports]:
        *path, last = row.removeprefix("import ").removesuffix(";").split(".")
        parent = functools.reduce(getattr, path, package)
        wanted = dir(parent) if last == "*" else [last]
        found |= {name: getattr(parent, name) for name in wanted}
    maps = SimpleNamespace(
        of=lambda *all: dict(zip(all[::2], all[1::2], strict=True)),
        entry=lambda *pair: pair,
        Entry=package.java.util.Map.Entry,
    )
    return found | _JDK | {"Map": maps}


def answer(line, scope):
    python = line.python or respelled(line.source, _RESPELLINGS)
    try:
        return _plain(evaluate(python, dict(scope)))
    except (AttributeError, NameError, SyntaxError):
        raise
    except Exception as error:
        return f"throws {type(error).__name__}"


def _plain(value):
    if isinstance(value, bytes | bytearray | memoryview):
        return f"0x{value.hex()}"
    if isinstance(value, float) and not math.isfinite(value):
        return {math.inf: "Infinity", -math.inf: "-Infinity"}.get(value, "NaN")
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, Mapping):
        return [[_plain(key), _plain(each)] for key, each in value.items()]
    if isinstance(value, Iterable):
        return list(map(_plain, value))
    return value.toString()
