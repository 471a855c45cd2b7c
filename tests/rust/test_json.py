"""Expected texts are those of google-cloud-rust's serde, or of the JSON mapping."""

import json

import pytest

from generated.rust.google.cloud.tpu.v2 import AcceleratorConfig
from generated.rust.prost import DecodeError, EncodeError
from generated.rust.showcase import Parcel, Scalars
from generated.rust.wkt import Any, Duration, Timestamp


def test_enums_are_numbers_and_the_text_is_compact():
    config = AcceleratorConfig.new().set_type("V5LITE_POD").set_topology("2x2")
    assert config.to_json() == '{"type":9,"topology":"2x2"}'
    assert config.to_json(pretty=True) == '{\n  "type": 9,\n  "topology": "2x2"\n}'
    text = '\ufeff{"type": "V5LITE_POD",\r\n"topology": "2x2"}'
    assert AcceleratorConfig.from_json(text) == config
    assert AcceleratorConfig.from_json(text.encode()) == config


def test_scalars():
    scalars = Scalars(a_float=0.1, an_int64=5, a_string="é", some_bytes=b"\xff")
    text = '{"aFloat":0.1,"anInt64":"5","aString":"é","someBytes":"/w=="}'
    assert scalars.to_json() == text
    assert Scalars.from_json(text) == scalars


def test_times_have_no_trailing_zeros():
    assert Duration.new(10, 500_000_000).to_json() == '"10.5s"'
    assert Duration.new(0, 100_100_000).to_json() == '"0.1001s"'
    assert Duration.new(0, 100_000_001).to_json() == '"0.100000001s"'
    assert Timestamp.new(1, 500_000_000).to_json() == '"1970-01-01T00:00:01.5Z"'


def test_keys_are_in_declaration_order(generate):
    schema = 'syntax = "proto3"; message M { int32 b = 2; int32 a = 1; }'
    assert generate(schema, "rust").module("rust").M(a=1, b=2).to_json() == (
        '{"b":2,"a":1}'
    )


@pytest.mark.parametrize("text", ['{"colour": 1}', '{"priority": "SOON"}'])
def test_what_cannot_be_kept_is_an_error_unless_ignored(text):
    with pytest.raises(DecodeError, match=r"colour|SOON"):
        Parcel.from_json(text)
    assert Parcel.from_json(text, ignore_unknown=True) == Parcel()


@pytest.mark.parametrize(
    "text",
    ["", "[]", b"\xff", '{"grams": 1.5}', '{"locker": 1, "depot": "d"}', "[" * 10**5],
    ids=range(6),
)
def test_bad_json(text):
    with pytest.raises(DecodeError):
        Parcel.from_json(text)


@pytest.mark.parametrize("value", [None, {"label": "a"}])
def test_what_is_not_text_is_named(value):
    with pytest.raises(TypeError, match=f"str or bytes, got {type(value).__name__}"):
        Parcel.from_json(value)


def test_a_timestamp_out_of_range_is_told_the_range():
    with pytest.raises(EncodeError, match=r"nanos \(-1\) from 0 to 999,999,999"):
        Timestamp(nanos=-1).to_json()


def test_a_message_without_a_json_form():
    with pytest.raises(EncodeError, match=r"no\.Such"):
        Any(type_url="/no.Such").to_json()


def test_an_any_resolves_a_type_that_is_not_imported_yet(generate):
    output = generate(
        'syntax = "proto3"; package p; message M { int32 n = 1; }', "rust"
    )
    text = '{"@type":"type.googleapis.com/p.M","n":1}'
    packed = output.module("rust.wkt").Any.from_json(text)
    assert packed.to_json() == text
    assert packed.to_msg(output.module("rust.p").M).n == 1


@pytest.mark.parametrize(
    "text",
    [
        '{"priorityByLeg":{},"priority_by_leg":{}}',
        '{"sent_at":null,"sentAt":"1970-01-01T00:00:01Z"}',
        '{"replaces":{"holdUntil":null,"hold_until":1}}',
    ],
)
def test_a_field_under_both_of_its_names_is_refused(text):
    with pytest.raises(DecodeError, match="given twice"):
        Parcel.from_json(text)


@pytest.mark.parametrize(
    "text", ["2024-01-01t10:00:00Z", "2024-01-01T10:00:00z", "2024-01-01 10:00:00Z"]
)
def test_times_that_the_conformance_suite_forbids(text):
    assert Timestamp.try_from(text).seconds == 1_704_103_200
    with pytest.raises(DecodeError, match="timestamp"):
        Timestamp.from_json(f'"{text}"')


def test_an_any_of_a_type_outside_the_folder(generate):
    schema = """syntax = "proto3"; import "google/protobuf/any.proto";
        message M {
          google.protobuf.Any one = 1; repeated google.protobuf.Any list = 2;
          map<string, google.protobuf.Any> table = 3; int32 n = 4;
        }"""
    M = generate(schema, "rust").module("rust").M
    other, known = {"@type": "x/other.Type", "a": 1}, {"@type": "x/M", "n": 2}
    wrapped = {"@type": "x/google.protobuf.Any", "value": other}
    given = {"one": other, "list": [other, known, wrapped], "n": 1}
    text = json.dumps({**given, "table": {"a": other, "b": known}})
    kept = json.loads(M.from_json(text, ignore_unknown=True).to_json())
    assert kept == {"list": [known], "table": {"b": known}, "n": 1}
    with pytest.raises(ValueError, match=r"x/other\.Type.*Generate.*ignore_unknown"):
        M.from_json(text)
    assert Any.from_json(json.dumps(other), ignore_unknown=True) == Any()


def test_each_option_of_to_json_changes_one_thing():
    parcel = Parcel(priority=2, priority_by_leg={1: 7}, sent_at=Timestamp.new(1, 0))
    text = '{"priority":%s,"%s":{"1":7},"%s":"1970-01-01T00:00:01Z"}'
    named = '"PRIORITY_EXPRESS"'
    assert parcel.to_json() == text % (2, "priorityByLeg", "sentAt")
    assert parcel.to_json(enum_names=True) == text % (named, "priorityByLeg", "sentAt")
    assert parcel.to_json(proto_names=True) == text % (2, "priority_by_leg", "sent_at")


def test_defaults_are_those_of_the_fields_without_presence():
    parcel = Parcel(items=[Parcel.Item()])
    assert parcel.to_json(defaults=True) == (
        '{"label":"","priority":0,"sides":[],"tags":[],"scans":[],"offered":[],'
        '"items":[{"name":"","quantity":0}],"contents":[],"fees":{},'
        '"priorityByLeg":{},"pockets":{}}'
    )
