"""Messages as dicts of plain values, and back."""

import math
import re
from types import MappingProxyType

import numpy
import pandas
import pytest

EMPTY_PARCEL = {
    "label": "",
    "priority": "PRIORITY_UNSPECIFIED",
    **dict.fromkeys(["sender", "replaces", "grams", "note", "upgrade"]),
    **{key: [] for key in ["sides", "tags", "scans", "offered", "items", "contents"]},
    **{key: {} for key in ["fees", "priority_by_leg", "pockets"]},
    **dict.fromkeys(["address", "locker", "depot", "hold_until", "along_with"]),
    **dict.fromkeys(["sent_at", "insured_cents", "customs"]),
}
FULL = {
    "label": "é",
    "priority": "PRIORITY_EXPRESS",
    "replaces": EMPTY_PARCEL,
    "grams": 0,
    "note": "",
    "upgrade": 77,
    "sides": [0.5, math.inf],
    "tags": ["b", "a"],
    "scans": [b"\xff", b""],
    "offered": ["PRIORITY_STANDARD", 9],
    "items": [{"name": "pen", "quantity": 0}],
    "fees": {"duty": 2**53 + 1},
    "priority_by_leg": {-1: "PRIORITY_EXPRESS", 2: 8},
    "pockets": {"": EMPTY_PARCEL},
    "locker": 0,
    "sent_at": {"seconds": 1, "nanos": 123456789},
    "insured_cents": {"value": 0},
    "customs": {"type_url": "a/b.C", "value": b"\x08\x01"},
}
EXTREMES = {
    "a_double": 0.1,
    "a_float": 0.10000000149011612,
    "an_int32": -(2**31),
    "an_int64": -(2**63),
    "a_uint32": 2**32 - 1,
    "a_uint64": 2**64 - 1,
    "a_sint32": -1,
    "a_sint64": 2**63 - 1,
    "a_fixed32": 2**31,
    "a_fixed64": 2**63,
    "an_sfixed32": -2,
    "an_sfixed64": -3,
    "a_bool": True,
    "a_string": "\U0001f600",
    "some_bytes": b"\x00",
}


def full_parcel(style):
    return style.parcel(**{**FULL, "replaces": {}, "pockets": {"": {}}})


def test_every_field_is_there_in_the_schemas_order(style):
    assert list(style.to_dict(style.parcel()).items()) == list(EMPTY_PARCEL.items())


def test_values_are_plain(style):
    # `repr` tells a view or a subclass from a plain value.
    assert repr(style.to_dict(full_parcel(style))) == repr({**EMPTY_PARCEL, **FULL})
    scalars = style.make(style.showcase.Scalars, **EXTREMES)
    assert repr(style.to_dict(scalars)) == repr(EXTREMES)


def test_a_dict_gives_its_message(style):
    assert style.from_dict(style.showcase.Parcel, FULL) == full_parcel(style)
    scalars = style.showcase.Scalars
    assert style.from_dict(scalars, EXTREMES) == style.make(scalars, **EXTREMES)


def test_a_dict_shares_nothing(style):
    parcel = style.parcel(tags=["a"])
    values = style.to_dict(parcel)
    for key in ("tags", "sides"):
        values[key].append(1)
    values["fees"]["duty"] = 1
    assert style.to_dict(parcel) == {**EMPTY_PARCEL, "tags": ["a"]}


def test_negative_zero_and_nan_are_kept(style):
    values = {"a_double": -0.0, "a_float": math.nan}
    back = style.to_dict(style.from_dict(style.showcase.Scalars, values))
    assert repr([back["a_double"], back["a_float"]]) == "[-0.0, nan]"


def test_proto2_has_extensions_groups_and_no_defaults(style):
    data = b"\x0a\x01n\x33\x3a\x01s\x34\xa2\x06\x01r\xa8\x06\x07"
    waybill = style.parse(style.showcase.Waybill, data)
    values = style.to_dict(waybill)
    assert values == {
        "number": "n",
        **dict.fromkeys(["copies", "currency", "payer", "previous"]),
        "reminded": [],
        "receipt": {"signed_by": "s"},
        "[showcase.route]": "r",
        "[showcase.stops]": [7],
    }
    assert style.from_dict(style.showcase.Waybill, values) == waybill


def test_a_repeated_extension_of_messages(generate, style):
    schema = """syntax = "proto2"; package p; option java_multiple_files = true;
        message M { extensions 1 to 9; } extend M { repeated M more = 1; }"""
    cls = generate(schema, style.name).module(f"{style.name}.p").M
    message, values = style.parse(cls, b"\x0a\x00\x0a\x00"), {"[p.more]": [{}, {}]}
    assert style.to_dict(message) == values
    assert style.from_dict(cls, values) == message


def test_a_string_that_is_not_utf8_is_still_a_string(style):
    waybill = style.parse(style.showcase.Waybill, b"\x0a\x02a\xff")
    assert style.to_dict(waybill)["number"] == "a\ufffd"


def test_unknown_fields_are_left_out(style):
    parcel = style.parse(style.showcase.Parcel, b"\xf8\x06\x01")
    assert style.to_dict(parcel) == EMPTY_PARCEL


@pytest.mark.parametrize(
    ("given", "fields"),
    [
        ({"priorityByLeg": {1: 2}}, {"priority_by_leg": {1: 2}}),
        ({"priority": 2, "label": None}, {"priority": 2}),
        ({"priority": numpy.int8(1)}, {"priority": 1}),
        ({"grams": numpy.uint64(3)}, {"grams": 3}),
        ({"label": numpy.str_("a")}, {"label": "a"}),
        ({"sides": numpy.array([0.5, 2], "float32")}, {"sides": [0.5, 2]}),
        ({"sides": (1, 2)}, {"sides": [1, 2]}),
        ({"scans": [bytearray(b"a"), memoryview(b"b")]}, {"scans": [b"a", b"b"]}),
        ({"fees": MappingProxyType({"a": numpy.int32(1)})}, {"fees": {"a": 1}}),
        ({"locker": None, "depot": "d"}, {"depot": "d"}),
        ({"sender": {}}, {"sender": {}}),
    ],
)
def test_other_spellings_are_taken(style, given, fields):
    assert style.from_dict(style.showcase.Parcel, given) == style.parcel(**fields)


def test_a_member_of_the_fields_own_enum_is_taken(style):
    express = style.showcase.Priority[
        "Express" if style.name == "rust" else "PRIORITY_EXPRESS"
    ]
    parcel = style.from_dict(style.showcase.Parcel, {"priority": express})
    assert parcel == style.parcel(priority=2)
    with pytest.raises(ValueError, match=r"payer .* expected showcase\.Waybill\.Payer"):
        style.from_dict(style.showcase.Waybill, {"number": "n", "payer": express})


@pytest.mark.parametrize(
    ("given", "path", "cause"),
    [
        ({"items": [{}, {"nme": 1}]}, "items[1].nme", "has no such field"),
        ({"nme": None}, "nme", "has no such field"),
        ({3: 1}, "3", "has no such field"),
        ({"pockets": {"a": {"grams": "1"}}}, "pockets['a'].grams", "int, got str"),
        ({"grams": 1.0}, "grams", "int, got float"),
        ({"grams": math.nan}, "grams", "dtype=object"),
        ({"grams": True}, "grams", "int, got bool"),
        ({"grams": numpy.True_}, "grams", "int, got bool"),
        ({"grams": 2**31}, "grams", "out of range"),
        ({"grams": 10**30}, "grams", "out of range"),
        ({"grams": numpy.timedelta64(1, "ns")}, "grams", "int, got numpy.timedelta64"),
        ({"grams": numpy.array([1])}, "grams", "int, got numpy.ndarray"),
        ({"label": b"a"}, "label", "str, got bytes"),
        ({"label": "\ud800"}, "label", "surrogate"),
        ({"scans": ["a"]}, "scans[0]", "bytes, got str"),
        ({"tags": "ab"}, "tags", "array, got str"),
        ({"tags": {"a"}}, "tags", "array, got set"),
        ({"tags": ["a", None]}, "tags[1]", "str, got None"),
        ({"items": [None]}, "items[0]", "a dict, got None"),
        ({"sides": [1e39]}, "sides[0]", "too large"),
        ({"fees": [("a", 1)]}, "fees", "a dict, got list"),
        ({"fees": {1: 1}}, "fees[1]", "str, got int"),
        ({"priority_by_leg": {"1": 1}}, "priority_by_leg['1']", "int, got str"),
        ({"priority": "EXPRESS"}, "priority", "has no value 'EXPRESS'"),
        ({"priority": 2**31}, "priority", "out of range"),
        ({"locker": 1, "depot": "d"}, "depot", "locker of the same oneof"),
        ({"sentAt": {}, "sent_at": {}}, "sentAt", "given twice"),
        ({"sent_at": "2020-01-01T00:00:00Z"}, "sent_at", "a dict, got str"),
    ],
)
def test_a_wrong_key_or_value_raises_with_its_path(style, given, path, cause):
    expected = f"^{re.escape(path)} in showcase.Parcel: .*{re.escape(cause)}"
    with pytest.raises(ValueError, match=expected):
        style.from_dict(style.showcase.Parcel, given)


def test_nothing_is_rounded_or_dropped(style):
    with pytest.raises(ValueError, match="would round the integer 9007199254740993"):
        style.from_dict(style.showcase.Scalars, {"a_double": 2**53 + 1})
    with pytest.raises(ValueError, match=r"reminded\[0\] .* has no value 3"):
        style.from_dict(style.showcase.Waybill, {"number": "n", "reminded": [3]})


def test_a_dict_that_holds_itself_raises(style):
    values = {}
    values["replaces"] = values
    with pytest.raises(ValueError, match="nested too deep"):
        style.from_dict(style.showcase.Parcel, values)


def test_a_message_that_is_too_deep_raises(style):
    inner = outer = style.pb2_class(style.showcase.Parcel)()
    for _ in range(2000):
        inner = inner.replaces
    inner.label = "a"
    with pytest.raises(ValueError, match="nested too deep"):
        style.to_dict(style.showcase.Parcel._wrap(outer))


def test_map_keys_that_are_not_utf8_are_kept_or_raise(generate, style):
    schema = """syntax = "proto2"; package p; option java_multiple_files = true;
        message M { map<string, int32> sizes = 1; }"""
    cls = generate(schema, style.name).module(f"{style.name}.p").M
    first, second = (b"\x0a\x05\x0a\x01%c\x10\x07" % key for key in (0xFE, 0xFF))
    assert style.to_dict(style.parse(cls, first)) == {"sizes": {"\ufffd": 7}}
    with pytest.raises(ValueError, match=r"Two keys of p\.M\.sizes"):
        style.to_dict(style.parse(cls, first + second))


def test_java_wants_the_required_fields():
    from generated.java.com.example.showcase import Waybill
    from generated.java.com.google.protobuf import UninitializedMessageException

    with pytest.raises(UninitializedMessageException, match=r"receipt\.signed_by"):
        Waybill.fromDict({"number": "n", "receipt": {}})


def test_a_data_frame_has_no_holes_and_gives_the_messages_back(style):
    parcels = [style.parcel(label="a", grams=5), style.parcel(fees={"duty": 2**60})]
    rows = [style.to_dict(parcel) for parcel in parcels]
    frame = pandas.DataFrame(rows)
    assert list(frame.columns) == list(EMPTY_PARCEL)
    assert frame["label"].tolist() == ["a", ""]
    assert frame["grams"].isna().tolist() == [False, True]
    records = pandas.DataFrame(rows, dtype=object).to_dict("records")
    assert [style.from_dict(style.showcase.Parcel, row) for row in records] == parcels
    _, first = next(pandas.DataFrame(rows, dtype=object).iterrows())
    assert style.from_dict(style.showcase.Parcel, first) == parcels[0]


def test_a_data_frame_of_a_list_of_messages_names_the_way(style):
    parcel = style.parcel(items=[{"name": "pen"}], sides=[0.5, 2])
    is_java = style.name == "java"
    with pytest.raises(AttributeError, match="toDict" if is_java else "to_dict"):
        pandas.DataFrame(parcel.getItemsList() if is_java else parcel.items)
    sides = parcel.getSidesList() if is_java else parcel.sides
    assert pandas.DataFrame({"side": sides})["side"].tolist() == [0.5, 2]
