"""Inherited methods whose name an accessor may share, as Java's overloading allows.

Each maps to the class of the runtime that has it. Their signatures are in
`templates/java/accessors/inherited.j2`.
"""

IN_EVERY_MESSAGE = {
    "getField": "MessageOrBuilder",
    "getOneofFieldDescriptor": "MessageOrBuilder",
    "getRepeatedField": "MessageOrBuilder",
    "getRepeatedFieldCount": "MessageOrBuilder",
    "hasField": "MessageOrBuilder",
    "hasOneof": "MessageOrBuilder",
    "addRepeatedField": "Builder",
    "clearField": "Builder",
    "clearOneof": "Builder",
    "getFieldBuilder": "Builder",
    "getRepeatedFieldBuilder": "Builder",
    "setField": "Builder",
    "setRepeatedField": "Builder",
}
IN_EXTENDABLE_MESSAGES = {
    **IN_EVERY_MESSAGE,
    "getExtension": "ExtendableOrBuilder",
    "getExtensionCount": "ExtendableOrBuilder",
    "getMessageTypedExtensionOrNull": "ExtendableOrBuilder",
    "hasExtension": "ExtendableOrBuilder",
    "addExtension": "ExtendableBuilder",
    "clearExtension": "ExtendableBuilder",
    "setExtension": "ExtendableBuilder",
}

MERGES = frozenset({"mergeDelimitedFrom", "mergeFrom"})
"""A message field named `from` or `delimited_from` has these."""
