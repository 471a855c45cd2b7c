"""grpcio's own servicers go on a `ServerBuilder`, behind its interceptors."""

import queue
from types import SimpleNamespace

import grpc
import pytest
from grpc_health.v1 import health, health_pb2, health_pb2_grpc

from generated.java.io.grpc import (
    Context,
    Contexts,
    ForwardingServerCall,
    Metadata,
    ServerCall,
    ServerInterceptor,
    Status,
)
from tests.java.services import test_definitions
from tests.java.services.depot import USER, WAIT, Depot, eventually, loopback
from tests.java.services.test_endings import MOST_IN_FLIGHT, busy_threads, settled

raw = test_definitions.raw
CALLER = Context.key("caller")
ANN = [("user", "ann")]
Health = health_pb2.HealthCheckResponse


class Login(ServerInterceptor):
    def interceptCall(self, call, headers, next):
        class Signed(ForwardingServerCall.SimpleForwardingServerCall):
            def sendHeaders(self, headers):
                headers.put(USER, "server")
                super().sendHeaders(headers)

        if not headers.containsKey(USER):
            call.close(Status.UNAUTHENTICATED, Metadata())
            return ServerCall.Listener()
        context = Context.current().withValue(CALLER, headers.get(USER))
        return Contexts.interceptCall(context, Signed(call), headers, next)


def service(kind, behavior, name="a.B"):
    method = getattr(grpc, f"{kind}_rpc_method_handler")(behavior)
    return grpc.method_handlers_generic_handler(name, {"C": method})


@pytest.mark.parametrize("is_non_blocking", [False, True])
def test_the_health_servicer(raw, caplog, is_non_blocking):
    servicer, builder = health.HealthServicer(is_non_blocking), loopback()
    health_pb2_grpc.add_HealthServicer_to_server(servicer, builder.intercept(Login()))
    stub = health_pb2_grpc.HealthStub(raw(builder))
    request = health_pb2.HealthCheckRequest()
    assert stub.Check.future(request).code() is grpc.StatusCode.UNAUTHENTICATED
    assert stub.Check(request, metadata=ANN).status == Health.SERVING
    unknown = stub.Check.future(type(request)(service="x"), metadata=ANN)
    assert unknown.code() is grpc.StatusCode.NOT_FOUND
    changes = stub.Watch(request, metadata=ANN, timeout=WAIT)
    assert next(changes).status == Health.SERVING
    servicer.set("", Health.NOT_SERVING)
    assert next(changes).status == Health.NOT_SERVING
    changes.cancel()
    eventually(lambda: not busy_threads())
    servicer.set("", Health.SERVING)
    assert not caplog.records


def test_those_with_a_name_are_listed_once():
    class Nameless(grpc.GenericRpcHandler):
        def service(self, details):
            return None

    builder = loopback().addService(Depot()).addService(Nameless())
    health_pb2_grpc.add_HealthServicer_to_server(health.HealthServicer(), builder)
    builder.addService(service("unary_unary", print))
    found = [each.getServiceDescriptor() for each in builder.build().getServices()]
    names = ["showcase.Depot", "grpc.health.v1.Health", "a.B"]
    assert [each.getName() for each in found] == names
    assert "Watch" in [each.getBareMethodName() for each in found[1].getMethods()]


def test_streams_metadata_and_context(raw):
    def chat(requests, context):
        context.send_initial_metadata([("first", "1")])
        context.set_trailing_metadata([("last-bin", b"\0")])
        assert context.is_active() and context.peer().startswith("ipv4:127.0.0.1")
        headers = {each.key: each.value for each in context.invocation_metadata()}
        yield f"{headers['user']} {CALLER.get()}".encode()
        yield from requests

    builder = loopback().intercept(Login()).addService(service("stream_stream", chat))
    builder.addService(service("stream_unary", lambda each, _: b"".join(each), "a.D"))
    channel, requests = raw(builder), [b"x", b"", b"y"]
    call = channel.stream_stream("/a.B/C")(iter(requests), metadata=ANN)
    assert list(call) == [b"ann ann", *requests]
    assert dict(call.initial_metadata()) == {"first": "1", "user": "server"}
    assert dict(call.trailing_metadata()) == {"last-bin": b"\0"}
    join = channel.stream_unary("/a.D/C")
    assert join(iter(requests), metadata=ANN) == b"xy"
    assert join.future(iter(requests)).code() is grpc.StatusCode.UNAUTHENTICATED


GONE = SimpleNamespace(
    code=grpc.StatusCode.NOT_FOUND, details="gone", trailing_metadata=[("a", "b")]
)
CRASH = "UNKNOWN", "Application error processing RPC"


@pytest.mark.parametrize(
    ("behavior", "code", "details"),
    [
        (lambda _, c: c.abort(grpc.StatusCode.ABORTED, "why"), "ABORTED", "why"),
        (lambda _, c: c.abort_with_status(GONE), "NOT_FOUND", "gone"),
        (lambda _, c: c.set_code(grpc.StatusCode.DATA_LOSS), "DATA_LOSS", ""),
        (lambda _, c: c.set_code(grpc.StatusCode.DATA_LOSS) or 1 / 0, "DATA_LOSS", ""),
        (lambda _, c: c.abort(grpc.StatusCode.OK, "fine"), *CRASH),
        (lambda *_: {}["secret"], *CRASH),
        (lambda *_: None, *CRASH),
    ],
)
def test_failures(raw, behavior, code, details):
    channel = raw(loopback().addService(service("unary_unary", behavior)))
    call = channel.unary_unary("/a.B/C").future(b"", timeout=WAIT)
    assert (call.code().name, call.details()) == (code, details)
    assert (("a", "b") in call.trailing_metadata()) == (details == "gone")


def test_a_slow_reader_holds_a_servicer_back_and_may_walk_away(raw, caplog):
    sent = []

    def flood(*_):
        while True:
            sent.append(1)
            yield bytes(2**18)

    channel = raw(loopback().addService(service("unary_stream", flood)))
    call = channel.unary_stream("/a.B/C")(b"")
    count = settled(lambda: len(sent))
    assert count < MOST_IN_FLIGHT
    for _ in range(count + 1):
        next(call)
    call.cancel()
    eventually(lambda: not busy_threads())
    assert not caplog.records


def test_a_cancelled_upload_never_looks_complete(raw):
    seen, requests = queue.SimpleQueue(), queue.SimpleQueue()

    def read(requests, _):
        try:
            for each in requests:
                seen.put(each)
        except grpc.RpcError:
            seen.put("cancelled")
            raise
        seen.put("complete")

    channel = raw(loopback().addService(service("stream_unary", read)))
    call = channel.stream_unary("/a.B/C").future(iter(requests.get, None))
    requests.put(b"x")
    assert seen.get(timeout=WAIT) == b"x"
    call.cancel()
    assert seen.get(timeout=WAIT) == "cancelled"
    requests.put(None)
