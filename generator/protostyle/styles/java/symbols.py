"""The things that Java names, several of which come from one element of a schema."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from protostyle.python.names import NameTable, identifier
from protostyle.schema.model import Element, Enum, File, Message
from protostyle.styles.base import Notify

Role: TypeAlias = Literal[
    "type",
    "outer",
    "value",
    "extension",
    "interface",
    "case",
    "not_set",
    "constant",
    "service",
    "method",
]

# In a clash, a name from the schema (rank 0) wins over one that Java derives from it.
_DERIVED = {
    "outer": 1,
    "interface": 2,
    "case": 2,
    "not_set": 2,
    "constant": 3,
    "service": 4,
}


class Symbol(NamedTuple):
    """An element in one role: a message is a "type", and has an "interface"."""

    element: Element | File
    role: Role

    @property
    def file(self) -> File:
        return self.element if isinstance(self.element, File) else self.element.file

    @property
    def source_name(self) -> str:
        element = self.element
        return element.name if isinstance(element, File) else element.full_name

    def rank(self) -> tuple[object, ...]:
        """Among rivals for a name, the lowest wins."""
        is_library = self.file.name.startswith("google/protobuf/")
        number = getattr(self.element, "number", 0)
        return (not is_library, _DERIVED.get(self.role, 0), number, self.source_name)


def type_wishes(types: Iterable[Message | Enum]) -> dict[Symbol, str]:
    """The names that Java gives these types, and the interfaces beside them."""
    wishes: dict[Symbol, str] = {}
    for each in types:
        wishes[Symbol(each, "type")] = each.name
        if isinstance(each, Message):
            wishes[Symbol(each, "interface")] = f"{each.name}OrBuilder"
    return wishes


def is_respelled(wish: str, name: str) -> bool:
    """Whether `name` is a legal Java name, changed only as far as Python forces."""
    is_legal = bool(re.fullmatch(r"[A-Za-z_][0-9A-Za-z_]*", wish))
    return is_legal and name == identifier(wish)


def claim_symbols(
    table: NameTable, wishes: Mapping[Symbol, str], notify: Notify
) -> dict[Symbol, str]:
    """A name for each symbol. The user hears of those that are not Java's."""
    names = table.claim_all(wishes, Symbol.rank)
    for symbol, name in names.items():
        wish = wishes[symbol]
        if not is_respelled(wish, name):
            cause = "that name is taken"
            if name == identifier(wish):
                wish, cause = repr(wish), "that is no legal name"
            text = f"{wish} of {symbol.source_name} is named {name}, since {cause}"
            notify(symbol.element, text)
    return names
