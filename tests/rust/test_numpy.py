"""A list becomes an array of the field's own type, with its exact values."""

import numpy
import pandas
import pytest

from generated.rust.showcase import Parcel
from generated.rust.showcase.parcel import Item

I32, I64 = [-(2**31), 2**31 - 1], [1234567890123456789, -(2**63)]
U32, U64 = [2**32 - 1, 0], [2**64 - 1, 1]
NUMBERS = {
    **dict.fromkeys(["int32", "sint32", "sfixed32", "boxed_int32"], ("int32", I32)),
    **dict.fromkeys(["int64", "sint64", "sfixed64", "boxed_int64"], ("int64", I64)),
    **dict.fromkeys(["uint32", "fixed32", "boxed_uint32"], ("uint32", U32)),
    **dict.fromkeys(["uint64", "fixed64", "boxed_uint64"], ("uint64", U64)),
    **dict.fromkeys(["float", "boxed_float"], ("float32", [13421773 / 2**27, -2.5])),
    **dict.fromkeys(["double", "boxed_double"], ("float64", [0.1, 1e300])),
    **dict.fromkeys(["bool", "boxed_bool"], ("bool", [True, False])),
    "color": ("int32", [2, 0]),
}
TO_ARRAY = [
    numpy.asarray,
    numpy.array,
    lambda values: numpy.array(values, dtype=None, copy=True),
    lambda values: numpy.stack([values, values])[1],
    lambda values: pandas.Series(values).to_numpy(),
    lambda values: pandas.Index(values).to_numpy(),
    lambda values: pandas.DataFrame({"a": values})["a"].to_numpy(),
]


@pytest.mark.parametrize("name", NUMBERS)
def test_numbers(list_of, name):
    dtype, values = NUMBERS[name]
    field = list_of(name, values)
    for to_array in TO_ARRAY:
        array = to_array(field)
        assert (array.dtype, array.tolist()) == (dtype, values)
    assert numpy.asarray(field, dtype=object).tolist() == values
    assert list_of(name, numpy.asarray(field)) == values
    empty = numpy.asarray(list_of(name, []))
    assert (empty.dtype, empty.shape) == (dtype, (0,))


@pytest.mark.parametrize("boxed", ["", "boxed_"])
@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("string", ["02134", "1e3"]),
        ("string", ["a\0", "\0", "é"]),
        ("bytes", [b"12", b"34"]),
        ("bytes", [b"a\0", b"\0\0", b""]),
    ],
)
def test_text_and_bytes(list_of, boxed, name, values):
    field = list_of(boxed + name, values)
    for to_array in TO_ARRAY:
        assert to_array(field).tolist() == values
    assert numpy.asarray(field, dtype=object).tolist() == values
    assert numpy.asarray(list_of(boxed + name, [])).dtype.kind in "UO"


def test_structs():
    items = [Item(name="a"), Item(name="b")]
    for to_array in TO_ARRAY:
        array = to_array(Parcel(items=items).items)
        assert (array.dtype, array.tolist()) == (object, items)
    assert numpy.asarray(Parcel().items).dtype == object


def test_a_given_dtype_is_a_cast(list_of):
    array = numpy.asarray(list_of("int64", [1, 2]), dtype="float32")
    assert (array.dtype, array.tolist()) == ("float32", [1.0, 2.0])


@pytest.mark.parametrize("name", ["int32", "color", "boxed_int32"])
def test_an_array_is_always_a_copy(list_of, name):
    field = list_of(name, [1])
    numpy.asarray(field)[0] = 2
    assert field == [1]
    with pytest.raises(ValueError, match="only by a copy"):
        numpy.asarray(field, copy=False)


@pytest.mark.parametrize("dtype", ["datetime64[ns]", "timedelta64[ns]"])
def test_times_are_not_integers(list_of, dtype):
    with pytest.raises(TypeError, match="takes a list of i64"):
        list_of("int64", numpy.array([1], dtype))
