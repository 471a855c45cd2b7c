"""What the generator knows of the runtime in templates/rust/runtime."""

from protostyle.styles.base import Export

EXPORTS = tuple(
    Export("prost", name, f"_runtime.{module}", name)
    for module, names in {
        "buffers": (
            "decode_length_delimiter",
            "encode_length_delimiter",
            "length_delimiter_len",
        ),
        "errors": ("DecodeError", "EncodeError", "UnknownEnumValue"),
        "lists": ("Vec",),
        "maps": ("HashMap",),
        "message": ("Message", "Name"),
    }.items()
    for name in names
)

HAND_WRITTEN_BASES: dict[str, tuple[str, str]] = {}
"""For a well-known type's full name, the module and the name of its base class.

Such a class derives from `Message`, has empty `__slots__`, and holds the type's
helpers: `"google.protobuf.Any": ("_runtime.any", "AnyHelpers")`.
"""

CONSTANTS = frozenset({"NAME", "PACKAGE"})

METHODS = frozenset(
    {
        "clear",
        "clone",
        "clone_from",
        "discard_unknown_fields",
        "encode",
        "encode_length_delimited",
        "encode_length_delimited_to_vec",
        "encode_to_vec",
        "encoded_len",
        "eq",
        "from_json",
        "merge",
        "merge_length_delimited",
        "ne",
        "to_json",
        "to_pb2",
    }
)
"""Reserved on every struct: a field of such a name gains a trailing `_`."""

ASSOCIATED_FUNCTIONS = {
    "decode": "FieldAndConstructor",
    "decode_length_delimited": "FieldAndConstructor",
    "default": "FieldAndConstructor",
    "from_pb2": "FieldAndConstructor",
    "full_name": "FieldAndName",
    "new": "FieldAndConstructor",
    "type_url": "FieldAndName",
    "typename": "FieldAndName",
}
"""A field may share these names, as in Rust, through the descriptor given here."""
