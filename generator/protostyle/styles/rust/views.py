"""What the templates see. Every name, type and doc here is finished."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from protostyle.schema.model import Message

Reading: TypeAlias = Literal[
    "scalar", "wrapper", "kept", "enum", "enum with default", "runtime"
]
"""What a getter finds in upb's attribute. A struct has "kept" views; else it asks the
"runtime"."""


@dataclass(frozen=True)
class Alias:
    name: str
    target: str


@dataclass(frozen=True)
class EnumVariantView:
    name: str
    number: int
    doc: str


@dataclass(frozen=True)
class EnumView:
    name: str
    doc: str
    variants: Sequence[EnumVariantView]
    aliases: Sequence[Alias]
    own_type: str
    """How its own body refers to it."""


@dataclass(frozen=True)
class OneofVariantView:
    name: str
    doc: str
    base: str
    """The generic base that types its payload."""
    key: str


@dataclass(frozen=True)
class OneofView:
    name: str
    doc: str
    variants: Sequence[OneofVariantView]
    aliases: Sequence[Alias]
    union: str
    """The name of the union of its variants."""
    union_value: str


@dataclass(frozen=True)
class FieldTypes:
    value: str
    """Of one value as it is read: an element, for a list or a map."""
    source: str
    """Of one value as it may be given."""
    key: str
    read: str
    """Of the whole field."""
    assigned: str
    """What the field may be assigned."""
    set: str
    """What `set_x` takes."""


@dataclass(frozen=True)
class FieldView:
    """A field of a struct, or a member of one of its oneofs."""

    name: str
    key: str
    """Its upb name, as a literal."""
    doc: str
    setter_doc: str
    types: FieldTypes
    accessors: Mapping[str, str]
    shared_with_function: str
    """The descriptor class, if an associated function has the same name."""
    default: str
    """In the constructor."""
    attribute: str = ""
    """Its name on the upb message, if it holds one value and is no keyword."""
    reading: Reading = "runtime"
    cls: str = ""
    """The enum that the getter makes of the attribute."""
    variant_table: str = ""
    """The module's table of that enum's variants by number."""
    is_method: bool = False
    """A member of a oneof is read by a call, and has no property."""
    is_option: bool = False
    """Whether it reads as `None` while it is not set."""
    is_plain: bool = False
    """Whether a value is assigned straight to the attribute."""
    is_text: bool = False
    """Whether the value that is replaced takes memory of its own."""


@dataclass(frozen=True)
class ExtensionView:
    name: str
    doc: str
    annotation: str
    value: str


@dataclass(frozen=True)
class StructView:
    model: Message
    name: str
    doc: str
    base: str
    own_type: str
    checks_utf8: bool
    aliases: Sequence[Alias]
    extensions: Sequence[ExtensionView]
    oneofs: Sequence[OneofView]
    fields: Sequence[FieldView]
    """In the order of the Rust struct, which has its oneofs last."""
    members: Sequence[FieldView]
    layout: Sequence[str]
    parameters: Sequence[str]
    given: Sequence[str]
    """The parameters as arguments, if there are too many to test one by one."""


@dataclass(frozen=True)
class Signature:
    name: str
    takes: str
    gives: str


@dataclass(frozen=True)
class MethodView:
    constant: str
    """The module's name for the runtime's `Method`."""
    arguments: Sequence[str]
    kind: str
    doc: str
    call: Signature
    handler: Signature


@dataclass(frozen=True)
class ServiceView:
    full_name: str
    """As a literal."""
    name_constant: str
    client: str
    client_doc: str
    base: str
    base_doc: str
    server: str
    server_doc: str
    methods: Sequence[MethodView]
