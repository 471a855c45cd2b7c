"""How a .proto file introduces its types and extensions."""

from typing import Literal

from protostyle.schema.model import Element, Enum, Field, File, Message, Oneof

_KEYWORDS: dict[type, Literal["message", "enum", "oneof"]] = {
    Message: "message",
    Enum: "enum",
    Oneof: "oneof",
}


def keyword_of(element: Element | File) -> Literal["message", "enum", "oneof"]:
    """The word that declares a message, an enum or a oneof."""
    return _KEYWORDS[type(element)]


def quoted(element: Message | Enum | Oneof | Field) -> str:
    """For a docstring: `message shop.Cart`. A field must be an extension."""
    if isinstance(element, Field):
        return f"`extend {element.extendee_name} {{ {element.declaration} }}`"
    return f"`{keyword_of(element)} {element.full_name}`"
