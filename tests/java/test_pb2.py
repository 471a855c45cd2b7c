"""Messages cross to real `_pb2` modules of the same schema, in one process."""

import pickle

import pytest
from google.protobuf import timestamp_pb2

from generated.java.com.example.showcase import Legacy, Waybill
from generated.java.com.google.protobuf import Duration, Timestamp
from tests.support import compile_pb2


@pytest.fixture(scope="module")
def pb2(tmp_path_factory):
    return compile_pb2("showcase/legacy.proto", tmp_path_factory.mktemp("pb2"))


def test_there_and_back(pb2):
    ours = Waybill.newBuilder().setNumber("n").setExtension(Legacy.route, "r").build()
    theirs = ours.toPb2(pb2["Waybill"])
    assert (theirs.number, theirs.Extensions[pb2["route"]]) == ("n", "r")
    back = Waybill.fromPb2(theirs)
    theirs.number = "changed"
    assert back == ours


def test_the_type_must_match():
    assert Timestamp.fromPb2(timestamp_pb2.Timestamp(seconds=3)).getSeconds() == 3
    with pytest.raises(TypeError, match=r"google\.protobuf\.Duration"):
        Duration.fromPb2(timestamp_pb2.Timestamp())
    with pytest.raises(TypeError, match=r"google\.protobuf\.Duration"):
        Duration.getDefaultInstance().toPb2(timestamp_pb2.Timestamp)


def test_a_stored_pickle_opens():
    """A pickle holds the public name and the wire bytes, and nothing private."""
    stored = (
        b"\x80\x03cgenerated.java.com.example.showcase\nWaybill\n)\x81C\x03\n\x01nb."
    )
    assert pickle.loads(stored) == Waybill.newBuilder().setNumber("n").build()


def test_a_builder_pickles():
    builder = pickle.loads(pickle.dumps(Waybill.newBuilder().setCopies(2)))
    assert builder.setNumber("n").build().getCopies() == 2
