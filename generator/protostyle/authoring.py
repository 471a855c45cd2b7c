"""All that the `style.py` of an own style may import. See docs/styles.md."""

from protostyle.python.casing import camel, pascal, snake
from protostyle.python.names import identifier
from protostyle.schema.model import (
    Element,
    Enum,
    EnumValue,
    Field,
    File,
    Kind,
    Message,
    Method,
    Oneof,
    Schema,
    Service,
)
from protostyle.styles.base import Export
from protostyle.styles.java.style import JavaStyle
from protostyle.styles.plain.style import PlainStyle
from protostyle.styles.rust.style import RustStyle

__all__ = [
    "Element",
    "Enum",
    "EnumValue",
    "Export",
    "Field",
    "File",
    "JavaStyle",
    "Kind",
    "Message",
    "Method",
    "Oneof",
    "PlainStyle",
    "RustStyle",
    "Schema",
    "Service",
    "camel",
    "identifier",
    "pascal",
    "snake",
]
