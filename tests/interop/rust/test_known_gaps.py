"""Input on which upb's parser and prost's part ways. Both answers are pinned."""

import pytest

PROTO2 = "kinds::proto2::AllKinds"


def read(kinds, data):
    [answer] = kinds.ask("wire", [(PROTO2, data.decode("latin-1"))])
    return kinds.find(PROTO2).decode(data), answer["debug"]


def test_an_unknown_number_of_a_closed_enum_is_an_unknown_field(bindings):
    data = b"\x80\x01\x63"
    message, theirs = read(bindings("kinds"), data)
    assert "one_enum: Some(99)" in theirs
    assert message.one_enum is None
    assert message.encode_to_vec() == data


@pytest.mark.parametrize(
    ("data", "error"),
    [(b"\x1a\x00", "invalid wire type"), (b"\x72\x01\xff", "not UTF-8")],
)
def test_what_prost_refuses_is_kept(bindings, data, error):
    message, theirs = read(bindings("kinds"), data)
    assert error in theirs
    assert message.encode_to_vec() == data
