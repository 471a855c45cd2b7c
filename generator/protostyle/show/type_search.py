"""Finds the message or enum that a user means."""

import difflib
from collections.abc import Sequence

from protostyle.errors import ProtostyleError
from protostyle.schema.model import Enum, Message, Schema

_MOST_CANDIDATES = 20


def find_type(schema: Schema, name: str) -> Message | Enum:
    """The type of this full name, or the only one whose full name ends in it."""
    types: dict[str, Message | Enum] = {**schema.messages, **schema.enums}
    if exact := types.get(name.removeprefix(".")):
        return exact
    matches = sorted(each for each in types if each.endswith(f".{name}"))
    # Every schema has the well-known types, whose `Type` or `Value` is seldom meant.
    own = [each for each in matches if not each.startswith("google.protobuf.")]
    if len(own or matches) == 1:
        return types[(own or matches)[0]]
    if matches:
        raise ProtostyleError(f"{name} is ambiguous; say which:{_listed(matches)}")
    similar = _similar(name, sorted(types))
    hint = f"; did you mean:{_listed(similar)}" if similar else ""
    raise ProtostyleError(f"the schema has no message or enum {name}{hint}")


def _similar(name: str, full_names: Sequence[str]) -> list[str]:
    wanted = name.rpartition(".")[2].lower()
    short = {each: each.rpartition(".")[2].lower() for each in full_names}
    close = difflib.get_close_matches(wanted, set(short.values()), cutoff=0.7)
    found = [each for near in close for each in full_names if short[each] == near]
    found += (each for each in full_names if name.lower() in each.lower())
    return list(dict.fromkeys(found))


def _listed(names: Sequence[str]) -> str:
    lines = list(names[:_MOST_CANDIDATES])
    if rest := names[_MOST_CANDIDATES:]:
        lines.append(f"and {len(rest)} more")
    return "".join(f"\n  {line}" for line in lines)
