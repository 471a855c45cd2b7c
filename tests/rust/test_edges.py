"""Limits, orders and refusals that no line of Rust can ask about."""

import io
import json
from datetime import datetime, timedelta

import pytest

from generated.rust import prost
from generated.rust.prost_types import (
    Any,
    Duration,
    DurationError,
    ListValue,
    Struct,
    Timestamp,
    TimestampError,
    Value,
)
from generated.rust.showcase import ROUTE, STOPS, Parcel, Scalars, Tally, Waybill
from generated.rust.tonic import Request


@pytest.mark.parametrize(
    ("field", "least", "most"),
    [
        ("an_int32", -(2**31), 2**31 - 1),
        ("an_int64", -(2**63), 2**63 - 1),
        ("a_uint32", 0, 2**32 - 1),
        ("a_uint64", 0, 2**64 - 1),
    ],
)
def test_json_reads_an_integer_up_to_its_limits(field, least, most):
    for number in (least, most):
        assert getattr(Scalars.from_json(json.dumps({field: number})), field) == number
    for number in (least - 1, most + 1):
        with pytest.raises(prost.DecodeError, match="Out of range"):
            Scalars.from_json(json.dumps({field: number}))


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"tags": "a"}, "Expected an array"),
        ({"fees": []}, "Expect a map"),
        ({"customs": {"parcels": 1}}, "Missing type url"),
        ({"customs": {"@type": "showcase.Tally"}}, "Invalid type url"),
        ({"customs": {"@type": "/google.protobuf.Duration", "x": 1}}, '"value"'),
    ],
)
def test_json_of_the_wrong_shape_is_refused(members, cause):
    with pytest.raises(prost.DecodeError, match=cause):
        Parcel.from_json(json.dumps(members))


@pytest.mark.parametrize(
    "packed",
    [Any(type_url="showcase.Tally"), Any(type_url="/showcase.Tally", value=b"\x08")],
)
def test_a_broken_any_has_no_json(packed):
    with pytest.raises(prost.EncodeError):
        packed.to_json()


def test_a_struct_becomes_a_dict_in_key_order():
    keys = list("abcdefghijkl")
    struct = Struct.from_(dict.fromkeys(reversed(keys)))
    assert list(struct.to_python()) == keys
    assert list(ListValue.from_([struct]).to_python()[0]) == keys


def test_a_value_takes_the_other_json_types():
    parts = [Value.from_(1), ListValue.from_([True]), Struct.from_({"a": "b"})]
    assert Value.from_(parts).to_python() == [1.0, [True], {"a": "b"}]


def test_a_repeated_extension_is_there_from_its_first_element():
    waybill = Waybill()
    assert waybill[STOPS] == [] and STOPS not in waybill
    waybill[STOPS].push(0)
    assert STOPS in waybill
    del waybill[STOPS]
    assert STOPS not in waybill


def test_the_order_of_setting_extensions_does_not_reach_the_bytes():
    first, second = Waybill(number="7"), Waybill(number="7")
    first[ROUTE], first[STOPS] = "sea", [1]
    second[STOPS], second[ROUTE] = [1], "sea"
    # Twice each, since a type's first encoding takes another path than the rest.
    assert len({each.encode_to_vec() for each in (first, second) * 2}) == 1


def test_a_request_gives_up_an_extension_once():
    extensions = Request.new(Tally()).extensions_mut()
    assert (extensions.insert(1), extensions.insert(2)) == (None, 1)
    assert (extensions.remove(int), extensions.remove(int)) == (2, None)
    assert extensions.get(int) is None


def test_debug_shows_a_struct_that_is_deeper_than_the_stack():
    depth = 400
    root = last = Parcel()
    for _ in range(depth):
        last.contents.push(Parcel())
        last = last.contents[0]
    before, after = repr(Parcel()).split("contents: []")
    opening, closing = f"{before}contents: [", f"]{after}"
    assert repr(root) == opening * (depth + 1) + closing * (depth + 1)


def test_delimiters_on_a_stream():
    stream = io.BytesIO()
    prost.encode_length_delimiter(300, stream)
    assert stream.getvalue() == b"\xac\x02"
    stream = io.BytesIO(b"\xac\x02\x09")
    assert (prost.decode_length_delimiter(stream), stream.read()) == (300, b"\x09")


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: prost.length_delimiter_len(-1), ValueError),
        (lambda: prost.length_delimiter_len(2**64), ValueError),
        (lambda: Tally().encode(b""), TypeError),
        (lambda: Any.from_msg(b""), TypeError),
        (lambda: Duration.from_timedelta(1), TypeError),
        (lambda: Duration(seconds=2**62).to_timedelta(), DurationError),
        (lambda: Timestamp.from_datetime(timedelta()), TypeError),
        (lambda: Timestamp.from_datetime(datetime(2024, 1, 1)), TimestampError),
        (lambda: Timestamp(seconds=2**40).to_datetime(), TimestampError),
    ],
)
def test_what_rust_would_not_compile_or_convert_raises(call, error):
    with pytest.raises(error):
        call()
