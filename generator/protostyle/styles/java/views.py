"""What the templates get. Every name, type and text in it is finished."""

from collections.abc import Sequence
from dataclasses import dataclass

from protostyle.schema.model import Message


@dataclass(frozen=True)
class Signature:
    parameters: str
    """With `self`."""
    returns: str
    decorators: Sequence[str] = ()


@dataclass(frozen=True)
class MethodView:
    name: str
    signature: Signature
    doc: str
    body: Sequence[str]
    overloads: Sequence[Signature] = ()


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
class MessageView:
    model: Message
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
