"""Long input takes memory in step with itself, or with the output if that is larger."""

import json
import tracemalloc

import pytest

from generated.java.com.example.showcase import Waybill
from generated.java.com.google.protobuf import (
    Any,
    ByteString,
    Empty,
    FieldMask,
    TextFormat,
    UnknownFieldSet,
)
from generated.java.com.google.protobuf.util import FieldMaskUtil, JsonFormat
from generated.rust.google.protobuf import Any as RustAny
from generated.rust.google.protobuf import Empty as RustEmpty

N = 15_000


def check(work, given, expected):
    assert work(given) == expected
    tracemalloc.start()
    try:
        work(given)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 20 * max(len(given), len(expected))


def from_text(text):
    return TextFormat.parse(text, Any).getValue()


def from_json(text):
    builder = Waybill.newBuilder()
    JsonFormat.parser().merge(text, builder)
    return builder.getNumber()


def text_error(cls):
    def work(text):
        with pytest.raises(TextFormat.ParseException) as error:
            TextFormat.parse(text, cls)
        return str(error.value)

    return work


def wrapped(data):
    fields = UnknownFieldSet.newBuilder().mergeLengthDelimitedField(1, data)
    return fields.build().toByteArray()


def java_text(data):
    return TextFormat.printer().shortDebugString(Empty.parseFrom(data))


def rust_text(data):
    return repr(RustEmpty.decode(data))


UNKNOWN = "Input contains unknown fields and/or extensions:"
NAME = "ab" + " . ab" * N
CASES = {
    "comments": (from_text, "#\n" * N + "value: 'a' # \"", b"a"),
    "escapes": (from_text, 'value: "' + r"\1\"" * N + '"', b'\1"' * N),
    "backslashes": (from_text, "value: '" + "\\\\" * N + "'", b"\\" * N),
    "adjacent strings": (from_text, "value: " + "'ab'" * N, b"ab" * N),
    "open string": (
        text_error(Any),
        "value: '" + "\\'" * N + "\n'",
        "1:8: String missing ending quote.",
    ),
    "newlines": (text_error(Any), "\n" * N + "value 1", f'{N + 1}:7: Expected ":".'),
    "extension name": (
        text_error(Waybill),
        f"[{NAME}\n.z]: 1",
        f"2:2: {UNKNOWN}\n2:2:\tshowcase.Waybill.[{NAME.replace(' ', '')}.z]",
    ),
    "type URL": (
        lambda text: TextFormat.parse(text, Any).getTypeUrl(),
        f"[{'ab.' * N}%2f/showcase.Waybill] {{}}",
        f"{'ab.' * N}%2f/showcase.Waybill",
    ),
    "JSON escapes": (from_json, '{number: "' + r"\'\n" * N + '"}', "'\n" * N),
    "JSON quotes": (from_json, "{number: '" + r"\'" * N + "\"'}", "'" * N + '"'),
    "JSON comments": (from_json, "/*ab*/" * N + "{number: 'a'}", "a"),
    "JSON mask": (
        lambda text: FieldMaskUtil.toJsonString(FieldMaskUtil.fromJsonString(text)),
        "a" + "Bc" * N,
        "a" + "Bc" * N,
    ),
    "bad UTF-8": (
        lambda data: ByteString(data).toStringUtf8(),
        b"\xed\xa0\x80" * N,
        "\ufffd" * N,
    ),
    "bad UTF-16": (
        lambda data: ByteString(data).toString("UTF-16BE"),
        b"\xdc\x00" * N,
        "\ufffd" * N,
    ),
    "unknown numbers": (
        java_text,
        b"\x10\x02\x08\x01" * (N // 2),
        ("1: 1 " * (N // 2) + "2: 2 " * (N // 2)).strip(),
    ),
    "unknown groups": (
        java_text,
        wrapped(b"\x0b\x0c" * N),
        "1: { " + "1 { } " * N + "}",
    ),
    "Rust unknown bytes": (
        rust_text,
        wrapped(b"\x0a" * N),
        f"Empty {{ _unknown_fields: {{1: [{[10] * N}]}} }}",
    ),
    "Rust string": (
        lambda text: repr(RustAny(type_url=text)),
        "中" * N,
        f'Any {{ type_url: {json.dumps("中" * N, ensure_ascii=False)}, value: [] }}',
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_memory_follows_the_length(case):
    check(*CASES[case])


def test_nested_unknown_bytes_are_not_copied_at_each_level():
    data = b"z" * 100_000
    for _ in range(200):
        data = wrapped(data)
    check(java_text, data, "1: { " * 199 + f'1: "{"z" * 100_000}"' + " }" * 199)


def test_masks_of_many_paths():
    def mask(paths):
        return FieldMask.newBuilder().addAllPaths(paths).build()

    wide = mask(f"f{i}" for i in range(0, 300, 2))
    narrow = mask(f"f{i}.x" for i in range(300))
    even, odd = (sorted(f"f{i}.x" for i in range(start, 300, 2)) for start in (0, 1))
    assert FieldMaskUtil.intersection(wide, narrow) == mask(even)
    assert FieldMaskUtil.intersection(narrow, wide) == mask(even)
    assert FieldMaskUtil.subtract(narrow, wide) == mask(odd)
