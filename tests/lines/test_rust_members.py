"""Each public member of the Rust library, but for tonic, is named by a line."""

import re

import pytest

from generated.rust import prost, prost_types, showcase, wkt
from generated.rust._runtime.fields.entry import Entry
from tests.lines.recording import recordings

# What Rust lacks, so that no line can name it. tests/rust/ has the tests of these.
NOT_IN_RUST = {
    # prost keeps no unknown fields, and knows no `_pb2` and no dicts.
    "Message": {
        *("discard_unknown_fields", "from_pb2", "to_pb2", "pb2_class"),
        *("from_dict", "to_dict"),
    },
    # The methods of Python's list and dict, and what pandas asks for.
    "Vec": {"copy", "count", "dtype", "index", "ndim", "remove_value"},
    "HashMap": {"items", "pop", "popitem", "setdefault", "update"},
    # Conversions to and from Python's own types.
    "Timestamp": {"from_datetime", "to_datetime"},
    "ListValue": {"to_python"},
    "Struct": {"to_python"},
    "Value": {"to_python"},
    # Likewise; and prost has `try_normalize` only on `Timestamp`.
    "Duration": {"from_timedelta", "to_timedelta", "try_normalize"},
}


def public(cls, *known):
    """The members of a class, without those of the `known` classes."""
    names = {name for each in cls.__mro__ for name in vars(each)}
    names -= {name for each in known for name in dir(each)}
    return {name for name in names if not name.startswith("_")}


def helpers(cls):
    """What a well-known type has beyond any struct's members and its own fields."""
    return set().union(*(public(base, prost.Message) for base in cls.__bases__))


def errors(package):
    return {name for name in dir(package) if name.endswith("Error")}


# The members, and a pattern for the lines that count, by file name and source.
LIBRARY = {
    "prost": (set(dir(prost)) - {"Message", "Name", "Vec", "HashMap"}, "prost::"),
    "errors": (errors(prost_types) | errors(wkt), "^well_known"),
    "Message": (public(prost.Message) | {"NAME", "PACKAGE"}, "^message"),
    "EncodeError": (public(prost.EncodeError, ValueError), "EncodeError"),
    "DecodeError": (public(prost.DecodeError, ValueError), "DecodeError"),
    "UnknownEnumValue": (public(prost.UnknownEnumValue, ValueError), "UnknownEnum"),
    "enum": (public(showcase.Priority.__base__, int) | {"UnknownValue"}, "^enums"),
    "oneof": (public(showcase.Parcel.Destination.__base__), "Destination::"),
    "Vec": (public(prost.Vec), "^vec"),
    "Entry": (public(Entry), r"^hash_map.*\.entry\("),
    "HashMap": (public(prost.HashMap), "^hash_map"),
    **{
        name: (helpers(getattr(wkt, name)), rf"::{name}\b")
        for name in ("Any", "Duration", "ListValue", "Struct", "Timestamp", "Value")
    },
}
# Rust's names for what Python spells otherwise.
SPELLINGS = {
    "from_": "from",
    "to_json": "serde_json::to_string",
    "from_json": "serde_json::from_str",
}
LINES = [
    f"{recording.path.stem} {line.source} {line.python or ''}"
    for recording in recordings()
    if recording.language == "rust"
    for line in recording.lines
]


def is_named(member, text):
    rust = rf"|\b{SPELLINGS[member]}\b" if member in SPELLINGS else ""
    return re.search(rf"(\.|::){member}\b{rust}", text)


@pytest.mark.parametrize("owner", LIBRARY)
def test_each_member_is_named_by_a_line(owner):
    members, pattern = LIBRARY[owner]
    text = "\n".join(line for line in LINES if re.search(pattern, line))
    wanted = members - NOT_IN_RUST.get(owner, set())
    assert sorted(each for each in wanted if not is_named(each, text)) == []


def test_each_exclusion_is_a_member():
    for owner, excluded in NOT_IN_RUST.items():
        assert excluded <= LIBRARY[owner][0]
