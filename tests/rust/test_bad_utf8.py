"""proto2 lets in strings that are not UTF-8. An edit of one works, or says why not."""

import operator

import pytest

SCHEMA = """syntax = "proto2"; package old;
    message M {
      map<string, int32> n = 1;
      map<string, M> children = 2;
      repeated string names = 3;
      optional int32 size = 4;
    }"""
BAD = "\ufffd"
NUMBERS = b"\x0a\x05\x0a\x01\xff\x10\x01\x0a\x05\x0a\x01a\x10\x02"


@pytest.fixture(scope="module")
def M(generate):
    return generate(SCHEMA, "rust").module("rust.old").M


def child(key, size):
    return b"\x12\x08\x0a\x02" + key + b"\x12\x02\x20" + bytes([size])


def test_a_key_reads_as_text(M):
    message = M.decode(NUMBERS)
    assert message.n == {"a": 2, BAD: 1}
    assert repr(message.n) == '{"a": 2, "\ufffd": 1}'
    assert "b\ufffd" not in message.n and b"\xff" in message.encode_to_vec()


@pytest.mark.parametrize(
    "edit",
    [
        lambda entries, value: operator.delitem(entries, BAD),
        lambda entries, value: entries.remove(BAD),
        lambda entries, value: entries.pop(BAD),
        lambda entries, value: operator.setitem(entries, BAD, value),
        lambda entries, value: entries.insert(BAD, value),
        lambda entries, value: entries.update({"b": value, BAD: value}),
        lambda entries, value: entries.extend([(BAD, value)]),
    ],
)
@pytest.mark.parametrize("name", ["n", "children"])
def test_a_write_at_a_key_names_the_way_round(M, name, edit):
    data = NUMBERS + b"\x12\x05\x0a\x01\xff\x12\x00"
    message, value = M.decode(data), 7 if name == "n" else M(size=7)
    with pytest.raises(ValueError, match=rf"old\.M\.{name} is not UTF-8.*clone\(\)"):
        edit(getattr(message, name), value)
    assert message.encode_to_vec() == M.decode(data).encode_to_vec()
    setattr(message, name, getattr(message, name).clone())
    edit(getattr(message, name), value)
    assert getattr(message, name).get(BAD) in (None, value)


def test_a_struct_at_a_key_is_live(M):
    keys = [bytes([letter, last]) for letter in b"abcdefgh" for last in b"z\xff"]
    message = M.decode(b"".join(child(key, size) for size, key in enumerate(keys)))
    message.children["a\ufffd"].size += 10
    for each in message.children.values():
        each.size += 20
    data = message.encode_to_vec()
    for size, key in enumerate(keys):
        assert child(key, size + (30 if key == b"a\xff" else 20)) in data


def test_a_key_with_a_real_replacement_character_is_like_any_other(M):
    entries = M(n={BAD: 1}).n
    assert (entries.insert(BAD, 2), entries.remove(BAD), entries) == (1, 2, {})


def test_sorting_keeps_every_element(M):
    names = M.decode(b"\x1a\x01b\x1a\x01\xff\x1a\x01a").names
    names.sort()
    assert names == ["a", "b", BAD]
