from tests.support import check_typing

PROGRAM = """
from generated.java.com.example.showcase import (
    Legacy, Parcel, ParcelOrBuilder, Priority, Waybill,
)
from generated.java.com.google.protobuf import Any, ByteString, Message, TextFormat
from generated.java.com.google.protobuf.util import JsonFormat, Timestamps

def weight(parcel: ParcelOrBuilder) -> int:
    return parcel.getGrams() + sum(weight(each) for each in parcel.getContentsList())

def size(message: Message) -> int:
    return message.getSerializedSize()

builder = Parcel.newBuilder().setLabel("a").setPriority(Priority.PRIORITY_EXPRESS)
builder.addItems(Parcel.Item.newBuilder().setName("x")).addItemsBuilder(0).setName("y")
builder.addScans(ByteString.copyFromUtf8("s")).setSentAt(Timestamps.fromMillis(5))
TextFormat.merge('label: "b"', builder)
parcel: Parcel = builder.mergeFrom(b"").clone().build()
total: int = weight(builder) + weight(parcel) + size(parcel)
fee: int | None = parcel.getFeesOrDefault("k", None)
text: str = JsonFormat.printer().print(parcel) + parcel.getTagsList().get(0)
inner: Parcel = Any.pack(parcel).unpack(Parcel)
waybill = Waybill.newBuilder().addExtension(Legacy.stops, 1)
route: str = waybill.getExtension(Legacy.route)
number: int = Priority.PRIORITY_EXPRESS_VALUE

builder.setGrams("heavy")  # wrong
builder.setPriority(1)  # wrong
builder.addItems(parcel)  # wrong
parcel.setLabel("a")  # wrong
parcel.getLable()  # wrong
builder.toByteArray()  # wrong
Parcel.parseFrom("text")  # wrong
Waybill.newBuilder().addExtension(Legacy.route, "r")  # wrong
"""


def test_checkers_accept_ported_code_and_refuse_mistakes(tmp_path):
    check_typing(PROGRAM, tmp_path)
