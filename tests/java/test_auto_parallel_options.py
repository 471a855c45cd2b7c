"""Every member of `org.tensorflow.framework.AutoParallelOptions`, used as in Java."""

import io
import pickle

import pytest

from generated.java.com.google.protobuf import (
    ByteString,
    CodedInputStream,
    CodedOutputStream,
    ExtensionRegistryLite,
    InvalidProtocolBufferException,
)
from generated.java.org.tensorflow.framework import (
    AutoParallelOptions,
    AutoParallelOptionsOrBuilder,
    RewriterConfigProtos,
)

WIRE = b"\x08\x01\x10\x04"


@pytest.fixture
def options():
    return AutoParallelOptions.newBuilder().setEnable(True).setNumReplicas(4).build()


def test_constants_and_types(options):
    assert AutoParallelOptions.ENABLE_FIELD_NUMBER == 1
    assert AutoParallelOptions.NUM_REPLICAS_FIELD_NUMBER == 2
    assert isinstance(options, AutoParallelOptionsOrBuilder)
    assert isinstance(options.toBuilder(), AutoParallelOptionsOrBuilder)
    assert isinstance(options.newBuilderForType(), AutoParallelOptions.Builder)


def test_getters(options):
    assert (options.getEnable(), options.getNumReplicas()) == (True, 4)
    default = AutoParallelOptions.getDefaultInstance()
    assert (default.getEnable(), default.getNumReplicas()) == (False, 0)
    assert options.getDefaultInstanceForType() is default


def test_builder(options):
    builder = AutoParallelOptions.newBuilder(options)
    assert builder.clone().clearEnable().build().toByteArray() == b"\x10\x04"
    assert builder.clone().clearNumReplicas().buildPartial().toByteArray() == WIRE[:2]
    assert builder.build() == options
    assert builder.clear().build() == AutoParallelOptions.getDefaultInstance()
    assert builder.mergeFrom(options).mergeFrom(b"\x10\x09").getNumReplicas() == 9
    assert builder.getEnable()


def test_descriptor():
    descriptor = AutoParallelOptions.getDescriptor()
    assert descriptor.getFullName() == "tensorflow.AutoParallelOptions"
    assert descriptor.getFile() is RewriterConfigProtos.getDescriptor()


@pytest.mark.parametrize("registry", [(), (ExtensionRegistryLite.getEmptyRegistry(),)])
@pytest.mark.parametrize(
    "source",
    [bytes, memoryview, ByteString.copyFrom, CodedInputStream.newInstance, io.BytesIO],
)
def test_parse_from(options, source, registry):
    assert AutoParallelOptions.parseFrom(source(WIRE), *registry) == options
    assert AutoParallelOptions.parser().parseFrom(source(WIRE), *registry) == options


def test_bad_bytes():
    with pytest.raises(InvalidProtocolBufferException):
        AutoParallelOptions.parseFrom(b"\x10")


def test_writing(options):
    assert options.toByteArray() == WIRE
    assert options.toByteString() == ByteString.copyFrom(WIRE)
    assert options.getSerializedSize() == 4
    stream = io.BytesIO()
    options.writeTo(stream)
    coded = CodedOutputStream.newInstance(stream)
    options.writeTo(coded)
    coded.flush()
    assert stream.getvalue() == WIRE * 2


def test_delimited(options):
    stream = io.BytesIO()
    options.writeDelimitedTo(stream)
    assert stream.getvalue() == b"\x04" + WIRE
    stream.seek(0)
    assert AutoParallelOptions.parseDelimitedFrom(stream) == options
    assert AutoParallelOptions.parseDelimitedFrom(stream) is None


def test_object_methods(options):
    twin = options.getParserForType().parseFrom(WIRE)
    assert options.equals(twin)
    assert not options.equals(None)
    assert options.hashCode() == twin.hashCode() == hash(twin)
    assert options.toString() == str(options) == "enable: true\nnum_replicas: 4\n"
    assert pickle.loads(pickle.dumps(options)) == options
