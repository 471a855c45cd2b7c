"""Java's collections keep the contracts of `collections.abc`."""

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
