"""An interceptor that wraps its call sees all that the handler sends."""

from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc import (
    ForwardingServerCall,
    ServerInterceptor,
    ServerInterceptors,
    Status,
)
from generated.java.io.grpc.stub import MetadataUtils
from generated.java.java.util.concurrent.atomic import AtomicReference
from tests.java.services.depot import USER, Depot, fails, loopback, query
from tests.support import check_typing

PROGRAM = """
from generated.java.io.grpc import ForwardingServerCall, Grpc, Metadata, ServerCall
from generated.java.io.grpc import ServerCallHandler, ServerInterceptor
from generated.java.java.util.concurrent import CountDownLatch, TimeUnit

class Signed(ForwardingServerCall.SimpleForwardingServerCall):
    def sendHeaders(self, headers: Metadata) -> None:
        super().sendHeaders(headers)

class Signer(ServerInterceptor):
    def interceptCall(
        self, call: ServerCall, headers: Metadata, next: ServerCallHandler
    ) -> ServerCall.Listener:
        if address := call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR):
            address.getPort()
            address.getKey()  # wrong
        Signed(headers)  # wrong
        return next.startCall(Signed(call), headers)

CountDownLatch(1).await_(1, TimeUnit.SECONDS)
"""


class Signer(ServerInterceptor):
    def __init__(self, name):
        self.name = name

    def interceptCall(self, call, headers, next):
        name = self.name

        class Signed(ForwardingServerCall.SimpleForwardingServerCall):
            def sendHeaders(self, headers):
                headers.put(USER, name)
                super().sendHeaders(headers)

            def sendMessage(self, message):
                super().sendMessage(message.toBuilder().addLabels(name).build())

            def close(self, status, trailers):
                trailers.put(USER, f"{name} {status.getCode().name()}")
                super().close(status, trailers)

        return next.startCall(Signed(call), headers)


def test_wrappers_nest_across_a_service_and_its_server(owned, connect):
    service = ServerInterceptors.intercept(Depot(), Signer("a"))
    builder = loopback().addService(service).intercept(Signer("b"))
    channel = connect(owned(builder.build().start()).getPort())
    headers, trailers = AtomicReference(), AtomicReference()
    capture = MetadataUtils.newCaptureMetadataInterceptor(headers, trailers)
    stub = DepotGrpc.newBlockingStub(channel).withInterceptors(capture)
    for call, count in ((lambda q: [stub.getShelf(q)], 1), (stub.listShelves, 2)):
        labels = [list(each.getLabelsList()) for each in call(query(2))]
        assert labels == [["a", "b"]] * count
        assert list(headers.get().getAll(USER)) == ["a", "b"]
        assert list(trailers.get().getAll(USER)) == ["a OK", "b OK"]


def test_a_wrapper_sees_a_failure(serve):
    depot = Depot()
    depot.getShelf = lambda _, out: out.onError(Status.NOT_FOUND.asRuntimeException())
    channel = serve(ServerInterceptors.intercept(depot, Signer("a")))
    with fails("NOT_FOUND") as caught:
        DepotGrpc.newBlockingStub(channel).getShelf(query())
    assert caught.value.getTrailers().get(USER) == "a NOT_FOUND"


def test_checkers_accept_a_wrapper(tmp_path):
    check_typing(PROGRAM, tmp_path)
