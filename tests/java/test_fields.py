"""Each kind of field. Expected bytes follow protobuf's encoding guide."""

import pytest

from generated.java.com.example.showcase import (
    Legacy,
    Parcel,
    Priority,
    Scalars,
    Waybill,
)
from generated.java.com.google.protobuf import ByteString, Int32Value, Timestamp
from generated.java.java.lang import IllegalArgumentException, IndexOutOfBoundsException


@pytest.mark.parametrize(
    ("stem", "value", "wire"),
    [
        ("ADouble", 1.5, "09000000000000f83f"),
        ("AFloat", 1.5, "150000c03f"),
        ("AnInt32", -1, "18ffffffffffffffffff01"),
        ("AnInt64", 150, "209601"),
        ("AUint32", 2**32 - 1, "28ffffffff0f"),
        ("AUint64", 2**64 - 1, "30ffffffffffffffffff01"),
        ("ASint32", -1, "3801"),
        ("ASint64", -2, "4003"),
        ("AFixed32", 1, "4d01000000"),
        ("AFixed64", 1, "510100000000000000"),
        ("AnSfixed32", -1, "5dffffffff"),
        ("AnSfixed64", -1, "61ffffffffffffffff"),
        ("ABool", True, "6801"),
        ("AString", "é", "7202c3a9"),
        ("SomeBytes", ByteString.copyFrom(b"\xff"), "7a01ff"),
    ],
)
def test_scalars(stem, value, wire):
    builder = getattr(Scalars.newBuilder(), f"set{stem}")(value)
    assert builder.build().toByteArray().hex() == wire
    read = getattr(Scalars.parseFrom(bytes.fromhex(wire)), f"get{stem}")()
    assert (read, type(read)) == (value, type(value))
    assert getattr(builder, f"clear{stem}")().build().toByteArray() == b""


def test_presence():
    builder = Parcel.newBuilder()
    assert not (builder.hasGrams() or builder.hasSender())
    assert builder.setGrams(0).hasGrams()
    assert builder.build().toByteArray() == b"\x28\x00"


def test_an_open_enum_keeps_an_unknown_number():
    parcel = Parcel.newBuilder().setPriorityValue(9).addOfferedValue(9).build()
    assert parcel.getPriority() is parcel.getOffered(0) is Priority.UNRECOGNIZED
    assert (parcel.getPriorityValue(), parcel.getOfferedValueList()) == (9, [9])
    assert Priority.forNumber(9) is None
    assert Priority.forNumber(Priority.PRIORITY_EXPRESS_VALUE).name() == (
        "PRIORITY_EXPRESS"
    )
    with pytest.raises(IllegalArgumentException):
        Priority.UNRECOGNIZED.getNumber()


def test_lists():
    builder = Parcel.newBuilder().addAllTags(["a", "b"]).setTags(1, "c")
    assert builder.addTagsBytes(b"d").getTagsList() == ["a", "c", "d"]
    builder.addItemsBuilder().setName("last")
    builder.addItems(0, Parcel.Item.newBuilder().setName("first"))
    assert [item.getName() for item in builder.getItemsList()] == ["first", "last"]
    assert builder.removeItems(0).build().getItemsCount() == 1
    with pytest.raises(IndexOutOfBoundsException):
        builder.getTags(-1)


def test_maps_are_in_key_order():
    builder = Parcel.newBuilder().putAllFees({"z": 1, "a": 2, "m": 3}).removeFees("m")
    assert list(builder.build().getFeesMap().items()) == [("a", 2), ("z", 1)]
    builder.putPriorityByLeg(1, Priority.PRIORITY_EXPRESS).putPriorityByLegValue(2, 9)
    assert builder.getPriorityByLegValueMap() == {1: 2, 2: 9}
    builder.putPocketsBuilderIfAbsent("k").setLabel("x")
    assert builder.build().getPocketsOrThrow("k").getLabel() == "x"


def test_oneofs():
    Case = Parcel.DestinationCase
    builder = Parcel.newBuilder().setLocker(7).setDepot("north")
    assert (builder.getDestinationCase(), builder.getLocker()) == (Case.DEPOT, 0)
    assert builder.clearLocker().getDepot() == "north"
    assert builder.clearDestination().getDestinationCase() is Case.DESTINATION_NOT_SET


def test_well_known_types_are_ordinary_messages():
    builder = Parcel.newBuilder().setSentAt(Timestamp.newBuilder().setSeconds(5))
    parcel = builder.setInsuredCents(Int32Value.of(7)).build()
    assert parcel.getSentAt().getSeconds() == 5
    assert parcel.getInsuredCents().getValue() == 7


def test_proto2_defaults_groups_and_extensions():
    builder = Waybill.newBuilder().setNumber("n")
    assert (builder.getCopies(), builder.getCurrency()) == (3, "EUR")
    assert builder.getPayer() is Waybill.Payer.RECEIVER
    builder.getReceiptBuilder().setSignedBy("s")
    waybill = builder.setExtension(Legacy.route, "r").build()
    assert waybill.toByteArray() == b"\x0a\x01n\x33\x3a\x01s\x34\xa2\x06\x01r"
    assert waybill.getExtension(Legacy.route) == "r"
    assert not hasattr(Waybill.Payer, "UNRECOGNIZED")
