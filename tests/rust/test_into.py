"""A field takes the plain values that Rust's `Into` takes, however it is written."""

from datetime import datetime, timedelta, timezone

import pytest
from google.protobuf import json_format

from generated.rust.showcase import Parcel
from generated.rust.wkt import ListValue, NullValue, Struct, Value

TYPES = "Value Struct ListValue NullValue Timestamp Duration BytesValue"
SPELLINGS = {name.lower(): f"google.protobuf.{name}" for name in TYPES.split()}
SPELLINGS["bytes"] = "bytes"
FILES = ["struct", "timestamp", "duration", "wrappers"]
IMPORTS = "".join(f'import "google/protobuf/{name}.proto";' for name in FILES)
MESSAGES = "".join(f"""message Of{name.title()} {{
      optional {spelling} one = 1;
      repeated {spelling} many = 2;
      map<string, {spelling}> by_key = 3;
      oneof choice {{ {spelling} member = 4; }}
    }}""" for name, spelling in SPELLINGS.items())
SCHEMA = {"into.proto": f'syntax = "proto3"; package into; {IMPORTS} {MESSAGES}'}
MOMENT = datetime(2024, 2, 29, 1, 0, 0, 5, timezone(timedelta(hours=2)))


@pytest.fixture(scope="module")
def output(generate):
    return generate(SCHEMA, "rust")


def struct_of(output, name):
    return getattr(output.module("rust.into"), f"Of{name.title()}")


@pytest.mark.parametrize(
    ("name", "given", "json"),
    [
        *[
            ("value", each, each)
            for each in (0, 1.5, False, "", [1, [None]], {"a": {}})
        ],
        ("struct", {"a": [1, "b"]}, {"a": [1, "b"]}),
        ("struct", {}, {}),
        ("listvalue", (1, {"a": None}), [1, {"a": None}]),
        ("timestamp", MOMENT, "2024-02-28T23:00:00.000005Z"),
        ("duration", timedelta(seconds=-1.5), "-1.500s"),
        ("bytes", "é", "w6k="),
        ("bytesvalue", "é", "w6k="),
    ],
)
def test_each_way_to_write_converts(output, name, given, json):
    cls = struct_of(output, name)
    made = cls(one=given, many=[given], by_key={"a": given})
    made.choice = cls.Choice.Member(given)
    edited = cls().set_one(given).set_member(given)
    edited.many.push(given)
    edited.many[0] = given
    edited.by_key.entry("a").or_insert(given)
    expected = {"one": json, "many": [json], "byKey": {"a": json}, "member": json}
    for message in (made, edited):
        assert json_format.MessageToDict(message.to_pb2()) == expected
        assert given in message.many and message.many == [given]
        assert message.by_key == {"a": given}


def test_null(output):
    null, cls = output.module("rust.wkt").NullValue, struct_of(output, "value")
    for given in (None, null, null.NullValue):
        assert cls().set_one(given).encode_to_vec() == bytes([10, 2, 8, 0])
        assert cls(many=[given]).encode_to_vec() == bytes([18, 2, 8, 0])
    assert cls(one=None).one is cls(one=1).set_or_clear_one(None).one is None
    assert struct_of(output, "nullvalue")(one=null).encode_to_vec() == bytes([8, 0])
    assert Struct.from_({"a": [NullValue]}).to_python() == {"a": [None]}


@pytest.mark.parametrize(
    ("name", "good", "bad", "error", "cause"),
    [
        ("value", 1, [b"a"], TypeError, "cannot hold bytes"),
        ("value", 1, 2**53 + 1, ValueError, "9007199254740993"),
        ("value", 1, Parcel(), TypeError, "cannot hold Parcel"),
        ("struct", {}, {1: 1}, TypeError, "keys are str"),
        ("struct", {}, [1], TypeError, "got list"),
        ("listvalue", [1], "ab", TypeError, "got str"),
        ("listvalue", [1], {"a": 1}, TypeError, "got dict"),
        ("timestamp", MOMENT, MOMENT.replace(tzinfo=None), ValueError, "no time zone"),
        ("timestamp", MOMENT, timedelta(1), TypeError, "got datetime.timedelta"),
        ("duration", timedelta(1), "1s", TypeError, "got str"),
        ("bytes", "a", "\ud800", ValueError, "surrogates"),
    ],
)
def test_a_wrong_value_changes_nothing(output, name, good, bad, error, cause):
    message = struct_of(output, name)(one=good, many=[good])
    before = message.clone()
    with pytest.raises(error, match=f"one takes .*{cause}"):
        message.one = bad
    with pytest.raises(error, match=f"many takes .*{cause}"):
        message.many.extend([good, bad])
    assert message == before and bad not in message.many


def test_a_value_may_be_given_what_holds_it():
    json = Struct(fields={"a": 1})
    json.fields["b"] = [json, json.fields]
    assert json.to_python() == {"a": 1, "b": [{"a": 1}, {"a": 1}]}


def test_a_list_of_values_refuses_what_has_two_meanings():
    values, other = ListValue(values=[1, "a"]).values, ListValue(values=[2]).values
    with pytest.raises(TypeError, match=r"extend\(xs\) .* push\(xs\)"):
        values.append([3])
    with pytest.raises(TypeError, match=r"pop\(i\) .* remove_value\(v\)"):
        values.remove(1)
    values.append(other)
    values.remove("a")
    assert values == [Value.from_(1), Value.from_(2)] and other == []
