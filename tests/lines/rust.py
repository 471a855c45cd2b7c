"""Runs a line of Rust in the Rust style."""

import functools
import json
import re

from tests.lines.recording import evaluate, respelled

_RESPELLINGS = {
    r"serde_json::from_str::<([\w:]+)>": r"\1.from_json",
    r"serde_json::to_string\b": "to_json",
    r"\blet (mut )?(\w+)(: [^=]+)? =": r"\2 =",
    r"&mut |&|\?|\.into\(\)|\.unwrap\(\)|\[\.\.\]|\bvec!|\bSome|\br#": "",
    r"(?<=\d)_?[iuf](8|32|64|size)\b": "",
    r"\btrue\b": "True",
    r"\bfalse\b": "False",
    r"::from\b": "::from_",
    r"::": ".",
}
# A struct literal, which has no other within it.
_LITERAL = r" \{ ([^{}]*?)(, \.\.Default\.default\(\))? \}"


def names(package, imports):
    """What the imports bring into scope, from the style's top package."""
    found = {name: getattr(package, name) for name in dir(package)}
    for row in imports:
        *path, last = row.removeprefix("use ").removesuffix(";").split("::")
        if path[0] != "std":
            parent = functools.reduce(getattr, path, package)
            wanted = dir(parent) if last == "*" else [last]
            found |= {name: getattr(parent, name) for name in wanted}
    return found | {"to_json": lambda message: message.to_json()}


def answer(line, scope):
    try:
        return _debug(evaluate(line.python or _as_python(line.source), dict(scope)))
    except LookupError:
        return "panic"
    except ValueError:
        return "Err"


def _as_python(source):
    def call(literal):
        return "(" + re.sub(r"(\w+): ", r"\1=", literal[1]) + ")"

    python = respelled(source, _RESPELLINGS)
    while python != (outer := respelled(python, {_LITERAL: call})):
        python = outer
    return re.sub(r'r#"(.*?)"#', lambda raw: json.dumps(raw[1]), python)


def _debug(value):
    if type(value) in (bool, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, bytes | bytearray | list):
        return f"[{', '.join(map(_debug, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(_debug, value))})"
    return repr(value)
