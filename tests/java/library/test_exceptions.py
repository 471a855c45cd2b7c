import pickle

import pytest
from google.protobuf.message import DecodeError


@pytest.mark.parametrize(
    ("name", "base"),
    [
        ("IOException", OSError),
        ("InvalidProtocolBufferException", OSError),
        ("InvalidProtocolBufferException", DecodeError),
        ("IllegalArgumentException", ValueError),
        ("IllegalStateException", RuntimeError),
        ("IndexOutOfBoundsException", IndexError),
        ("NullPointerException", TypeError),
        ("UnsupportedOperationException", TypeError),
        ("ClassCastException", TypeError),
        ("NoSuchElementException", LookupError),
    ],
)
def test_has_a_python_base_and_keeps_its_message_in_a_pickle(runtime, name, base):
    cls = getattr(runtime("lang.exceptions"), name)
    loaded = pickle.loads(pickle.dumps(cls("why")))
    assert type(loaded) is cls and isinstance(loaded, base)
    assert loaded.getMessage() == "why"
    assert cls().getMessage() is None


def test_uninitialized_message_lists_the_missing_fields(protobuf):
    error = protobuf.UninitializedMessageException(["a", "r[0].b"])
    loaded = pickle.loads(pickle.dumps(error))
    assert loaded.getMissingFields() == ["a", "r[0].b"]
    assert loaded.getMessage() == "Message missing required fields: a, r[0].b"
    assert loaded.asInvalidProtocolBufferException().getMessage() == str(error)
