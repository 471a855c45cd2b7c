"""The name and the arity of each method that Java gives a field or a oneof.

Names are settled before anything is rendered, so the clash rules read this table. The
methods themselves are in `templates/java/accessors/`, and a test keeps the two in step.
"""

import functools
from typing import Literal, NamedTuple, TypeAlias

from protostyle.schema.model import Field, Kind, Member, Oneof

Shape: TypeAlias = Literal["singular", "list", "map", "oneof"]

_Arities: TypeAlias = dict[str, int | None]
"""By the method's name, in which `{}` stands for the stem."""

# Each row is for the members of a shape that have a trait; "all" is for every one.
_READERS: dict[tuple[Shape, str], _Arities] = {
    ("singular", "all"): {"get{}": 0},
    ("singular", "presence"): {"has{}": 0},
    ("singular", "open enum"): {"get{}Value": 0},
    ("singular", "message"): {"get{}OrBuilder": 0},
    ("singular", "string"): {"get{}Bytes": 0},
    ("list", "all"): {"get{}List": 0, "get{}Count": 0, "get{}": 1},
    ("list", "open enum"): {"get{}ValueList": 0, "get{}Value": 1},
    ("list", "message"): {"get{}OrBuilderList": 0, "get{}OrBuilder": 1},
    ("list", "string"): {"get{}Bytes": 1},
    ("map", "all"): {
        "get{}Map": 0,
        "get{}Count": 0,
        "contains{}": 1,
        "get{}": 0,
        "get{}OrDefault": 2,
        "get{}OrThrow": 1,
    },
    ("map", "open enum"): {
        "get{}ValueMap": 0,
        "get{}Value": 0,
        "get{}ValueOrDefault": 2,
        "get{}ValueOrThrow": 1,
    },
    ("oneof", "all"): {"get{}Case": 0},
}
_WRITERS: dict[tuple[Shape, str], _Arities] = {
    ("singular", "all"): {"set{}": 1, "clear{}": 0},
    ("singular", "open enum"): {"set{}Value": 1},
    ("singular", "message"): {"merge{}": 1, "get{}Builder": 0},
    ("singular", "string"): {"set{}Bytes": 1},
    ("list", "all"): {"set{}": 2, "add{}": 1, "addAll{}": 1, "clear{}": 0},
    ("list", "open enum"): {"set{}Value": 2, "add{}Value": 1, "addAll{}Value": 1},
    ("list", "message"): {
        "add{}": None,  # In place of the one above: it also takes an index.
        "remove{}": 1,
        "get{}Builder": 1,
        "add{}Builder": None,
        "get{}BuilderList": 0,
    },
    ("list", "string"): {"add{}Bytes": 1},
    ("map", "all"): {
        "put{}": 2,
        "putAll{}": 1,
        "getMutable{}": 0,
        "remove{}": 1,
        "clear{}": 0,
    },
    ("map", "open enum"): {"put{}Value": 2, "putAll{}Value": 1, "getMutable{}Value": 0},
    ("map", "message"): {"put{}BuilderIfAbsent": 1},
    ("oneof", "all"): {"clear{}": 0},
}


class Accessor(NamedTuple):
    pattern: str
    arity: int | None
    """How many arguments it takes, or `None` if that varies."""
    on_builder: bool

    def name(self, stem: str) -> str:
        return self.pattern.replace("{}", stem)

    def can_overload(self, other: "Accessor") -> bool:
        """Whether the two can share a name, told apart by their argument counts."""
        return (
            self.on_builder == other.on_builder
            and self.arity != other.arity
            and None not in (self.arity, other.arity)
        )


def is_open_enum(field: Field) -> bool:
    """Whether it can hold an unknown number, and so has `Value` accessors."""
    is_enum = field.kind is Kind.ENUM
    return is_enum and not field.enum.is_closed and not field.java_closed_enum


def shape_of(member: Member) -> Shape:
    """Which template writes its accessors."""
    if isinstance(member, Oneof):
        return "oneof"
    return "map" if member.is_map else "list" if member.is_list else "singular"


def accessors_of(member: Member) -> tuple[Accessor, ...]:
    """Its methods, the main getter first."""
    traits = ["all"]
    if isinstance(member, Field):
        traits.append("open enum" if is_open_enum(member) else member.kind.value)
        if member.has_presence:
            traits.append("presence")
    return _accessors(shape_of(member), *traits)


@functools.cache
def _accessors(shape: Shape, *traits: str) -> tuple[Accessor, ...]:
    by_pattern = {
        pattern: Accessor(pattern, arity, on_builder=table is _WRITERS)
        for table in (_READERS, _WRITERS)
        for trait in traits
        for pattern, arity in table.get((shape, trait), {}).items()
    }
    return tuple(by_pattern.values())
