"""Messages cross to real `_pb2` modules of the same schema, in one process."""

import pickle

import pytest

from generated.rust.showcase import Parcel, Waybill
from generated.rust.showcase.parcel import Item
from tests.support import compile_pb2


@pytest.fixture(scope="module")
def pb2(tmp_path_factory):
    return compile_pb2("showcase/legacy.proto", tmp_path_factory.mktemp("pb2"))


def test_there_and_back(pb2):
    theirs = Waybill(number="n", copies=2).to_pb2(pb2["Waybill"])
    assert theirs == pb2["Waybill"](number="n", copies=2)
    back = Waybill.from_pb2(theirs)
    theirs.number = "changed"
    assert back == Waybill(number="n", copies=2)


def test_an_extension_survives_the_crossing(pb2):
    theirs = pb2["Waybill"](number="n")
    theirs.Extensions[pb2["route"]] = "r"
    assert Waybill.from_pb2(theirs).to_pb2(pb2["Waybill"]) == theirs


def test_a_required_field_crosses_with_its_default(pb2):
    assert Waybill().to_pb2(pb2["Waybill"]).IsInitialized()


def test_the_type_must_match(pb2):
    with pytest.raises(TypeError, match=r"showcase\.Parcel"):
        Parcel.from_pb2(pb2["Waybill"]())
    with pytest.raises(TypeError, match=r"showcase\.Parcel"):
        Parcel().to_pb2(pb2["Waybill"])


def test_a_stored_pickle_opens():
    """A pickle holds the public name and the wire bytes, and nothing private."""
    stored = b"\x80\x03cgenerated.rust.showcase.parcel\nItem\n)\x81C\x05\n\x03penb."
    assert pickle.loads(stored) == Item(name="pen")
