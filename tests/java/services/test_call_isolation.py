"""What one call's handler leaves behind, and what a faulty handler's client gets."""

import contextvars
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import grpc
import pytest

from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc import Status
from tests.java.services.depot import (
    SECONDS,
    WAIT,
    Depot,
    fails,
    loopback,
    query,
    shelf,
)

VISITOR = contextvars.ContextVar("visitor", default="nobody")


class Greeting:
    """Sets the variable for the first call alone."""

    names = ("ann",)

    def greet(self):
        for name in self.names:
            VISITOR.set(name)
        self.names = ()

    def interceptCall(self, call, headers, next):
        self.greet()
        return next.startCall(call, headers)


class Telling(Depot):
    def getShelf(self, request, responseObserver):
        responseObserver.onNext(shelf(0, VISITOR.get()))
        responseObserver.onCompleted()


def servicer(greeting):
    def answer(request, context):
        greeting.greet()
        return shelf(0, VISITOR.get()).toByteArray()

    handlers = {"GetShelf": grpc.unary_unary_rpc_method_handler(answer)}
    return grpc.method_handlers_generic_handler("showcase.Depot", handlers)


@pytest.mark.parametrize("kind", ["interceptor", "executor", "servicer"])
def test_a_context_variable_lasts_for_its_own_call(owned, connect, kind):
    builder = loopback()
    with ThreadPoolExecutor(1) as pool:
        if kind == "servicer":
            builder.addService(servicer(Greeting()))
        else:
            builder.addService(Telling()).intercept(Greeting())
            builder.executor(pool if kind == "executor" else None)
        server = owned(builder.build().start())
        stub = DepotGrpc.newBlockingStub(connect(server.getPort()))
        seen = [stub.getShelf(query()).getLabels(0) for _ in range(20)]
        assert server.shutdown().awaitTermination(WAIT, SECONDS)
    assert seen == ["ann"] + ["nobody"] * 19


def test_a_mock_of_a_service_sees_its_calls(owned, connect):
    service = mock.Mock(spec=DepotGrpc.DepotImplBase, wraps=Depot())
    server = owned(loopback().addService(service).build().start())
    stub = DepotGrpc.newBlockingStub(connect(server.getPort()))
    assert stub.getShelf(query(4)) == shelf(4)
    service.getShelf.assert_called_once_with(query(4), mock.ANY)


@pytest.mark.parametrize(
    ("handler", "hint"),
    [
        (lambda request, observer: shelf(), "pass it to responseObserver.onNext"),
        (lambda _, observer: observer.onError(Status.NOT_FOUND), "asRuntimeException"),
    ],
)
def test_a_habit_from_grpcio_fails_at_once(blocking, caplog, handler, hint):
    with fails("UNKNOWN"):
        blocking(getShelf=handler).withDeadlineAfter(WAIT, SECONDS).getShelf(query())
    assert hint in caplog.text
