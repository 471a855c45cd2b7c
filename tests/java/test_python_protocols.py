"""Java's collections and builders keep the contracts of Python's protocols."""

import copy
import pickle

import pytest

from generated.java.com.example.showcase import Parcel


def test_a_mutable_map_deletes_a_zero_and_refuses_a_missing_key():
    builder = Parcel.newBuilder().putFees("free", 0).putFees("postage", 4)
    fees = builder.getMutableFees()
    del fees["free"]
    with pytest.raises(KeyError):
        del fees["free"]
    assert builder.getFeesMap() == dict(fees) == {"postage": 4}


def test_a_java_iterator_goes_on_in_a_loop():
    tags = Parcel.newBuilder().addAllTags(["a", "b", "c"]).getTagsList().iterator()
    assert (tags.next(), list(tags), tags.hasNext()) == ("a", ["b", "c"], False)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))]
)
def test_a_copy_of_a_builder_is_a_builder_of_its_own(duplicate):
    builder = Parcel.newBuilder().addTags("a")
    assert duplicate(builder).addTags("b").getTagsList() == ["a", "b"]
    assert builder.getTagsList() == ["a"]
