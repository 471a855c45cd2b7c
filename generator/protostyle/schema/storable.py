"""Changes a valid descriptor where upb would refuse or misread it.

No change touches the wire format, and the runtime undoes those to names. This file and
its two imports are copied into the output, for descriptors that are built at run time.
"""

from google.protobuf.descriptor_pb2 import DescriptorProto, FileDescriptorProto

from . import float_defaults
from .walk import all_messages, json_name

# The runtime takes it off again, and knows it as `pool.STORED_PREFIX`.
_PREFIX = "protostyle_stored__"

# On a upb message, a field hides the attribute of the same name.
_UPB_ATTRIBUTES = frozenset(
    {
        *("ByteSize", "Clear", "ClearExtension", "ClearField", "CopyFrom"),
        *("DESCRIPTOR", "DiscardUnknownFields", "Extensions"),
        *("FindInitializationErrors", "FromString", "HasExtension", "HasField"),
        *("IsInitialized", "ListFields", "MergeFrom", "MergeFromString"),
        *("ParseFromString", "SerializePartialToString", "SerializeToString"),
        *("SetInParent", "UnknownFields", "WhichOneof"),
    }
)


def storage_name(name: str) -> str:
    """The name of a field on its upb message."""
    hides = name in _UPB_ATTRIBUTES or name.startswith(("__", _PREFIX))
    return _PREFIX + name if hides else name


def adapt(file: FileDescriptorProto) -> None:
    """Change `file` in place."""
    for message in all_messages(file):
        for field in message.field:
            if storage_name(field.name) != field.name or field.HasField("json_name"):
                field.json_name = json_name(field)
                field.name = storage_name(field.name)
        _allow_json_name_conflicts(message)
        _mark_shared_json_names(message)
        _start_entry_names_with_a_letter(message)
    float_defaults.spell_subnormals_exactly(file)


def _allow_json_name_conflicts(message: DescriptorProto) -> None:
    spellings = [
        spelling
        for field in message.field
        for spelling in {field.name, json_name(field)}
    ]
    # upb keeps oneofs in the table of fields, so a JSON name can meet one.
    spellings += (oneof.name for oneof in message.oneof_decl)
    if len(set(spellings)) < len(spellings):
        message.options.deprecated_legacy_json_field_conflicts = True


def _mark_shared_json_names(message: DescriptorProto) -> None:
    """Where two fields share a JSON name, upb 6.32 lists the first for both."""
    seen: set[str] = set()
    for field in message.field:
        name = json_name(field)
        if name in seen or name.startswith(_PREFIX):
            field.json_name = f"{_PREFIX}{field.number}_{name}"
        seen.add(name)


def _start_entry_names_with_a_letter(message: DescriptorProto) -> None:
    """A map named `_1` has entries of the type `1Entry`, which upb 6.32 refuses."""
    for entry in message.nested_type:
        if entry.name[:1].isdigit():
            for field in message.field:
                scope, _, name = field.type_name.rpartition(".")
                if name == entry.name:
                    field.type_name = f"{scope}.{_PREFIX}{name}"
            entry.name = _PREFIX + entry.name
