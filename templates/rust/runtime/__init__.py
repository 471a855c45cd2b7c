"""The runtime of the Rust style: what generated modules use."""

from .associated import FieldAndConstructor, FieldAndName, bound, unassignable
from .enums import Enum
from .extensions import ExtendableMessage, Extension, RepeatedExtension
from .layout import Layout
from .lists import EnumVec, Vec
from .maps import Entries, EnumMap, HashMap
from .message import DEFAULT, Message
from .oneofs import ConvertingVariant, Oneof, Variant
from .values import Bytes

__all__ = [
    "DEFAULT",
    "Bytes",
    "ConvertingVariant",
    "Entries",
    "Enum",
    "EnumMap",
    "EnumVec",
    "ExtendableMessage",
    "Extension",
    "FieldAndConstructor",
    "FieldAndName",
    "HashMap",
    "Layout",
    "Message",
    "Oneof",
    "RepeatedExtension",
    "Variant",
    "Vec",
    "bound",
    "unassignable",
]
