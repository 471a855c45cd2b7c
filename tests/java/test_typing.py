from tests.support import check_typing

PROGRAM = """
from generated.java.com.example.showcase import (
    Legacy, Parcel, ParcelOrBuilder, Priority, Waybill,
)
from generated.java.com.google.protobuf import Any, ByteString, Message, TextFormat
from generated.java.com.google.protobuf.util import JsonFormat, Timestamps
from generated.java.com.example.showcase import DepotGrpc, Shelf, ShelfQuery
from generated.java.io.grpc import (
    Context, ManagedChannelBuilder, Metadata, ServerBuilder, Status,
)
from generated.java.io.grpc.stub import MetadataUtils, StreamObserver
from generated.java.java.util.concurrent import TimeUnit

class Depot(DepotGrpc.DepotImplBase):
    def getShelf(self, query: ShelfQuery, out: StreamObserver[Shelf]) -> None:
        out.onError(Status.NOT_FOUND.withDescription("none").asRuntimeException())
        out.onNext(query)  # wrong

class Printer(StreamObserver[Shelf]):
    def onNext(self, shelf: Shelf) -> None: ...
    def onError(self, t: Exception) -> None: ...
    def onCompleted(self) -> None: ...

port: int = ServerBuilder.forPort(0).addService(Depot()).build().start().getPort()
channel = ManagedChannelBuilder.forAddress("localhost", port).usePlaintext().build()
USER: Metadata.Key[str] = Metadata.Key.of("user", Metadata.ASCII_STRING_MARSHALLER)
CALLER: Context.Key[str] = Context.key("caller")
scope: Context.CancellableContext = Context.current().withCancellation()
code: Status.Code = Status.OK.getCode()
headers, query = Metadata(), ShelfQuery.getDefaultInstance()
stub = DepotGrpc.newBlockingStub(channel).withDeadlineAfter(1, TimeUnit.SECONDS)
stub = stub.withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers))
shelves: list[Shelf] = [stub.getShelf(query), *stub.listShelves(query)]
shelves.append(DepotGrpc.newFutureStub(channel).getShelf(query).get())
DepotGrpc.newStub(channel).browse(Printer()).onNext(query)
DepotGrpc.newStub(channel).countParcels(Printer())  # wrong
DepotGrpc.newBlockingV2Stub(channel).browse().write(shelves[0])  # wrong
stub.getShelf(shelves[0])  # wrong
headers.put(USER, headers.get(USER) or "")
name: int | None = headers.get(USER)  # wrong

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

DYNAMIC = """
from generated.java.com.example.showcase import Parcel
from generated.java.com.google.protobuf import (
    Any, DescriptorProtos, Descriptors, DynamicMessage, ExtensionRegistry, Message,
    Parser, TextFormat,
)
from generated.java.com.google.protobuf.util import JsonFormat

proto = DescriptorProtos.FileDescriptorProto.parseFrom(b"")
imports = [Parcel.getDescriptor().getFile()]
try:
    file = Descriptors.FileDescriptor.buildFrom(proto, imports)
    first: Descriptors.Descriptor = file.getMessageTypes().get(0)
    Descriptors.FileDescriptor.buildFrom(proto, [], True)
except Descriptors.DescriptorValidationException as error:
    cause: str = error.getProblemSymbolName() + error.getDescription()
    declaration: Message = error.getProblemProto()

kind = Parcel.getDescriptor()
field = kind.getFields().get(0)
message: DynamicMessage = DynamicMessage.parseFrom(kind, b"")
message = DynamicMessage.parseFrom(kind, b"", ExtensionRegistry.newInstance())
builder: DynamicMessage.Builder = DynamicMessage.newBuilder(kind).setField(field, "a")
builder = builder.mergeFrom(Parcel.getDefaultInstance()).newBuilderForField(field)
JsonFormat.parser().merge(JsonFormat.printer().print(message), builder)
TextFormat.merge("", builder)
message = message.toBuilder().clearField(field).build()
message = DynamicMessage.newBuilder(Parcel.getDefaultInstance()).buildPartial()
message = DynamicMessage.getDefaultInstance(kind)
parser: Parser[DynamicMessage] = message.getParserForType()
parcel: Parcel = Parcel.newBuilder().mergeFrom(message).build()
packed: Any = Any.pack(message)

Descriptors.FileDescriptor.buildFrom(b"", [])  # wrong
Descriptors.FileDescriptor.buildFrom(proto, [proto])  # wrong
DynamicMessage.parseFrom(b"")  # wrong
DynamicMessage.parseFrom(kind, "text")  # wrong
DynamicMessage.newBuilder("showcase.Parcel")  # wrong
builder.setField("label", "a")  # wrong
message.getLabel()  # wrong
parcel = builder.build()  # wrong
"""


def test_checkers_know_dynamic_messages(tmp_path):
    check_typing(DYNAMIC, tmp_path)


def test_checkers_accept_ported_code_and_refuse_mistakes(tmp_path):
    check_typing(PROGRAM, tmp_path)
