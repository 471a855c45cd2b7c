"""What upb does that shows only over time, or in a fresh process."""

import pytest

from tests.support import check_memory_stays_flat

SETUP = """
from generated.java.com.example.showcase import Parcel

text = "x" * 1000
data = Parcel.newBuilder().setLabel(text).build().toByteArray()
builder = Parcel.newBuilder()
child = builder.getReplacesBuilder() if {with_child} else None
"""


@pytest.mark.parametrize(
    "statement",
    [
        "builder.clear().mergeFrom(data)",
        "builder.setLabel(text).build()",
        "child.setLabel(text); builder.build()",
        "child.clear().mergeFrom(data)",
    ],
)
def test_memory_stays_flat(statement):
    setup = SETUP.format(with_child="child" in statement)
    check_memory_stays_flat(setup, statement)


SCHEMA = {
    "base.proto": """syntax = "proto2"; package late; option java_multiple_files = true;
        message Host { optional Host inner = 1; extensions 5; }""",
    "more.proto": """syntax = "proto2"; package late; import "base.proto";
        extend Host { optional int32 extra = 5; }
        message Packed { optional int32 n = 1; }""",
}


def test_an_extension_loaded_after_the_parse(generate):
    late = generate(SCHEMA, "java").module("java.late")
    early = late.Host.parseFrom(b"\x0a\x02\x28\x08\x28\x07")
    builder, code = early.toBuilder(), hash(early)
    extra = late.More.extra
    assert (early.getExtension(extra), early.getInner().getExtension(extra)) == (7, 8)
    assert builder.hasExtension(extra)
    assert builder.clearExtension(extra).build().toByteArray() == b"\x0a\x02\x28\x08"
    again = late.Host.parseFrom(early.toByteArray())
    assert (again, hash(again)) == (early, code)
    assert early.toString() == again.toString()


@pytest.mark.parametrize("form", ["json", "text"])
def test_an_any_resolves_a_type_that_is_not_imported_yet(generate, form):
    output = generate(SCHEMA, "java")
    protobuf = output.module("java.com.google.protobuf")
    builder = protobuf.Any.newBuilder()
    if form == "json":
        parser = output.module("java.com.google.protobuf.util").JsonFormat.parser()
        parser.merge('{"@type": "x/late.Packed", "n": 1}', builder)
    else:
        protobuf.TextFormat.merge("[x/late.Packed] { n: 1 }", builder)
    assert builder.build().unpack(output.module("java.late").More.Packed).getN() == 1
