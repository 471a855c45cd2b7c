"""After `useDeterministicSerialization()`, random messages have Java's very bytes."""

import pytest

MESSAGES = 500


@pytest.mark.parametrize(
    "outer_class",
    [
        "kinds.proto2.Proto2",
        "kinds.proto3.Proto3",
        "kinds.edition2024.Edition2024Proto",
    ],
)
def test_same_bytes(bindings, outer_class):
    kinds = bindings("kinds")
    protobuf = kinds.find("com.google.protobuf")
    parser = kinds.find(f"{outer_class.rpartition('.')[0]}.AllKinds").parser()
    lines = kinds.run_java("Deterministic", outer_class, MESSAGES)
    assert len(lines) == MESSAGES
    for seed, line in enumerate(lines):
        given, expected = map(bytes.fromhex, line.split(" "))
        message = parser.parsePartialFrom(given)
        written = bytearray(message.getSerializedSize())
        output = protobuf.CodedOutputStream.newInstance(written)
        output.useDeterministicSerialization()
        message.writeTo(output)
        assert written.hex() == expected.hex(), f"seed {seed}"
