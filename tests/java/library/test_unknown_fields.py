import pickle

import pytest

# Field 101 as a group; then 100 as bytes, fixed64, fixed32 and varint.
SHUFFLED = "ab060801ac06" "a2060161" "a1060200000000000000" "a506ffffffff" "a00601"
REGROUPED = "a00601" "a506ffffffff" "a1060200000000000000" "a2060161" "ab060801ac06"


def test_a_message_shows_what_its_schema_lacks(library):
    fields = library.Old.parseFrom(bytes.fromhex("6801" + SHUFFLED)).getUnknownFields()
    assert list(fields.asMap()) == [100, 101]
    field = fields.getField(100)
    assert list(field.getVarintList()) == [1]
    assert list(field.getFixed32List()) == [-1]
    assert list(field.getFixed64List()) == [2]
    assert field.getLengthDelimitedList().get(0).toStringUtf8() == "a"
    assert fields.getField(101).getGroupList().get(0).hasField(1)
    assert fields.getField(5).getVarintList().isEmpty()
    assert fields.toByteArray().hex() == REGROUPED


def test_is_a_value(protobuf):
    parse = protobuf.UnknownFieldSet.parseFrom
    fields, same = parse(bytes.fromhex(SHUFFLED)), parse(bytes.fromhex(REGROUPED))
    assert fields == same and hash(fields) == hash(same)
    assert pickle.loads(pickle.dumps(fields)) == fields
    assert parse(b"\x08\x01\x08\x02") != parse(b"\x08\x02\x08\x01")


def test_merging_appends_and_adding_replaces(protobuf):
    field = protobuf.UnknownFieldSet.Field.newBuilder().addVarint(7).build()
    builder = protobuf.UnknownFieldSet.newBuilder().mergeVarintField(1, -1)
    first = builder.build()
    merged = builder.mergeField(1, field).build()
    replaced = builder.addField(1, field).build()
    assert first.toString() == "1: 18446744073709551615\n"
    assert list(merged.getField(1).getVarintList()) == [-1, 7]
    assert replaced.toByteArray() == b"\x08\x07"
    assert builder.clearField(1).build().isEmpty()


def test_refuses_a_bad_number(protobuf):
    with pytest.raises(ValueError, match="0 is not a valid field number"):
        protobuf.UnknownFieldSet.newBuilder().mergeVarintField(0, 1)
