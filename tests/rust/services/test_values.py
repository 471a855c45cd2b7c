"""`Status`, `Code`, `MetadataMap` and the envelopes, which need no connection."""

import pickle

import grpc
import pytest

from generated.rust.tonic import Code, Request, Response, Status
from generated.rust.tonic.metadata import MetadataMap, MetadataValue
from generated.rust.tonic.metadata.errors import (
    InvalidMetadataKey,
    InvalidMetadataValue,
)
from generated.rust.tonic_types import ErrorDetails


@pytest.mark.parametrize("theirs", grpc.StatusCode)
def test_each_code_has_its_number_and_its_constructor(theirs):
    status = getattr(Status, theirs.name.lower())("why")
    assert status.code() is Code.from_i32(theirs.value[0])
    assert status.code().name == theirs.name.title().replace("_", "")
    assert status.message() == "why"


def test_a_status_prints_as_in_tonic_and_pickles():
    status = Status.with_details(Code.NotFound, 'no "x"', b"ab")
    assert str(status) == (
        'code: \'Some requested entity was not found\', message: "no \\"x\\""'
    )
    assert repr(status) == (
        'Status { code: NotFound, message: "no \\"x\\"", details: b"ab", source: None }'
    )
    assert repr(pickle.loads(pickle.dumps(status))) == repr(status)
    assert Code.from_i32(17) is Code.from_i32(-1) is Code.Unknown


def test_a_code_from_a_number():
    assert (Code.from_(5), Code.from_(17)) == (Code.NotFound, Code.Unknown)


def test_details_that_are_not_bytes_name_the_method_for_them():
    with pytest.raises(TypeError, match="got ErrorDetails: use with_error_details "):
        Status.with_details(Code.Aborted, "why", ErrorDetails.new())


def test_metadata():
    metadata = MetadataMap.new()
    assert metadata.insert("X-Host", MetadataValue.from_static("a")) is None
    assert metadata.append("x-host", "b")
    assert not metadata.append_bin("x-bin", MetadataValue.from_bytes(b"\0"))
    assert (metadata.len(), metadata.keys_len()) == (3, 2)
    assert metadata.get("x-host").to_str() == "a"
    assert metadata.get("x-bin") is metadata.get_bin("x-host") is None
    before = metadata.clone()
    for key in ("", "a b", "x-bin", "é"):
        with pytest.raises(InvalidMetadataKey):
            metadata.insert(key, "v")
    with pytest.raises(InvalidMetadataKey):
        metadata.insert_bin("x", b"")
    with pytest.raises(InvalidMetadataValue):
        metadata.append("new", "line\n")
    assert metadata == before
    assert metadata.insert("x-host", "c") == "a"
    assert metadata.remove("x-host") == "c"
    assert not metadata.contains_key("x-host")
    assert before.get_all("x-host") == ["a", "b"]


@pytest.mark.parametrize("cls", [Request, Response])
def test_map_and_parts_keep_the_metadata(cls):
    envelope = cls.new(1)
    envelope.metadata_mut().insert("k", "v")
    envelope.extensions_mut().insert(2.5)
    mapped = cls.from_parts(*envelope.map(str).into_parts())
    assert (mapped.into_inner(), mapped.metadata().get("k")) == ("1", "v")
    assert mapped.extensions().get(float) == 2.5
