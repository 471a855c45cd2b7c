"""What the short cuts for speed keep, share and move, without timing any of it."""

import array
import pickle

import numpy
import pytest

from generated.java.com.example.showcase import Parcel, Priority, Scalars
from generated.java.java.lang import ClassCastException, NullPointerException
from tests.support import check_memory_stays_flat

SETUP = """
from generated.java.com.example.showcase import Parcel, Scalars, Waybill

text, data = "x" * 1000, b"x" * 1000
parcel, scalars = Parcel.newBuilder(), Scalars.newBuilder()
waybill, parent = Waybill.newBuilder(), Parcel.newBuilder()
child = parent.getReplacesBuilder()
"""


@pytest.mark.parametrize(
    "statement",
    [
        "parcel.setLabel(text)",
        "parcel.setLabelBytes(data)",
        "child.setLabel(text)",
        "scalars.setSomeBytes(data)",
        "waybill.setNumberBytes(data)",
    ],
)
def test_overwriting_a_string_keeps_memory_flat(statement):
    check_memory_stays_flat(SETUP, statement)


def test_overwriting_keeps_children_attached_and_old_values_intact():
    builder = Parcel.newBuilder().addSides(1.0)
    child, item = builder.getReplacesBuilder(), builder.addItemsBuilder()
    dropped = builder.getSenderBuilder()
    before, first = builder.clearSender().build(), builder._pb
    for round_ in range(50):
        child.setLabel(str(round_) * 100_000)
    assert builder._pb is not first
    item.setName("atlas")
    built = builder.build()
    assert built.getReplaces().getLabel() == "49" * 100_000
    assert (built.getItems(0).getName(), built.getSidesList()) == ("atlas", [1.0])
    assert not built.hasSender() and dropped.build().toByteArray() == b""
    assert before.getReplaces().getLabel() == ""


def test_filling_in_large_fields_once_copies_nothing():
    builder = Parcel.newBuilder()
    first = builder._pb
    for _ in range(8):
        builder.addItemsBuilder().setName("x" * 2_000_000)
    assert builder._pb is first


def test_a_message_keeps_its_children_lists_and_maps():
    builder = Parcel.newBuilder().addSides(1.0).addTags("t").putFees("f", 1)
    builder.getReplacesBuilder(), builder.addItemsBuilder()
    parcel = builder.build()
    for name in ("Replaces", "ItemsList", "SidesList", "TagsList", "FeesMap"):
        read = getattr(parcel, f"get{name}")
        assert read() is read()
    assert parcel.getItems(0) is parcel.getItemsList()[0]


def test_a_builder_does_not_keep_its_case():
    builder = Parcel.newBuilder().setLocker(1)
    built = builder.build()
    assert builder.getDestinationCase() is Parcel.DestinationCase.LOCKER
    assert builder.setDepot("d").getDestinationCase() is Parcel.DestinationCase.DEPOT
    assert built.getDestinationCase() is Parcel.DestinationCase.LOCKER


def test_an_unknown_enum_number_is_unrecognized():
    assert Parcel.parseFrom(b"\x10\x63").getPriority() is Priority.UNRECOGNIZED


@pytest.mark.parametrize("length", [0, 3, 1000])
def test_a_list_of_numbers_iterates_again_and_pickles(length):
    values = [float(each) for each in range(length)]
    sides = Parcel.newBuilder().addAllSides(values).build().getSidesList()
    assert list(sides) == list(sides) == pickle.loads(pickle.dumps(sides)) == values


def test_number_writers_raise_as_java_does_and_spare_a_built_message():
    builder = Scalars.newBuilder().setAnInt32(1)
    built = builder.build()
    with pytest.raises(NullPointerException):
        builder.setAnInt32(None)
    assert (builder.setAnInt32(2).getAnInt32(), built.getAnInt32()) == (2, 1)
    parcel = Parcel.newBuilder().addSides(1.0)
    with pytest.raises(ClassCastException):
        parcel.addSides("x")
    assert parcel.getSidesList() == [1.0]


def test_an_array_is_converted_in_one_piece():
    class Whole(array.array):
        def __iter__(self):
            raise AssertionError("read one by one")

    builder = Parcel.newBuilder().addAllSides(Whole("d", [1.0, 2.5]))
    assert builder.getSidesList() == [1.0, 2.5]


@pytest.mark.parametrize("values", [[], [1.0, 2.0]])
def test_numpy_gets_numbers_in_one_piece(monkeypatch, values):
    parcel = Parcel.newBuilder().addAllSides(values).build()
    # protobuf 6.32 has no such way.
    if hasattr(parcel._pb.sides, "__array__") and values:
        monkeypatch.delattr(numpy, "fromiter")
    array = numpy.asarray(parcel.getSidesList())
    assert (array.dtype, array.tolist()) == ("float32", values)
    assert numpy.asarray(parcel.getSidesList(), "float64").dtype == "float64"
