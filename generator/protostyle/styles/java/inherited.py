"""Inherited methods whose name an accessor may share, as Java's overloading allows.

Signatures have the blanks of `accessor_table`.
"""

from typing import NamedTuple


class Inherited(NamedTuple):
    owner: str
    """The class of the runtime that has it."""
    signatures: dict[str, str]
    """What each list of parameters returns."""


_FIELD = "field: {rt}.FieldDescriptor"
_ELEMENT = _FIELD + ", index: {int}"
_ONEOF = "oneof: {rt}.OneofDescriptor"
_VALUE = ", value: {Any}"
_EXTENSION = "extension: {rt}.Extension[{Any}, {Any}]"
_REPEATED = "extension: {rt}.RepeatedExtension[{Any}, {Any}]"

_OF_ALL = {
    "MessageOrBuilder": {
        "getField": {_FIELD: "{Any}"},
        "getOneofFieldDescriptor": {_ONEOF: "{rt}.FieldDescriptor | None"},
        "getRepeatedField": {_ELEMENT: "{Any}"},
        "getRepeatedFieldCount": {_FIELD: "{int}"},
        "hasField": {_FIELD: "{bool}"},
        "hasOneof": {_ONEOF: "{bool}"},
    },
    "Builder": {
        "addRepeatedField": {_FIELD + _VALUE: "{Self}"},
        "clearField": {_FIELD: "{Self}"},
        "clearOneof": {_ONEOF: "{Self}"},
        "getFieldBuilder": {_FIELD: "{rt}.Builder"},
        "getRepeatedFieldBuilder": {_ELEMENT: "{rt}.Builder"},
        "setField": {_FIELD + _VALUE: "{Self}"},
        "setRepeatedField": {_ELEMENT + _VALUE: "{Self}"},
    },
}
_OF_EXTENDABLE = {
    "ExtendableOrBuilder": {
        "getExtension": {_EXTENSION: "{Any}", _REPEATED + ", index: {int}": "{Any}"},
        "getExtensionCount": {_REPEATED: "{int}"},
        "getMessageTypedExtensionOrNull": {_EXTENSION: "{Any}"},
        "hasExtension": {_EXTENSION: "{bool}"},
    },
    "ExtendableBuilder": {
        "addExtension": {_REPEATED + _VALUE: "{Self}"},
        "clearExtension": {_EXTENSION: "{Self}"},
        "setExtension": {
            _REPEATED + ", values: {Iterable}[{Any}]": "{Self}",
            _EXTENSION + _VALUE: "{Self}",
            _REPEATED + ", index: {int}" + _VALUE: "{Self}",
        },
    },
}


def _by_name(owners: dict[str, dict[str, dict[str, str]]]) -> dict[str, Inherited]:
    return {
        name: Inherited(owner, signatures)
        for owner, methods in owners.items()
        for name, signatures in methods.items()
    }


IN_EVERY_MESSAGE = _by_name(_OF_ALL)
IN_EXTENDABLE_MESSAGES = _by_name(_OF_ALL | _OF_EXTENDABLE)

MERGES = frozenset({"mergeDelimitedFrom", "mergeFrom"})
"""A message field named `from` or `delimited_from` has these."""
