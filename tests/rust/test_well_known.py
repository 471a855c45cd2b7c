"""The helpers of prost-types and google-cloud-wkt."""

import json
from datetime import datetime, timedelta, timezone

import numpy
import pytest

from generated.rust import prost_types, wkt
from generated.rust.google import protobuf
from generated.rust.prost import DecodeError
from generated.rust.prost_types import (
    Any,
    Duration,
    ListValue,
    Struct,
    Timestamp,
    Value,
    value,
)
from generated.rust.showcase import Parcel


def test_three_ways_to_import():
    assert prost_types.FieldMask is wkt.FieldMask is protobuf.FieldMask
    assert value.Kind is Value.Kind


def test_any():
    packed = Any.from_msg(Parcel(label="a"))
    assert packed.type_url == "type.googleapis.com/showcase.Parcel"
    assert packed.to_msg(Parcel).label == "a"
    assert packed.set_type_url(Parcel.type_url()).to_msg(Parcel).label == "a"
    with pytest.raises(DecodeError, match="expected type URL"):
        packed.to_msg(Duration)


def test_datetime_and_timedelta():
    moment = datetime(1969, 12, 31, 23, 59, 59, 750_000, timezone.utc)
    assert Timestamp.from_datetime(moment) == Timestamp(seconds=-1, nanos=750_000_000)
    assert Timestamp(seconds=-1, nanos=750_000_999).to_datetime() == moment
    length = timedelta(seconds=-1.25)
    assert Duration.from_timedelta(length) == Duration(seconds=-1, nanos=-250_000_000)
    assert Duration.try_from("-1.250000999s").to_timedelta() == length
    with pytest.raises(wkt.TimestampError):
        Timestamp(seconds=2**62).to_datetime()


def test_checked_constructors_and_order():
    assert Duration.new(1, 0) > Duration.clamp(1, -1) >= Duration.new(0, 999_999_999)
    assert Timestamp.clamp(2**60, 5).seconds == Timestamp.MAX_SECONDS == 253402300799
    with pytest.raises(wkt.DurationError, match="signs"):
        Duration.new(1, -1)
    with pytest.raises(wkt.TimestampError, match="range"):
        Timestamp.new(0, -1)


def test_struct_and_value():
    plain = {"a": [1.0, None, True, "s", [], {}], "b": {"c": -0.5}}
    struct = Struct.from_(plain)
    assert struct.to_python() == Value.from_(struct).to_python() == plain
    assert struct.to_json() == '{"a":[1,null,true,"s",[],{}],"b":{"c":-0.5}}'
    assert Value.from_(value.Kind.BoolValue(True)) == Value.from_(True)
    with pytest.raises(ValueError, match="round"):
        Value.from_(2**53 + 1)
    with pytest.raises(TypeError, match="bytes"):
        Value.from_([b"x"])


@pytest.mark.parametrize("number", [2**53 + 1, -(2**53) - 1, 2**64 + 1, 10**400])
@pytest.mark.parametrize(
    "way_in",
    [
        Struct.from_,
        Value.from_,
        lambda plain: ListValue.from_([plain]),
        lambda plain: Struct.from_json(json.dumps(plain)),
        lambda plain: Value.from_json(json.dumps([plain])),
        lambda plain: Any.from_json(
            json.dumps({"@type": "x/google.protobuf.Struct", "value": plain})
        ),
    ],
)
def test_an_integer_that_a_double_would_round_names_its_key(way_in, number):
    way_in({"outer": {"id": [2**53 + 2, -(2**63)]}})
    for held in (number, [number]):
        with pytest.raises(ValueError, match=r'round -?\d+\.* under the key "id"'):
            way_in({"outer": {"id": held}})


def test_numpy_scalars_are_numbers():
    plain = {"a": numpy.int64(7), "b": numpy.float32(0.5), "c": numpy.True_}
    assert Struct.from_(plain).to_json() == '{"a":7,"b":0.5,"c":true}'
    with pytest.raises(ValueError, match="round 9007199254740993"):
        Value.from_(numpy.int64(2**53 + 1))


def test_an_empty_struct_or_list_is_a_value():
    assert ListValue.from_([Struct(), ListValue()]).to_json() == "[{},[]]"
