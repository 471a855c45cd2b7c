"""Metadata's keys, entries and patterns."""

import pytest

from generated.rust.tonic.metadata import (
    AsciiMetadataKey,
    AsciiMetadataValue,
    BinaryMetadataKey,
    KeyAndValueRef,
    KeyRef,
    MetadataKey,
    MetadataMap,
    ValueRef,
)
from generated.rust.tonic.metadata.errors import (
    InvalidMetadataKey,
    InvalidMetadataValue,
)


@pytest.fixture
def metadata():
    metadata = MetadataMap.new()
    metadata.insert(MetadataKey.from_static("x-word"), "hello")
    metadata.append("x-word", AsciiMetadataValue.from_static("goodbye"))
    metadata.insert_bin(MetadataKey.from_bytes(b"X-Bin"), b"\0")
    return metadata


def test_a_key_is_in_lower_case():
    assert AsciiMetadataKey.from_bytes(b"X-A").as_str() == "x-a"
    assert BinaryMetadataKey.from_str("X-Bin").as_str() == "x-bin"


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (AsciiMetadataKey.from_bytes, b"a-bin"),
        (BinaryMetadataKey.from_bytes, b"a"),
        (MetadataKey.from_bytes, b"\xff"),
        (MetadataKey.from_str, "a b"),
        (MetadataKey.from_static, "X-A"),
    ],
)
def test_a_bad_key_is_refused(make, text):
    with pytest.raises(InvalidMetadataKey):
        make(text)


def test_pairs_match_by_their_kind_and_are_tuples(metadata):
    seen = []
    for pair in metadata.iter():
        match pair:
            case KeyAndValueRef.Ascii(key, value):
                seen.append((key.as_str(), value.to_str()))
            case KeyAndValueRef.Binary(key, value):
                seen.append((key.as_str(), value.to_bytes()))
    assert seen == [("x-word", "hello"), ("x-word", "goodbye"), ("x-bin", b"\0")]
    assert list(metadata) == seen
    assert dict(metadata) == {"x-word": "hello", "x-bin": b"\0"}


def test_keys_and_values_match_by_their_kind(metadata):
    seen = []
    for each in (*metadata.keys(), *metadata.values()):
        match each:
            case KeyRef.Binary(key):
                seen.append(key.as_str())
            case ValueRef.Ascii(value):
                seen.append(value.to_str())
    assert seen == ["x-bin", "hello", "goodbye"]


def test_an_entry_fills_only_an_empty_place(metadata):
    assert metadata.entry("X-Word").or_insert_with(pytest.fail) == "hello"
    assert metadata.get_all("x-word") == ["hello", "goodbye"]
    entry = metadata.entry("X-New")
    assert entry.key().as_str() == "x-new"
    with pytest.raises(InvalidMetadataValue):
        entry.or_insert("line\n")
    assert not metadata.contains_key("x-new")
    assert entry.or_insert("").to_str() == entry.or_insert("later") == ""
    assert metadata.entry_bin("y-bin").or_insert(b"1").to_bytes() == b"1"
    assert metadata.get_bin("y-bin") == b"1"
    for entry_of, key in ((metadata.entry, "x-bin"), (metadata.entry_bin, "x")):
        with pytest.raises(InvalidMetadataKey):
            entry_of(key)
