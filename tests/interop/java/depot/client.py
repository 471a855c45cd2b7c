"""DepotClient.java, line by line."""

import queue
import sys

from generated.java.com.example.showcase import DepotGrpc, Shelf, ShelfQuery
from generated.java.com.google.protobuf import TextFormat
from generated.java.io.grpc import (
    ManagedChannelBuilder,
    Metadata,
    Status,
    StatusException,
    StatusRuntimeException,
)
from generated.java.io.grpc.stub import MetadataUtils, StreamObserver
from generated.java.java.util.concurrent import ExecutionException, TimeUnit

HINT = Metadata.Key.of("hint", Metadata.ASCII_STRING_MARSHALLER)
MAP = Metadata.Key.of("map-bin", Metadata.BINARY_BYTE_MARSHALLER)


def main(ports):
    depot = connect(ports[0])
    bare = connect(ports[1])
    callAll("ok", depot, 1)
    callAll("missing", depot, 404)
    callAll("broken", depot, 500)
    callAll("unimplemented", bare, 1)
    list_("missing later", DepotGrpc.newBlockingStub(depot), 402)
    count("nothing", DepotGrpc.newStub(depot))
    get("deadline", soon(DepotGrpc.newBlockingStub(depot)), 408)
    list_("deadline", soon(DepotGrpc.newBlockingStub(depot)), 408)
    browse("deadline", soon(DepotGrpc.newStub(depot)), 408)
    get(
        "in time",
        DepotGrpc.newBlockingStub(depot).withDeadlineAfter(1, TimeUnit.MINUTES),
        1,
    )
    get("with headers", signed(DepotGrpc.newBlockingStub(depot)), 1)
    browse("with headers", signed(DepotGrpc.newStub(depot)), 1)
    get(
        "inbound limit",
        DepotGrpc.newBlockingStub(depot).withMaxInboundMessageSize(1),
        1,
    )
    list_(
        "inbound limit",
        DepotGrpc.newBlockingStub(depot).withMaxInboundMessageSize(1),
        1,
    )
    get(
        "outbound limit",
        DepotGrpc.newBlockingStub(depot).withMaxOutboundMessageSize(1),
        1,
    )
    browse(
        "outbound limit", DepotGrpc.newStub(depot).withMaxOutboundMessageSize(2), 7, 300
    )
    narrow = (
        ManagedChannelBuilder.forAddress("127.0.0.1", int(ports[0]))
        .usePlaintext()
        .maxInboundMessageSize(1)
        .build()
    )
    get(
        "raised limit",
        DepotGrpc.newBlockingStub(narrow).withMaxInboundMessageSize(99),
        1,
    )
    narrow.shutdownNow()
    depot.shutdownNow()
    bare.shutdownNow()


def connect(port):
    return (
        ManagedChannelBuilder.forAddress("127.0.0.1", int(port)).usePlaintext().build()
    )


def soon(stub):
    return stub.withDeadlineAfter(200, TimeUnit.MILLISECONDS)


def signed(stub):
    headers = Metadata()
    headers.put(
        Metadata.Key.of("clerk", Metadata.ASCII_STRING_MARSHALLER), "night shift"
    )
    return stub.withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers))


def callAll(label, channel, number):
    get(label, DepotGrpc.newBlockingStub(channel), number)
    getLater(label, DepotGrpc.newFutureStub(channel), number)
    list_(label, DepotGrpc.newBlockingStub(channel), number)
    count(label, DepotGrpc.newStub(channel), 7, number)
    browse(label, DepotGrpc.newStub(channel), 7, number)
    browseBlocking(label, DepotGrpc.newBlockingV2Stub(channel), number)


def get(label, stub, number):
    try:
        print_(label, "get", show(stub.getShelf(query(number))))
    except StatusRuntimeException as error:
        print_(label, "get", explain(error))


def getLater(label, stub, number):
    try:
        print_(label, "future", show(stub.getShelf(query(number)).get()))
    except ExecutionException as error:
        print_(label, "future", explain(error.getCause()))


def list_(label, stub, number):
    shelves = stub.listShelves(query(number))
    try:
        while shelves.hasNext():
            print_(label, "list", show(shelves.next()))
        print_(label, "list", "end")
    except StatusRuntimeException as error:
        print_(label, "list", explain(error))


def count(label, stub, *numbers):
    events = Events()
    requests = stub.countParcels(events)
    for number in numbers:
        requests.onNext(
            Shelf.newBuilder().setNumber(number).addLabels("a").addLabels("b").build()
        )
    requests.onCompleted()
    while events.printNext(label, "count"):
        pass


def browse(label, stub, *numbers):
    events = Events()
    requests = stub.browse(events)
    for number in numbers:
        requests.onNext(query(number))
        if not events.printNext(label, "browse"):
            return
    requests.onCompleted()
    events.printNext(label, "browse")


def browseBlocking(label, stub, number):
    call = stub.browse()
    try:
        call.write(query(number))
        print_(label, "blocking browse", show(call.read()))
        call.halfClose()
        print_(label, "blocking browse", "more" if call.hasNext() else "end")
    except StatusException as error:
        print_(label, "blocking browse", explain(error))


def query(number):
    return ShelfQuery.newBuilder().setNumber(number).build()


def show(message):
    return (
        "{" + TextFormat.printer().emittingSingleLine(True).printToString(message) + "}"
    )


def explain(error):
    status = Status.fromThrowable(error)
    text = type(error).__name__ + " " + status.getCode().name()
    if status.getCode() != Status.Code.DEADLINE_EXCEEDED:
        text += f" {status.getDescription()}"
    trailers = Status.trailersFromThrowable(error)
    if trailers is not None and trailers.containsKey(HINT):
        text += " " + "|".join(trailers.getAll(HINT))
        text += " " + trailers.get(MAP).hex()
    return text


def print_(label, call, text):
    print(f"{label}, {call}: {text}")


class Events(StreamObserver):
    def __init__(self):
        self.queue = queue.Queue()

    def onNext(self, message):
        self.queue.put(show(message))

    def onError(self, error):
        self.queue.put(explain(error))

    def onCompleted(self):
        self.queue.put("end")

    def printNext(self, label, call):
        text = self.queue.get()
        print_(label, call, text)
        return text.startswith("{")


if __name__ == "__main__":
    main(sys.argv[1:])
