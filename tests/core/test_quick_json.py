"""The quick reader of JSON gives what the full one gives, or leaves the text to it."""

import json
import random

import pytest

from tests.rust.every_kind import SCHEMA

MIXED = """syntax = "proto3"; package proto3;
    import "google/protobuf/struct.proto"; import "google/protobuf/duration.proto";
    message Mixed {
      Mixed next_one = 1; map<int32, Mixed> by_number = 2; map<bool, int32> by_flag = 3;
      google.protobuf.Value any_value = 4; repeated google.protobuf.Value values = 5;
      google.protobuf.Duration how_long = 6;
      oneof kind { google.protobuf.NullValue nothing = 7; Mixed inner = 8; }
    }"""
KINDS = ["Singles", "Options", "Lists", "Maps", "Choice"]
TYPES = ["proto3.Mixed", *(f"proto{n}.{kind}" for n in (2, 3) for kind in KINDS)]
VALUES = [
    "null",
    "true",
    "false",
    "0",
    "-0",
    "1",
    "-1",
    "7",
    "1.0",
    "0.1",
    "1e2",
    "-0.0",
    "1e39",
    "1e400",
    "3.4028235e38",
    "16777217",
    "2147483648",
    "4294967296",
    "9007199254740993",
    "18446744073709551616",
    "[]",
    "{}",
    '""',
    '"1"',
    '"-1"',
    '"01"',
    '"1e2"',
    '"true"',
    '"NaN"',
    '"BLUE"',
    '"aGk="',
    '"1.5s"',
    '"\\ud800"',
    '"9223372036854775808"',
]
KEYS = ["1", "01", "true", "a"]


@pytest.fixture(scope="module")
def output(generate):
    return generate({**SCHEMA, "mixed.proto": MIXED})


def json_object(members):
    return "{" + ",".join(f"{json.dumps(k)}:{v}" for k, v in members.items()) + "}"


def random_message(pick, descriptor):
    names = {**descriptor.fields_by_name, **descriptor.fields_by_camelcase_name}
    keys = pick.choices([*names, "unknown"], k=pick.randint(0, 2))
    return json_object({key: random_field(pick, names.get(key)) for key in keys})


def random_field(pick, field):
    count = pick.randint(0, 2)
    if field is None or pick.random() < 0.1:
        return pick.choice(VALUES)
    if field.message_type and field.message_type.GetOptions().map_entry:
        values = field.message_type.fields[1]
        keys = pick.sample(KEYS, count)
        return json_object({key: random_value(pick, values) for key in keys})
    if field.is_repeated:
        return f"[{','.join(random_value(pick, field) for _ in range(count))}]"
    return random_value(pick, field)


def random_value(pick, field):
    if field.message_type and field.message_type.file.package != "google.protobuf":
        return random_message(pick, field.message_type)
    return pick.choice(VALUES)


@pytest.mark.parametrize("ignore_unknown", [False, True])
@pytest.mark.parametrize("name", TYPES)
@pytest.mark.parametrize(
    ("style", "module", "reader"),
    [
        ("java", "message.json_rules", "JavaReader"),
        ("rust", "structs.serde", "_SerdeReader"),
    ],
)
def test_both_readers_agree(output, style, module, reader, name, ignore_unknown):
    reader = getattr(output.module(f"{style}._runtime.{module}"), reader)(
        ignore_unknown
    )
    load = output.module(f"{style}._shared.proto_json.syntax").load
    quick_reader = output.module(f"{style}._shared.proto_json.quick_reader")
    descriptor = output.module(f"{style}._shared.loading.pool").find_message(name)
    pb_class = output.module(f"{style}._shared.loading.pool").message_class(descriptor)
    pick, filled = random.Random(name), 0
    for _ in range(1500):
        text = random_message(pick, descriptor)
        if (quick := quick_reader.read(reader, load(text), pb_class)) is not None:
            full = pb_class()
            reader.merge(load(text), full)
            data = quick.SerializePartialToString(deterministic=True)
            assert data == full.SerializePartialToString(deterministic=True), text
            filled += bool(data)
    assert filled > 40
