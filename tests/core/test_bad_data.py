"""Malformed, oversized and deep input raises each style's own exception."""

import io
import json
import sys
import tracemalloc

import pytest

from tests.support import run

SCHEMA = """syntax = "proto2";
package bad;
import "google/protobuf/any.proto";
import "google/protobuf/struct.proto";
option java_multiple_files = true;
message Node {
  optional Node next = 1;
  map<string, Node> children = 2;
  optional bytes data = 3;
  repeated fixed64 numbers = 4 [packed = true];
  optional int32 count = 5;
  optional Leaf leaf = 6;
  optional google.protobuf.Value value = 7;
  optional google.protobuf.Any any = 8;
  extensions 100 to 199;
}
message Leaf { required int32 id = 1; }
"""
TWO_GIGABYTES = b"\xff\xff\xff\xff\x07"


class Java:
    def __init__(self, output):
        self.library = output.module("java.com.google.protobuf")
        self.json = output.module("java.com.google.protobuf.util").JsonFormat
        self.Node = output.module("java.bad").Node
        self.error = self.library.InvalidProtocolBufferException
        self.no_json_form = self.error
        self.decode = self.Node.parseFrom
        self.decode_delimited = self.Node.parseDelimitedFrom
        self.encode, self.to_json = self.Node.toByteArray, self.json.printer().print

    def merge(self, data):
        self.Node.newBuilder().mergeFrom(data)

    def from_json(self, text):
        builder = self.Node.newBuilder()
        self.json.parser().merge(text, builder)
        return builder.build()

    def from_text(self, text):
        return self.library.TextFormat.parse(text, self.Node)


class Rust:
    def __init__(self, output):
        prost = output.module("rust.prost")
        self.Node = output.module("rust.bad").Node
        self.error, self.no_json_form = prost.DecodeError, prost.EncodeError
        self.decode, self.from_json = self.Node.decode, self.Node.from_json
        self.decode_delimited = self.Node.decode_length_delimited
        self.encode, self.to_json = self.Node.encode_to_vec, self.Node.to_json

    def merge(self, data):
        self.Node().merge(data)


@pytest.fixture(scope="module")
def output(generate):
    return generate(SCHEMA)


@pytest.fixture(params=[Java, Rust])
def style(request, output):
    return request.param(output)


def field(number, data):
    """A length-delimited field with a number below 16."""
    head, size = [number << 3 | 2], len(data)
    while size > 0x7F:
        head.append(size & 0x7F | 0x80)
        size >>= 7
    return bytes([*head, size]) + data


def nested(levels, number=1, data=b""):
    for _ in range(levels):
        data = field(number, data)
    return data


BAD_BYTES = {
    "cut in a tag": b"\x80",
    "cut in a varint": b"\x28\x80",
    "cut in bytes": b"\x1a\x05abc",
    "cut in a child": b"\x0a\x01\x28",
    "cut in a packed number": b"\x22\x03abc",
    "a varint of 11 bytes": b"\x28" + b"\x80" * 10 + b"\x01",
    "field 0": b"\x00\x00",
    "wire type 7": b"\x0f",
    "a group never closed": b"\x7b",
    "a group never opened": b"\x7c",
    "a negative length": b"\x1a" + b"\xff" * 9 + b"\x01",
    "101 levels": nested(101),
    "101 levels of unknown groups": b"\x7b" * 101 + b"\x7c" * 101,
    "a million open groups": b"\x7b" * 1_000_000,
}


@pytest.mark.parametrize("case", BAD_BYTES)
def test_bad_bytes(style, case):
    data = BAD_BYTES[case]
    for parse in (style.decode, style.merge):
        for source in (data, bytearray(data), memoryview(data), io.BytesIO(data)):
            with pytest.raises(style.error):
                parse(source)
    with pytest.raises(style.error):
        style.decode_delimited(io.BytesIO(field(1, data)[1:]))


BAD_JSON = {
    "empty": "",
    "cut": '{"count": 1',
    "trailing text": "{} {}",
    "no object": "[]",
    "an unknown key": '{"nope": 1}',
    "a wrong type": '{"count": {}}',
    "a fraction": '{"count": 1.5}',
    "a huge exponent": '{"count": 1e999999999999999999999}',
    "endless digits": '{"count": ' + "9" * 100_000 + "}",
    "bad base64": '{"data": "\u00e9"}',
    "a lone surrogate": r'{"children": {"\ud800": {}}}',
    "an unknown type": '{"any": {"@type": "a/bad.None"}}',
    "101 levels": '{"next":' * 101 + "{}" + "}" * 101,
    "a deep list": '{"value":' + "[" * 100_000 + "]" * 100_000 + "}",
    "a deep Any": '{"any":{"@type":"a/bad.Node",' * 60 + '"count":1' + "}}" * 60,
}


@pytest.mark.parametrize("case", BAD_JSON)
def test_bad_json(style, case):
    with pytest.raises(style.error):
        style.from_json(BAD_JSON[case])


BAD_TEXT = {
    "cut": "next { count: 1",
    "an open string": 'data: "abc',
    "a bad escape": r'data: "\U00110000"',
    "an unknown field": "nope: 1",
    "an unknown extension": "[bad.nope]: 1",
    "endless digits": "count: " + "9" * 100_000,
    "a NUL": "\0",
    "101 levels": "next {" * 101 + "}" * 101,
    "deep unknown fields": "nope {" * 100_000,
}


@pytest.mark.parametrize("case", BAD_TEXT)
def test_bad_text(output, case):
    java = Java(output)
    with pytest.raises(java.library.TextFormat.ParseException):
        java.from_text(BAD_TEXT[case])


def test_a_hundred_levels_parse_and_print(style):
    message = style.decode(nested(100))
    assert style.encode(message) == nested(100)
    assert style.from_json(style.to_json(message)) == message
    if isinstance(style, Java):
        assert style.from_text(str(message)) == message


def test_the_deepest_json_value_can_be_shown(output):
    message = Rust(output).from_json('{"value":' + "[" * 99 + "]" * 99 + "}")
    opening = "Value { kind: Some(ListValue(ListValue { values: ["
    assert f"value: Some({opening * 99}{'] })) }' * 99})" in repr(message)
    assert f"{message:#?}".count("values: [") == 99


def test_anys_packed_too_deep_have_no_json_form(style):
    data = b""
    for _ in range(2000):
        data = field(8, field(1, b"a/bad.Node") + field(2, data))
    message = style.decode(data)
    with pytest.raises(style.no_json_form, match="too deep"):
        style.to_json(message)


def test_deep_unknown_fields_print_as_bytes(output):
    data = nested(3000, number=15)
    text = str(Java(output).decode(data))
    assert text.count("15: {") == 2000
    assert text.count('15: "') == 1


@pytest.mark.parametrize("tag", [b"\x0a", b"\x12", b"\x1a", b"\x22", b"\x7a"])
def test_a_false_length_in_a_message(style, tag):
    with pytest.raises(style.error):
        style.decode(tag + TWO_GIGABYTES + b"abcdefgh")


def test_a_false_length_allocates_nothing(output, tmp_path):
    """Unlike `BytesIO`, a real file allocates all that `read` is asked for."""
    java, rust = Java(output), Rust(output)
    path = tmp_path / "claim"
    path.write_bytes(b"\xf0\xff\xff\xff\x07abcdefgh")
    coded = java.library.CodedInputStream.newInstance
    for error, read in [
        (java.error, java.decode_delimited),
        (java.error, lambda file: java.Node.newBuilder().mergeDelimitedFrom(file)),
        (java.error, lambda file: coded(file).readBytes()),
        (java.error, lambda file: coded(file).readString()),
        (java.error, lambda file: coded(file).skipField(0x7A)),
        (rust.error, rust.decode_delimited),
        (rust.error, lambda file: rust.decode_delimited(file.read())),
        (rust.error, lambda file: rust.Node().merge_length_delimited(file)),
    ]:
        tracemalloc.start()
        try:
            with path.open("rb") as file, pytest.raises(error):
                read(file)
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        assert peak < 4 << 20


BAD_KEY = b"\xed\xa0\x80"


def under_bad_key(child):
    return field(2, field(1, BAD_KEY) + field(2, child))


def test_rust_completes_required_fields_under_a_key_that_is_not_utf8(output):
    """In a process of its own, since upb crashes if it names the missing field."""
    script = f"""from {output.folder.name}.rust.bad import Node
for _ in range(2):
    print(Node.decode({under_bad_key(field(6, b""))}).encode_to_vec().hex())"""
    result = run(sys.executable, "-c", script, cwd=output.folder.parent)
    assert result.stdout.split() == [under_bad_key(field(6, b"\x08\x00")).hex()] * 2


def test_java_walks_past_a_key_that_is_not_utf8(output):
    java, data = Java(output), under_bad_key(nested(2))
    message = java.decode(data)
    assert hash(message) == hash(java.decode(data))
    stream = java.library.CodedInputStream.newInstance(data)
    stream.setRecursionLimit(3)
    with pytest.raises(java.error, match="levels of nesting"):
        java.decode(stream)
    deep = message.toBuilder().setNext(java.decode(nested(100))).build()
    merged = java.Node.newBuilder().setCount(1).mergeFrom(deep).build()
    assert merged.toByteArray() == nested(101) + data + b"\x28\x01"


def test_a_late_extension_beside_a_key_that_is_not_utf8(generate):
    late = """syntax = "proto2"; package late; import "bad.proto";
        extend bad.Node { optional int32 extra = 100; }"""
    output = generate({"bad.proto": SCHEMA, "late.proto": late})
    java, rust, extra = Java(output), Rust(output), b"\xa0\x06\x07"
    data = under_bad_key(extra + field(15, b"unknown")) + extra
    java_message, rust_message = java.decode(data), rust.decode(data)
    output.module("java.late").Late.getDescriptor()
    assert java.decode(data) == java_message
    assert hash(java.decode(data)) == hash(java_message)
    assert rust_message[output.module("rust.late").EXTRA] == 7
    assert rust.encode(rust_message) == data


@pytest.fixture(scope="module")
def refused_by_upb(generate):
    """Valid schemas whose descriptors upb refuses as they are."""
    head = "package bad; option java_multiple_files = true;"
    return generate(
        {
            "old.proto": f"""syntax = "proto2"; {head}
                import "new.proto";
                message Node {{
                  optional string row_id = 1;
                  optional int32 rowId = 2;
                  optional int32 a_b = 3;
                  optional int32 a__b = 4;
                  optional double tiny = 5 [default = 5e-324];
                  optional Swapped swapped = 6;
                }}""",
            "new.proto": f"""syntax = "proto3"; {head}
                message Swapped {{
                  string left = 1 [json_name = "right"];
                  string right = 2 [json_name = "left"];
                }}""",
        }
    )


@pytest.mark.parametrize("kind", [Java, Rust])
def test_only_an_ambiguous_json_key_is_refused(refused_by_upb, kind):
    style = kind(refused_by_upb)
    for value, data in [
        ({"row_id": "x", "rowId": 2}, b"\x0a\x01x\x10\x02"),
        ({"row_id": "x"}, b"\x0a\x01x"),
        ({"a_b": 1, "a__b": 2}, b"\x18\x01\x20\x02"),
        ({"tiny": 5e-324}, b"\x29\x01" + bytes(7)),
        ({"swapped": {"right": "L", "left": "R"}}, field(6, b"\x0a\x01L\x12\x01R")),
    ]:
        assert style.encode(style.from_json(json.dumps(value))) == data
        assert json.loads(style.to_json(style.decode(data))) == value
    with pytest.raises(style.error, match="JSON name of a_b and a__b"):
        style.from_json('{"aB": 1}')


def test_field_names_that_would_read_back_swapped_are_not_printed(refused_by_upb):
    java = Java(refused_by_upb)
    printer = java.json.printer().preservingProtoFieldNames()
    assert json.loads(printer.print(java.decode(b"\x0a\x01x"))) == {"row_id": "x"}
    with pytest.raises(java.error, match="would be read back as right"):
        printer.print(java.decode(field(6, b"\x0a\x01L")))
