"""A schema with every type of value in every kind of field."""

SCALARS = [
    *["double", "float", "int32", "int64", "uint32", "uint64", "sint32", "sint64"],
    *["fixed32", "fixed64", "sfixed32", "sfixed64", "bool", "string", "bytes"],
]
_WRAPPED = "Double Float Int32 Int64 UInt32 UInt64 Bool String Bytes"

TYPES = {
    **{name: name for name in SCALARS},
    "color": "Color",
    "leaf": "Leaf",
    "unit": "google.protobuf.Empty",
    **{f"boxed_{n.lower()}": f"google.protobuf.{n}Value" for n in _WRAPPED.split()},
}
"""The schema's spelling of each type, by the end of its fields' names."""


def _fields(declaration, first=1):
    return " ".join(
        f"{declaration.format(type=spelling, name=name)} = {number};"
        for number, (name, spelling) in enumerate(TYPES.items(), first)
    )


def _file(syntax, label, rest=""):
    return f"""syntax = "{syntax}"; package {syntax};
        import "google/protobuf/empty.proto"; import "google/protobuf/wrappers.proto";
        enum Color {{ RED = 0; GREEN = 1; BLUE = 2; }}
        message Leaf {{ optional int32 size = 1; }}
        message Singles {{ {_fields(label + " {type} a_{name}")} }}
        message Options {{ {_fields("optional {type} a_{name}")} }}
        message Lists {{ {_fields("repeated {type} a_{name}")} }}
        message Maps {{ {_fields("map<string, {type}> a_{name}")} }}
        message Choice {{ oneof kind {{ {_fields("{type} a_{name}")} }} }}
        {rest}"""


_EXTENSIONS = f"""message Extended {{ extensions 1 to max; }}
    extend Extended {{
      {_fields("optional {type} one_{name}")}
      {_fields("repeated {type} many_{name}", 100)}
    }}"""

SCHEMA = {
    "proto2.proto": _file("proto2", "required", _EXTENSIONS),
    "proto3.proto": _file("proto3", ""),
}
