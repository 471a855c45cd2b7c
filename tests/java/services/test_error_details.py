"""Error details cross between the Java style and grpcio's `rpc_status`."""

import grpc
import pytest
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status

from generated.java.com.example.showcase import DepotGrpc, Shelf
from generated.java.com.google.protobuf import Any
from generated.java.com.google.rpc import Code, ErrorInfo, Status
from generated.java.io.grpc.protobuf import ProtoUtils, StatusProto
from tests.java.services.depot import Depot, fails, loopback, metadata, query, shelf


def test_grpcio_reads_our_details(owned):
    class Full(Depot):
        def getShelf(self, request, responseObserver):
            info = ErrorInfo.newBuilder().setReason("FULL").putMetadata("aisle", "7")
            status = Status.newBuilder().setCode(Code.ABORTED_VALUE).setMessage("füll")
            status.addDetails(Any.pack(info.build()))
            error = StatusProto.toStatusRuntimeException(status.build())
            responseObserver.onError(error)

    port = owned(loopback().addService(Full()).build().start()).getPort()
    direct = [("grpc.enable_http_proxy", 0)]
    with (
        grpc.insecure_channel(f"127.0.0.1:{port}", direct) as channel,
        pytest.raises(grpc.RpcError) as caught,
    ):
        channel.unary_unary("/showcase.Depot/GetShelf")(b"")
    status, info = rpc_status.from_call(caught.value), error_details_pb2.ErrorInfo()
    assert (status.code, status.message) == (10, "füll")
    assert status.details[0].Unpack(info)
    assert (info.reason, info.metadata) == ("FULL", {"aisle": "7"})


def test_we_read_grpcios_details(plain):
    def get_shelf(request, context):
        status = status_pb2.Status(code=10, message="full")
        status.details.add().Pack(error_details_pb2.ErrorInfo(reason="FULL"))
        context.abort_with_status(rpc_status.to_status(status))

    handlers = {"GetShelf": grpc.unary_unary_rpc_method_handler(get_shelf)}
    channel = plain(grpc.method_handlers_generic_handler("showcase.Depot", handlers))
    with fails("ABORTED", "full") as caught:
        DepotGrpc.newBlockingStub(channel).getShelf(query())
    details = StatusProto.fromThrowable(caught.value).getDetailsList()
    assert [each.unpack(ErrorInfo).getReason() for each in details] == ["FULL"]


def test_a_message_travels_in_the_trailers(blocking):
    key = ProtoUtils.keyForProto(Shelf.getDefaultInstance())
    status = Status.newBuilder().setCode(Code.NOT_FOUND_VALUE).build()
    error = StatusProto.toStatusException(status, metadata((key, shelf(4))))
    with fails("NOT_FOUND") as caught:
        blocking(getShelf=lambda _, out: out.onError(error)).getShelf(query())
    assert caught.value.getTrailers().get(key) == shelf(4)
    assert StatusProto.fromThrowable(caught.value) == status
