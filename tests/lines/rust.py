"""Runs a line of Rust in the Rust style."""

import functools
import json
import re

from tests.lines.recording import evaluate, respelled

_RESPELLINGS = {
    r"serde_json::from_str::<([\w:]+)>": r"\1.from_json",
    r"serde_json::to_string\b": "to_json",
    r"\blet (mut )?(\w+)(: [^=]+)? =": r"\2 =",
    r"([^;=]+)\.unwrap_err\(\)": r" unwrap_err(lambda: \1)",
    r"::<([\w:]+)>\(\)": r"(\1)",
    r"\.(seconds|nanos)\(\)": r".\1",
    r" as usize|\.map_err\([^()]*\)": "",
    r"\bformat!": "str.format",
    r"prost::bytes::BytesMut::(?:new|from)\b": "bytearray",
    r"&\[([^][]*)\]\[\.\.\]": r"bytes([\1])",
    r"\|([\w, ]*)\|": r"lambda \1:",
    r"\(\.\.\)": "()",
    r"\((\d*)\.\.(\d*)\)": lambda ends: f"(slice({ends[1] or 0}, {ends[2] or None}))",
    r"([\w.]+\((?:slice\(.*?\))?\))\.collect::<Vec<_>>\(\)": r"list(\1)",
    r"\.copied\(\)|(?<=buf)\.to_vec\(\)|(?<![\w)] )\*(?=\w)": "",
    r"\b([iu])(32|64)::(MIN|MAX)\b": lambda limit: f"({_limit(*limit.groups())})",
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
    return found | {"to_json": lambda each: each.to_json(), "unwrap_err": _unwrap_err}


def answer(line, scope):
    try:
        return _debug(evaluate(line.python or _as_python(line.source), dict(scope)))
    except LookupError:
        return "panic"
    except _errors(scope):
        return "Err"


def _errors(scope):
    """Only these stand for an `Err`: a bare `ValueError` is an accident."""
    prost, wkt = scope["prost"], scope["wkt"]
    of_prost = prost.DecodeError, prost.EncodeError, prost.UnknownEnumValue
    return *of_prost, wkt.TimestampError, wkt.DurationError


def _unwrap_err(call):
    try:
        call()
    except ValueError as error:
        return error
    raise AssertionError("the call did not fail")


def _limit(sign, bits, end):
    size = 2 ** (int(bits) - (sign == "i"))
    return size - 1 if end == "MAX" else -size * (sign == "i")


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
