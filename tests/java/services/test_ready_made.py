"""grpc-java's ready-made interceptors and helpers. The rules are from its source."""

import pytest

from generated.java.com.example.showcase import DepotGrpc, Shelf
from generated.java.io.grpc import (
    Deadline,
    ForwardingServerCall,
    ForwardingServerCallListener,
    InsecureChannelCredentials,
    ServerInterceptors,
    ServiceDescriptor,
    Status,
)
from generated.java.io.grpc.netty import NettyChannelBuilder
from generated.java.io.grpc.protobuf import ProtoMethodDescriptorSupplier
from generated.java.io.grpc.stub import AbstractBlockingStub, MetadataUtils
from generated.java.io.grpc.testing import StreamRecorder
from generated.java.io.grpc.util import TransmitStatusRuntimeExceptionInterceptor
from generated.java.java.net import InetSocketAddress
from generated.java.java.util.concurrent import ExecutionException
from generated.java.java.util.concurrent.atomic import AtomicReference
from tests.java.services.depot import (
    SECONDS,
    USER,
    WAIT,
    Depot,
    fails,
    loopback,
    metadata,
    query,
    shelf,
)


class Strict(Depot):
    def getShelf(self, request, responseObserver):
        refusal = Status.NOT_FOUND.withDescription("gone")
        if request.getNumber() == 1:
            raise refusal.asRuntimeException(metadata((USER, "ann")))
        if request.getNumber() == 2:
            raise refusal.asException()
        if request.getNumber() == 3:
            responseObserver.onError(refusal.asRuntimeException())
        else:
            super().getShelf(request, responseObserver)
            raise refusal.asRuntimeException()


def test_only_a_raised_status_runtime_exception_is_transmitted(blocking):
    transmit = TransmitStatusRuntimeExceptionInterceptor.instance()
    stub = blocking(ServerInterceptors.intercept(Strict(), transmit))
    with fails("NOT_FOUND", "gone") as caught:
        stub.getShelf(query(1))
    assert caught.value.getTrailers().get(USER) == "ann"
    with fails("UNKNOWN"):
        stub.getShelf(query(2))
    assert stub.getShelf(query(4)) == shelf(4)


def test_attached_metadata_is_in_the_headers_or_else_in_the_trailers(blocking):
    attach = MetadataUtils.newAttachMetadataServerInterceptor(metadata((USER, "bob")))
    headers, trailers = AtomicReference(), AtomicReference()
    stub = blocking(ServerInterceptors.intercept(Strict(), attach)).withInterceptors(
        MetadataUtils.newCaptureMetadataInterceptor(headers, trailers)
    )
    assert list(stub.listShelves(query(1))) == [shelf(0)]
    assert (headers.get().get(USER), trailers.get().get(USER)) == ("bob", None)
    with fails("NOT_FOUND"):
        stub.getShelf(query(3))
    assert (headers.get(), trailers.get().get(USER)) == (None, "bob")


def test_an_interceptor_reads_the_bytes_of_messages(blocking):
    seen = []

    def peek(stream):
        seen.append(stream.read())
        stream.seek(0)
        return stream

    class Call(ForwardingServerCall.SimpleForwardingServerCall):
        def sendMessage(self, message):
            super().sendMessage(peek(message))

    class Listener(ForwardingServerCallListener.SimpleForwardingServerCallListener):
        def onMessage(self, message):
            super().onMessage(peek(message))

    class Peeking:
        def interceptCall(self, call, headers, next):
            return Listener(next.startCall(Call(call), headers))

    streams = ServerInterceptors.useInputStreamMessages(Depot())
    stub = blocking(ServerInterceptors.intercept(streams, Peeking()))
    assert list(stub.listShelves(query(2))) == [shelf(0), shelf(1)]
    assert seen == [b"\x08\x02", b"", b"\x08\x01"]


def test_a_generated_method_leads_to_its_schema():
    supplier = DepotGrpc.getCountParcelsMethod().getSchemaDescriptor()
    assert isinstance(supplier, ProtoMethodDescriptorSupplier)
    assert supplier.getMethodDescriptor().getFullName() == "showcase.Depot.CountParcels"
    assert supplier.getFileDescriptor() is Shelf.getDescriptor().getFile()
    service = DepotGrpc.getServiceDescriptor().getSchemaDescriptor()
    assert service.getServiceDescriptor() is supplier.getMethodDescriptor().getService()
    assert ServiceDescriptor("showcase.Depot").getSchemaDescriptor() is None


def test_a_recorder_keeps_the_values_and_the_end(serve):
    stub = DepotGrpc.newStub(serve(Strict()))
    full, empty, failed = (StreamRecorder.create() for _ in range(3))
    assert not full.awaitCompletion(0, SECONDS)
    stub.listShelves(query(2), full)
    stub.listShelves(query(0), empty)
    stub.getShelf(query(3), failed)
    assert all(each.awaitCompletion(WAIT, SECONDS) for each in (full, empty, failed))
    assert (full.getValues(), full.getError()) == ([shelf(0), shelf(1)], None)
    assert full.firstValue().get() == shelf(0)
    assert failed.getError().getStatus().getDescription() == "gone"
    with pytest.raises(ExecutionException, match="No first value provided"):
        empty.firstValue().get()


def test_each_form_of_nettys_channel_builder(owned):
    port = owned(loopback().addService(Depot()).build().start()).getPort()
    plain = InsecureChannelCredentials.create()
    for builder in (
        NettyChannelBuilder.forAddress("127.0.0.1", port).usePlaintext(),
        NettyChannelBuilder.forAddress("127.0.0.1", port, plain),
        NettyChannelBuilder.forAddress(InetSocketAddress("127.0.0.1", port), plain),
        NettyChannelBuilder.forTarget(f"127.0.0.1:{port}", plain),
    ):
        stub = DepotGrpc.newBlockingStub(owned(builder.build()))
        assert stub.getShelf(query(5)) == shelf(5)


def test_a_stub_of_ones_own_is_copied_by_its_build(serve):
    class Own(AbstractBlockingStub):
        def build(self, channel, callOptions):
            return ("built", callOptions.isWaitForReady())

    channel = serve()
    assert Own(channel).withWaitForReady() == ("built", True)
    assert isinstance(DepotGrpc.newBlockingV2Stub(channel), AbstractBlockingStub)
    assert not isinstance(DepotGrpc.newStub(channel), AbstractBlockingStub)


def test_deadlines_compare():
    soon = Deadline.after(1, SECONDS)
    later = soon.offset(1, SECONDS)
    assert [soon.compareTo(later), soon.compareTo(soon), later.compareTo(soon)] == [
        -1,
        0,
        1,
    ]
