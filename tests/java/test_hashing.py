"""A message's hash tells apart what `equals` does, and nothing more."""

import pytest

SCHEMA = """syntax = "proto2"; package hashed; option java_multiple_files = true;
    message Node {
        optional Node one = 1; repeated Node many = 2; map<int32, Node> by_key = 3;
        extensions 4 to 5;
    }
    extend Node { optional Node extra = 4; optional int32 number = 5; }"""


def delimited(number, data):
    return bytes([number << 3 | 2, len(data)]) + data


PLACES = {
    "root": lambda data: data,
    "field": lambda data: delimited(1, data),
    "element": lambda data: delimited(2, b"") + delimited(2, data),
    "map": lambda data: delimited(3, b"\x08\x01" + delimited(2, data)),
    "extension": lambda data: delimited(4, data),
    "unknown group": lambda data: b"\x7b" + data + b"\x7c",
}


@pytest.fixture(scope="module")
def parse(generate):
    return (
        generate({"hashed.proto": SCHEMA}, "java").module("java.hashed").Node.parseFrom
    )


@pytest.mark.parametrize("place", PLACES)
def test_other_extensions_and_unknown_fields_give_other_hashes(parse, place):
    forms = ["28{}", "48{}", "50{}", "4d{}000000", "49{}00000000000000", "4a01{}"]
    forms += ["48{}487f", "487f48{}"]
    fields = [form.format(f"{i:02x}") for form in forms for i in range(20)]
    hashes = {hash(parse(PLACES[place](bytes.fromhex(each)))) for each in fields}
    assert len(hashes) == len(fields)


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    "twins",
    [("4801 5002", "5002 4801"), ("4801 4a00", "4a00 4801"), ("4801", "488100")],
    ids=["numbers", "wire types", "long varint"],
)
def test_equal_messages_in_other_bytes_have_one_hash(parse, place, twins):
    one, other = (parse(PLACES[place](bytes.fromhex(each))) for each in twins)
    assert one == other and hash(one) == hash(other)


def test_the_order_of_map_entries_does_not_count(parse):
    entries = [
        delimited(3, bytes([8, i]) + delimited(2, bytes([0x48, i]))) for i in range(100)
    ]
    assert hash(parse(b"".join(entries))) == hash(parse(b"".join(entries[::-1])))


@pytest.mark.parametrize("depth", [1, 63, 64, 65, 90])
def test_the_order_of_unknown_fields_counts_at_no_depth(parse, depth):
    one, other = parse(bytes.fromhex("4801 5002")), parse(bytes.fromhex("5002 4801"))
    for _ in range(depth):
        one, other = (m.newBuilder().setOne(m).build() for m in (one, other))
    assert one == other and hash(one) == hash(other)
