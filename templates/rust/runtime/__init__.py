"""The runtime of the Rust style: what generated modules use."""

from .fields.codecs import Bytes
from .fields.enums import Enum, by_number
from .fields.into import ConvertingMap, ConvertingVec, IntoListValue, IntoValue
from .fields.lists import EnumVec, Vec
from .fields.live_dict import Entries
from .fields.maps import EnumMap, HashMap
from .fields.oneofs import ConvertingVariant, Oneof, Variant
from .fields.singular import REFUSALS
from .fields.table import Layout
from .fields.views import NOTHING
from .structs.associated import FieldAndConstructor, FieldAndName, bound, unassignable
from .structs.extensions import ExtendableMessage, Extension, RepeatedExtension
from .structs.message import ABSENT, Message

__all__ = [
    "ABSENT",
    "NOTHING",
    "REFUSALS",
    "Bytes",
    "ConvertingMap",
    "ConvertingVariant",
    "ConvertingVec",
    "Entries",
    "Enum",
    "EnumMap",
    "EnumVec",
    "ExtendableMessage",
    "Extension",
    "FieldAndConstructor",
    "FieldAndName",
    "HashMap",
    "IntoListValue",
    "IntoValue",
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
