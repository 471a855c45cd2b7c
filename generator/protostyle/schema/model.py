"""A schema as every style sees it: linked, frozen, with editions features resolved.

Elements compare and hash by identity, so they serve as dictionary keys.
"""

from __future__ import annotations

import enum
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias


class Kind(enum.Enum):
    """The type of a field's values; the value is how a .proto file spells it."""

    DOUBLE = "double"
    FLOAT = "float"
    INT32 = "int32"
    INT64 = "int64"
    UINT32 = "uint32"
    UINT64 = "uint64"
    SINT32 = "sint32"
    SINT64 = "sint64"
    FIXED32 = "fixed32"
    FIXED64 = "fixed64"
    SFIXED32 = "sfixed32"
    SFIXED64 = "sfixed64"
    BOOL = "bool"
    STRING = "string"
    BYTES = "bytes"
    ENUM = "enum"
    MESSAGE = "message"

    # Enum's own hash is written in Python, and styles look kinds up all the time.
    __hash__ = object.__hash__

    @property
    def python_type(self) -> str:
        """The builtin that holds a scalar of this kind; `int` for an enum."""
        return _PYTHON_TYPES.get(self, "int")


_PYTHON_TYPES = {
    Kind.DOUBLE: "float",
    Kind.FLOAT: "float",
    Kind.BOOL: "bool",
    Kind.STRING: "str",
    Kind.BYTES: "bytes",
    Kind.MESSAGE: "object",
}


@dataclass(frozen=True, eq=False, repr=False)
class Element:
    """What all named parts of a schema have."""

    name: str
    full_name: str
    file_name: str
    line: int
    """From 1; 0 when the input carries no source information."""
    comment: str
    """The leading and the trailing comment, without their markers."""
    deprecated: bool
    options: Mapping[str, Any]
    """Those that are set. A custom one goes by its full name."""
    schema: Schema

    @property
    def file(self) -> File:
        return self.schema.files[self.file_name]

    @property
    def parent(self) -> Message | None:
        """The message that it is declared in, if any."""
        return self.schema.messages.get(self.full_name.rpartition(".")[0])

    @property
    def path(self) -> tuple[str, ...]:
        """The names from the outermost enclosing type down to its own."""
        package = self.file.package
        return tuple(self.full_name[len(package) + 1 if package else 0 :].split("."))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.full_name}>"


@dataclass(frozen=True, eq=False, repr=False)
class Field(Element):
    """A field or an extension. `kind`, `message` and `enum` describe a map's values."""

    number: int
    kind: Kind
    type_name: str
    """The full name of the message or enum, else empty."""
    key_kind: Kind | None
    """Set for a map."""
    is_list: bool
    """Repeated, and not a map."""
    is_required: bool
    has_presence: bool
    is_group: bool
    """Encoded as a group: a proto2 `group`, or DELIMITED in editions."""
    oneof_name: str
    """Empty outside a oneof; the synthetic one of a proto3 `optional` is hidden."""
    extendee_name: str
    """Empty unless it is an extension."""
    default: str | None
    """The declared default, as the descriptor spells it."""
    json_name: str
    storage_name: str
    """Its name on the upb message; differs from `name` if that would hide a method."""
    checks_utf8: bool
    """Whether the wire format demands valid UTF-8; if not, upb may give `bytes`."""
    java_checks_utf8: bool
    java_closed_enum: bool
    """Java treats the enum as closed here, even if the enum itself is open."""
    declaration: str
    """As a .proto file would spell it: `repeated string names = 3;`."""

    @property
    def is_map(self) -> bool:
        return self.key_kind is not None

    @property
    def is_singular(self) -> bool:
        return not self.is_list and self.key_kind is None

    @property
    def may_hold_bad_utf8(self) -> bool:
        """Whether it is a string field that upb does not check."""
        return self.kind is Kind.STRING and not self.checks_utf8

    @property
    def message(self) -> Message:
        if self.kind is not Kind.MESSAGE:
            raise TypeError(f"{self.full_name} holds no messages; test its kind")
        return self.schema.messages[self.type_name]

    @property
    def enum(self) -> Enum:
        if self.kind is not Kind.ENUM:
            raise TypeError(f"{self.full_name} holds no enum; test its kind")
        return self.schema.enums[self.type_name]

    @property
    def extendee(self) -> Message:
        return self.schema.messages[self.extendee_name]


@dataclass(frozen=True, eq=False, repr=False)
class Oneof(Element):
    fields: tuple[Field, ...]


Member: TypeAlias = Field | Oneof
"""A part of a message that has accessors."""


@dataclass(frozen=True, eq=False, repr=False)
class EnumValue(Element):
    number: int
    is_alias: bool
    """An earlier value has the same number."""


@dataclass(frozen=True, eq=False, repr=False)
class Enum(Element):
    values: tuple[EnumValue, ...]
    is_closed: bool
    java_nested: bool
    """Top level in the schema, but inside the file's outer class in Java."""


@dataclass(frozen=True, eq=False, repr=False)
class Message(Element):
    fields: tuple[Field, ...]
    """In declaration order, the members of oneofs included."""
    oneofs: tuple[Oneof, ...]
    messages: tuple[Message, ...]
    """Without the entry types of maps."""
    enums: tuple[Enum, ...]
    extensions: tuple[Field, ...]
    """Those declared inside it, whatever they extend."""
    is_extendable: bool
    java_nested: bool
    """Top level in the schema, but inside the file's outer class in Java."""


@dataclass(frozen=True, eq=False, repr=False)
class Method(Element):
    input_name: str
    output_name: str
    client_streaming: bool
    server_streaming: bool
    declaration: str

    @property
    def input(self) -> Message:
        return self.schema.messages[self.input_name]

    @property
    def output(self) -> Message:
        return self.schema.messages[self.output_name]


@dataclass(frozen=True, eq=False, repr=False)
class Service(Element):
    methods: tuple[Method, ...]


@dataclass(frozen=True, eq=False, repr=False)
class File:
    """One .proto file."""

    name: str
    package: str
    edition: str
    """`proto2`, `proto3`, `2023` or `2024`."""
    imports: tuple[str, ...]
    """File names, without those of `import option`."""
    messages: tuple[Message, ...]
    enums: tuple[Enum, ...]
    extensions: tuple[Field, ...]
    services: tuple[Service, ...]
    deprecated: bool
    options: Mapping[str, Any]
    java_package: str | None
    java_outer_classname: str | None
    java_old_outer_classname: bool
    """The default outer class has no `Proto` suffix, as before edition 2024."""
    descriptor: bytes
    """The `FileDescriptorProto`, the same bytes from every compiler."""
    storable_descriptor: bytes
    """The same, changed where upb would refuse or misread it."""

    def all_messages(self) -> Iterator[Message]:
        """Messages at every depth, each after those nested in it."""
        return _innermost_first(self.messages)

    def all_enums(self) -> Iterator[Enum]:
        """Enums at every depth."""
        yield from self.enums
        for message in self.all_messages():
            yield from message.enums

    def __repr__(self) -> str:
        return f"<File {self.name}>"


def _innermost_first(messages: tuple[Message, ...]) -> Iterator[Message]:
    for message in messages:
        yield from _innermost_first(message.messages)
        yield message


@dataclass(frozen=True, eq=False, repr=False)
class Schema:
    """All files of a run, imports included, in order of name."""

    files: Mapping[str, File] = field(default_factory=dict)
    messages: Mapping[str, Message] = field(default_factory=dict)
    """By full name."""
    enums: Mapping[str, Enum] = field(default_factory=dict)
    """By full name."""
