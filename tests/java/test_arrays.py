"""A list becomes a numpy array of its field's type, with its exact values."""

import pickle
from pathlib import Path

import numpy
import pandas
import pytest

from generated.rust import showcase as rust

SCHEMA = Path(__file__).parents[1] / "interop/java/schemas/kinds"


@pytest.fixture(scope="module")
def kinds(generate):
    return generate(SCHEMA, "java").module("java.kinds.proto3")


def lists(kinds, name, values):
    """The list of a builder, of a message, and a part of each."""
    builder = getattr(kinds.AllKinds.newBuilder(), f"addAllList{name}")(values)
    whole = [
        getattr(each, f"getList{name}List")() for each in (builder, builder.build())
    ]
    return [*whole, *(each.subList(0, len(values)) for each in whole)]


@pytest.mark.parametrize(
    ("name", "dtype", "values"),
    [
        ("Int32", "int32", [-1, 2]),
        ("Int64", "int64", [1234567890123456789]),
        ("Uint64", "uint64", [2**64 - 1, 1]),
        ("Uint32", "uint32", []),
        ("Float", "float32", [0.5]),
        ("Bool", "bool", [True, False]),
        ("String", "<U5", ["02134"]),
        ("String", "object", ["a\0"]),
        ("Bytes", "object", [b"12\0", b""]),
    ],
)
def test_the_type_and_the_values(kinds, name, dtype, values):
    for each in lists(kinds, name, values):
        array = numpy.asarray(each)
        assert (array.dtype, array.tolist()) == (dtype, values)
        assert numpy.asarray(pickle.loads(pickle.dumps(each))).tolist() == values


def test_messages_are_objects(kinds):
    leaves = [kinds.Leaf.getDefaultInstance()]
    for each in lists(kinds, "Leaf", leaves):
        assert numpy.asarray(each).tolist() == leaves


def test_a_table_is_no_list(kinds):
    table = pandas.DataFrame([[7, 8]])
    with pytest.raises(TypeError, match="DataFrame"):
        kinds.AllKinds.newBuilder().addAllListInt32(table)
    with pytest.raises(TypeError, match="2 dimensions"):
        rust.Parcel(sides=table)
