"""The runtime of the Rust style: what generated modules use."""

from .associated import FieldAndConstructor, FieldAndName, bound, unassignable
from .enums import Enum, by_number
from .extensions import ExtendableMessage, Extension, RepeatedExtension
from .fields import REFUSALS
from .layout import Layout
from .lists import EnumVec, Vec
from .maps import Entries, EnumMap, HashMap
from .message import DEFAULT, Message
from .oneofs import ConvertingVariant, Oneof, Variant
from .values import Bytes

__all__ = [
    "DEFAULT",
    "REFUSALS",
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
    "by_number",
    "unassignable",
]
