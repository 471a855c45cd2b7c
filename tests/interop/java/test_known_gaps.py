"""Where the Java style is known to differ from Java, and not by design."""

import json

import pytest


@pytest.mark.xfail(
    strict=True,
    raises=AssertionError,
    reason="upb asks the enum whether it is closed, where Java asks the field",
)
def test_a_proto2_field_of_a_proto3_enum_is_closed(bindings, tmp_path):
    kinds, name = bindings("kinds"), "kinds.proto2.AllKinds"
    cls = kinds.find(name)
    known = cls.newBuilder().setOneForeign(kinds.find("kinds.proto3.Color.RED")).build()
    file = tmp_path / "nine.binpb"
    file.write_bytes(known.toByteArray()[:-1] + bytes([9]))
    (printed,) = map(json.loads, kinds.run_java("Print", name, file))
    assert cls.parseFrom(file.read_bytes()).toString() == printed["forms"]["text"]


@pytest.mark.xfail(
    strict=True,
    raises=AssertionError,
    reason="upb marks a string as present before it checks the UTF-8",
)
def test_a_failed_merge_does_not_set_the_field_that_it_failed_at(bindings):
    kinds = bindings("kinds")
    builder = kinds.find("kinds.proto3.AllKinds").newBuilder()
    valid = builder.clone().setOptionalString("a").build().toByteArray()
    with pytest.raises(
        kinds.find("com.google.protobuf.InvalidProtocolBufferException")
    ):
        builder.mergeFrom(valid[:-1] + b"\xff")
    assert not builder.hasOptionalString()
