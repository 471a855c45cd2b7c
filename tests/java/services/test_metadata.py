"""Headers, interceptors and the values that they carry."""

import pickle

import pytest

from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc import (
    Context,
    Contexts,
    Metadata,
    ServerCall,
    ServerInterceptor,
    ServerInterceptors,
    Status,
)
from generated.java.io.grpc.stub import MetadataUtils
from generated.java.java.lang import IllegalArgumentException
from generated.java.java.util.concurrent.atomic import AtomicReference
from tests.java.services.depot import (
    BLOB,
    USER,
    Depot,
    Recorder,
    Relay,
    fails,
    metadata,
    query,
    shelf,
)

CALLER = Context.key("caller")


class Login(ServerInterceptor):
    def interceptCall(self, call, headers, next):
        if not headers.containsKey(USER):
            call.close(Status.UNAUTHENTICATED, metadata((BLOB, b"who")))
            return ServerCall.Listener()
        call.sendHeaders(metadata((USER, "depot")))
        context = Context.current().withValue(CALLER, headers.get(USER))
        return Contexts.interceptCall(context, call, headers, next)


def sending(stub, *pairs):
    return stub.withInterceptors(
        MetadataUtils.newAttachHeadersInterceptor(metadata(*pairs))
    )


def test_a_handler_reads_headers(blocking):
    def get_shelf(_, out):
        out.onNext(shelf(0, *out.getRequestHeaders().getAll(USER) or ()))
        out.onCompleted()

    stub = blocking(getShelf=get_shelf)
    assert sending(stub, (USER, "a"), (USER, "b")).getShelf(query()) == shelf(
        0, "a", "b"
    )
    assert stub.getShelf(query()) == shelf(0)


def test_a_server_interceptor(serve):
    depot, seen = Depot(), Recorder()
    depot.browse = lambda out: Relay(
        lambda _: out.onNext(shelf(0, CALLER.get())), out.onCompleted
    )
    channel = serve(ServerInterceptors.intercept(depot, Login()))
    with fails("UNAUTHENTICATED", None) as caught:
        DepotGrpc.newBlockingStub(channel).getShelf(query())
    assert caught.value.getTrailers().get(BLOB) == b"who"
    DepotGrpc.newStub(channel).browse(seen)
    with fails("UNAUTHENTICATED"):
        seen.take()

    headers, trailers = AtomicReference(), AtomicReference()
    capture = MetadataUtils.newCaptureMetadataInterceptor(headers, trailers)
    stub = sending(DepotGrpc.newStub(channel), (USER, "ann")).withInterceptors(capture)
    requests = stub.browse(seen)
    requests.onNext(query())
    requests.onCompleted()
    assert seen.rest() == [shelf(0, "ann")]
    assert headers.get().get(USER) == "depot" and not trailers.get().containsKey(USER)


def test_metadata():
    headers = metadata((USER, "a"), (BLOB, b"x"), (USER, "b"))
    assert headers.get(USER) == "b" and headers.keys() == {"user", "blob-bin"}
    assert headers.remove(USER, "b") and not headers.remove(USER, "b")
    assert list(headers.removeAll(USER)) == ["a"] and headers.getAll(USER) is None
    for name in ("", "a b", "a-bin"):
        with pytest.raises(IllegalArgumentException):
            Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER)


def test_status():
    status = Status.fromCodeValue(5).withDescription("a").augmentDescription("b")
    assert status.toString() == "Status{code=NOT_FOUND, description=a\nb, cause=null}"
    assert (
        status.getCode().value() == 5
        and status.getCode().toStatus() is Status.NOT_FOUND
    )
    assert Status.fromCodeValue(17).getDescription() == "Unknown code 17"
    outer = KeyError()
    outer.__cause__ = status.asException()
    assert Status.fromThrowable(outer) is status
    copy = pickle.loads(pickle.dumps(status.asRuntimeException(metadata((USER, "a")))))
    assert copy.getStatus().getCode() is Status.Code.NOT_FOUND
    assert copy.getTrailers().get(USER) == "a"
