import io
import pickle

import pytest


@pytest.fixture
def ByteString(protobuf):
    return protobuf.ByteString


def test_is_bytes(ByteString):
    value = ByteString.copyFromUtf8("é")
    assert {b"\xc3\xa9": 1}[value] == 1
    assert type(value.toByteArray()) is bytes
    assert type(pickle.loads(pickle.dumps(value))) is ByteString


def test_copies_from_every_source(ByteString):
    source = bytearray(b"abcd")
    copies = [
        ByteString.copyFrom(source),
        ByteString.copyFrom(source, 1, 2),
        ByteString.copyFrom(memoryview(source), 3),
        ByteString.copyFrom("é", "ISO-8859-1"),
        ByteString.copyFrom([ByteString(b"a"), ByteString(b"b")]),
        ByteString.fromHex("0aFf"),
        ByteString.readFrom(io.BytesIO(source)),
    ]
    source[1] = 0
    assert copies == [b"abcd", b"bc", b"abc", b"\xe9", b"ab", b"\n\xff", b"abcd"]


@pytest.mark.parametrize("source", [None, 3, [1, 2], "text without a charset"])
def test_refuses_what_is_not_bytes(ByteString, source):
    with pytest.raises(TypeError):
        ByteString.copyFrom(source)


@pytest.mark.parametrize("digits", ["f", "fg", "ff  ff"])
def test_refuses_bad_hex(ByteString, digits):
    with pytest.raises(ValueError, match="Invalid hexString"):
        ByteString.fromHex(digits)


def test_bytes_are_signed(ByteString):
    value = ByteString.fromHex("ff01")
    assert value.byteAt(0) == -1
    assert list(value.iterator()) == [-1, 1]
    assert (value.hashCode(), ByteString.EMPTY.hashCode()) == (1892, 1)


@pytest.mark.parametrize(
    "call",
    [
        lambda value: value.byteAt(-1),
        lambda value: value.byteAt(3),
        lambda value: value.substring(4),
        lambda value: value.substring(-1),
        lambda value: value.substring(2, 1),
        lambda value: value.substring(0, 4),
        lambda value: value.copyTo(bytearray(3), 1),
    ],
)
def test_ranges_never_clamp(ByteString, call):
    with pytest.raises(IndexError):
        call(ByteString(b"abc"))


def test_parts(ByteString):
    value = ByteString(b"abc")
    assert value.substring(1).concat(value.substring(0, 1)).toStringUtf8() == "bca"
    assert value.startsWith(b"ab") and not value.endsWith(b"ab")
    target = bytearray(b"....")
    value.copyTo(target, 1, 2, 2)
    assert target == b"..bc"


def test_bad_text_is_replaced(ByteString):
    assert ByteString.copyFromUtf8("a\ud800") == b"a?"
    assert ByteString(b"\xff\xed\xa0\x80a").toStringUtf8() == "\ufffd\ufffda"
    assert not ByteString(b"\xff").isValidUtf8()


def test_to_string_shows_the_start(ByteString):
    contents = "a\\n" * 23 + "a..."
    assert ByteString(b"a\n" * 30).toString().endswith(f'60 contents="{contents}">')


def test_output_outlives_its_with_block(ByteString):
    with ByteString.newOutput() as output:
        output.write(-1)
        output.write(b"abc", 1, 2)
    assert (output.size(), output.toByteString()) == (3, b"\xffbc")
