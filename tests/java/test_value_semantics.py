"""What upb does that must never reach a user."""

import pytest

from generated.java.com.example.showcase import Parcel, Priority, Waybill
from generated.java.com.google.protobuf import (
    InvalidProtocolBufferException,
    UninitializedMessageException,
)
from generated.java.java.lang import UnsupportedOperationException


def parcel(label):
    return Parcel.newBuilder().setLabel(label).build()


@pytest.mark.parametrize(
    ("store", "read"),
    [
        (lambda b: b.setReplaces(b), lambda b: b.getReplaces()),
        (lambda b: b.mergeReplaces(b.build()), lambda b: b.getReplaces()),
        (lambda b: b.addContents(b), lambda b: b.getContents(0)),
        (lambda b: b.addContents(0, b), lambda b: b.getContents(0)),
        (lambda b: b.putPockets("k", b.build()), lambda b: b.getPocketsOrThrow("k")),
        (lambda b: b.setAlongWith(b), lambda b: b.getAlongWith()),
    ],
)
def test_a_builder_stored_in_itself_is_a_copy(store, read):
    builder = store(Parcel.newBuilder().setLabel("a"))
    assert read(builder.setLabel("b")) == parcel("a")


def test_a_parent_stored_in_its_child_builder_is_a_copy():
    builder = Parcel.newBuilder().setLabel("a")
    builder.getReplacesBuilder().setReplaces(builder)
    inner = builder.build().getReplaces().getReplaces()
    assert inner.toString() == 'label: "a"\nreplaces {\n}\n'


def test_swaps_and_self_assignment():
    builder = Parcel.newBuilder().addContents(parcel("a")).addContents(parcel("b"))
    first, second = builder.getContentsList()
    builder.setContents(0, second).setContents(1, first)
    builder.setContents(0, builder.getContents(0))
    assert builder.getContentsList() == [parcel("b"), parcel("a")]

    sides = builder.addAllSides([1.0, 2.0]).getSidesList()
    builder.clearSides().addAllSides(sides).addAllSides(builder.getSidesList())
    assert builder.getSidesList() == [1.0, 2.0, 1.0, 2.0]


def test_an_old_handle_keeps_the_old_value():
    builder = Parcel.newBuilder().setReplaces(parcel("a"))
    message, child = builder.getReplaces(), builder.getReplacesBuilder()
    builder.setReplaces(parcel("b"))
    assert message == child.build() == parcel("a")
    child.setLabel("detached")
    assert builder.getReplaces() == parcel("b")


@pytest.mark.parametrize(
    "change",
    [
        lambda b: b.setLabel(None),
        lambda b: b.setReplaces("text"),
        lambda b: b.setLocker(-1),
        lambda b: b.setHoldUntil(Priority.UNRECOGNIZED),
        lambda b: b.setAddress(parcel("wrong type")),
        lambda b: b.addAllTags(["new", None]),
        lambda b: b.addAllSides([3.0, "x"]),
        lambda b: b.addAllContents([parcel("new"), None]),
        lambda b: b.setContents(0, None),
        lambda b: b.putPockets("k", None),
        lambda b: b.putFees("new", "x"),
        lambda b: b.putAllFees({"new": 1, "bad": None}),
    ],
)
def test_a_setter_that_raises_changes_nothing(change):
    builder = Parcel.newBuilder().setLabel("a").setReplaces(parcel("b")).setDepot("c")
    builder.addTags("t").addSides(1.0).addContents(parcel("d"))
    builder.putPockets("k", parcel("e")).putFees("f", 1)
    before = builder.build().toByteArray()
    with pytest.raises((TypeError, ValueError)):
        change(builder)
    assert builder.build().toByteArray() == before


@pytest.mark.parametrize("start", [Parcel.getDefaultInstance, Parcel.newBuilder])
def test_a_read_never_writes(start):
    empty = start()
    assert empty.getFeesOrDefault("k", None) is None
    assert empty.getPocketsOrDefault("k", None) is None
    assert empty.getPocketsMap().get("k") is None
    with pytest.raises(ValueError):
        empty.getPocketsOrThrow("k")
    assert empty.getReplaces().getReplaces().getLabel() == ""
    assert empty.toString() == ""


def test_nothing_changes_a_built_message():
    builder = Parcel.newBuilder().addSides(1.0).putFees("f", 1)
    child, element = builder.getReplacesBuilder(), builder.addItemsBuilder()
    built = builder.build()
    before = built.toByteArray()
    child.setLabel("x")
    element.setName("y")
    builder.addSides(2.0).putFees("f", 2)
    built.toBuilder().getReplacesBuilder().setLabel("z")
    built.getReplaces().toBuilder().setLabel("z")
    with pytest.raises(UnsupportedOperationException):
        built.getSidesList().add(3.0)
    with pytest.raises(TypeError):
        built.getFeesMap()["f"] = 3
    assert built.toByteArray() == before
    assert builder.getReplaces().getLabel() == "x"


def test_required_fields_are_checked_on_building_and_parsing_only():
    with pytest.raises(UninitializedMessageException, match="fields: number"):
        Waybill.newBuilder().build()
    data = Waybill.newBuilder().setCopies(1).buildPartial().toByteArray()
    assert data == b"\x10\x01"
    with pytest.raises(InvalidProtocolBufferException, match="fields: number"):
        Waybill.parseFrom(data)
    assert Waybill.newBuilder().mergeFrom(data).getCopies() == 1


def test_bad_utf8_in_proto2_reads_as_text_and_is_kept():
    waybill = Waybill.parseFrom(b"\x0a\x02a\xff")
    assert waybill.getNumber() == "a\ufffd"
    assert waybill.getNumberBytes() == b"a\xff"
    assert waybill.toByteArray() == b"\x0a\x02a\xff"
