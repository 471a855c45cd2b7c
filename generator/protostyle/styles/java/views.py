"""What the templates get. Every name, type and text in it is finished."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from protostyle.python.methods import Signature
from protostyle.python.scope import StandardNames
from protostyle.schema.model import Message


@dataclass(frozen=True)
class MethodView:
    """A method of a service's class."""

    name: str
    signature: Signature
    doc: str
    body: Sequence[str]


@dataclass(frozen=True)
class Attribute:
    """A name in a class body, with an annotation, a value or both."""

    name: str
    annotation: str
    value: str
    doc: str = ""


@dataclass(frozen=True)
class ClassView:
    name: str
    bases: Sequence[str]
    doc: str
    decorators: Sequence[str] = ()
    attributes: Sequence[Sequence[Attribute]] = ()
    """In groups, none of them empty."""
    methods: Sequence[MethodView] = ()


@dataclass(frozen=True)
class FieldView:
    template: str
    """The one that writes its accessors."""
    stem: str
    """The `X` in `getX` and `setX`."""
    key: str
    """Its name in upb."""
    kind: str
    """Of one value, as the schema spells it: "int32", "message"."""
    type: str
    """Of one value as it is read: an element, for a list or a map."""
    given_type: str
    """Of one value as it may be given."""
    setter_type: str
    """As `given_type`, but a message may also be given as its builder."""
    key_type: str
    """Of a map's keys."""
    interface: str
    """The `OrBuilder` of a message field's type."""
    getter_doc: str
    setter_doc: str
    decorators: Sequence[str]
    is_attribute: bool
    """Whether `self._pb.key` reaches it, which it does not for a keyword."""
    has_presence: bool
    is_open_enum: bool
    """Whether it has `Value` accessors."""
    may_be_unrecognized: bool
    """Whether upb keeps unknown numbers in it, even if Java takes it for closed."""
    may_hold_bad_utf8: bool
    """Whether upb leaves the string unchecked, and so may give `bytes`."""
    refuses_bad_utf8: bool
    """Whether Java checks the bytes that it is given."""
    has_default: bool
    """Whether it declares a default that is not empty."""
    weighty_oneof: str
    """The name of its oneof, if a member that it may replace takes memory."""


@dataclass(frozen=True)
class OneofView:
    template: str
    stem: str
    name: str
    type: str
    """The enum of its cases."""
    getter_doc: str
    decorators: Sequence[str]


@dataclass(frozen=True)
class Overload:
    """A name that several methods have. With neither part, all are accessors."""

    inherited_from: str = ""
    """The class of the runtime that has a method of this name."""
    merged_type: str = ""
    """The field's type, if its `mergeX` is named like an inherited merge."""


@dataclass(frozen=True)
class AccessorsView:
    members: Sequence[FieldView | OneofView]
    overloads: Mapping[str, Overload]
    builder: str
    """The type that setters return."""
    py: StandardNames


@dataclass(frozen=True)
class MessageView:
    model: Message
    accessors: AccessorsView
    cases: Sequence[ClassView]
    """An enum for each oneof."""
    interface: ClassView
    message: ClassView
    builder: ClassView


@dataclass(frozen=True)
class OuterClassView:
    cls: ClassView
    extensions: Sequence[str]
    """An expression for each extension of the file, at any depth."""


@dataclass(frozen=True)
class ServiceView:
    full_name: str
    constants: Sequence[Attribute]
    """The descriptors, at the top of the module."""
    cls: ClassView
    nested: Sequence[ClassView]
