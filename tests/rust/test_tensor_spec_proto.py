"""prost's `tensorflow.TensorSpecProto`, member by member."""

import pytest

from generated.rust.prost import DecodeError
from generated.rust.tensorflow import (
    DataType,
    TensorShapeProto,
    TensorSpecProto,
    tensor_shape_proto,
)

BYTES = b"\x0a\x01x\x12\x04\x12\x02\x08\x03\x18\x01"


@pytest.fixture
def spec():
    shape = TensorShapeProto(dim=[tensor_shape_proto.Dim(size=3)])
    return TensorSpecProto(name="x", shape=shape, dtype=DataType.DtFloat)


def test_fields(spec):
    assert (spec.name, spec.shape.dim[0].size) == ("x", 3)
    assert TensorSpecProto.default().shape is None


def test_dtype_is_a_number_and_a_getter(spec):
    assert spec.dtype == 1
    assert spec.dtype() is DataType.DtFloat
    spec.set_dtype(DataType.DtInt32)
    assert spec.dtype == 3


def test_the_getter_gives_the_default_for_an_invalid_number(spec):
    spec.dtype = 999
    spec = TensorSpecProto.decode(spec.encode_to_vec())
    assert spec.dtype == 999
    assert spec.dtype() is DataType.DtInvalid


def test_encoding(spec):
    assert spec.encoded_len() == 11
    assert spec.encode_to_vec() == BYTES
    assert spec.encode_length_delimited_to_vec() == b"\x0b" + BYTES
    buf = bytearray()
    spec.encode(buf)
    spec.encode_length_delimited(buf)
    assert buf == BYTES + b"\x0b" + BYTES


def test_decoding(spec):
    assert TensorSpecProto.decode(BYTES) == spec
    assert TensorSpecProto.decode_length_delimited(b"\x0b" + BYTES + b"more") == spec
    with pytest.raises(DecodeError):
        TensorSpecProto.decode(BYTES[:-1])


def test_merge_merges_messages(spec):
    spec.merge(BYTES)
    spec.merge_length_delimited(b"\x0b" + BYTES)
    assert [dim.size for dim in spec.shape.dim] == [3, 3, 3]


def test_clone_clone_from_and_clear(spec):
    copy = spec.clone()
    spec.shape.dim[0].size = 4
    assert copy.ne(spec) and copy.encode_to_vec() == BYTES
    copy.clone_from(spec)
    assert copy.eq(spec)
    copy.clear()
    assert copy == TensorSpecProto() != spec


def test_debug(spec):
    assert repr(spec) == (
        'TensorSpecProto { name: "x", shape: Some(TensorShapeProto { dim: '
        '[Dim { size: 3, name: "" }], unknown_rank: false }), dtype: DtFloat }'
    )
