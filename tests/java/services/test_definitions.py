"""Services that are put together by hand, and registries that find them."""

import io
import queue
import threading
from types import SimpleNamespace

import grpc
import pytest

from generated.java._runtime.grpc.server.current_server import current_service_names
from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc import (
    HandlerRegistry,
    Metadata,
    MethodDescriptor,
    ServerCall,
    ServerCallHandler,
    ServerMethodDefinition,
    ServerServiceDefinition,
    Status,
)
from generated.java.io.grpc.stub import ServerCalls
from generated.java.io.grpc.util import MutableHandlerRegistry
from generated.java.java.lang import IllegalArgumentException, IllegalStateException
from tests.java.services.depot import (
    WAIT,
    Depot,
    Recorder,
    fails,
    loopback,
    query,
    shelf,
)

BYTES = SimpleNamespace(parse=lambda stream: stream.read(), stream=io.BytesIO)


def of_bytes(name):
    builder = MethodDescriptor.newBuilder(BYTES, BYTES).setFullMethodName(name)
    return builder.setType(MethodDescriptor.MethodType.BIDI_STREAMING).build()


def one_method(method, handler):
    builder = ServerServiceDefinition.builder(method.getServiceName())
    return builder.addMethod(method, handler).build()


class Echo(ServerCallHandler):
    def startCall(self, call, headers):
        class Echoing(ServerCall.Listener):
            def onMessage(self, message):
                call.sendMessage(message)
                call.request(1)

            def onHalfClose(self):
                call.close(Status.OK, Metadata())

        call.sendHeaders(Metadata())
        call.request(1)
        return Echoing()


@pytest.fixture
def raw(owned):
    """Starts a builder's server, and returns grpcio's own channel to it."""
    channels = []

    def run(builder):
        target = f"127.0.0.1:{owned(builder.build().start()).getPort()}"
        options = [("grpc.enable_http_proxy", 0), ("grpc.default_authority", "here")]
        channels.append(grpc.insecure_channel(target, options))
        return channels[-1]

    yield run
    for channel in channels:
        channel.close()


def test_all_kinds_of_handler(serve):
    depot, rpc = Depot(), DepotGrpc
    listing = SimpleNamespace(invoke=depot.listShelves)
    builder = ServerServiceDefinition.builder(rpc.getServiceDescriptor())
    for method, handler in (
        (rpc.getGetShelfMethod(), ServerCalls.asyncUnaryCall(depot.getShelf)),
        (rpc.getListShelvesMethod(), ServerCalls.asyncServerStreamingCall(listing)),
        (rpc.getBrowseMethod(), ServerCalls.asyncBidiStreamingCall(depot.browse)),
    ):
        builder.addMethod(method, handler)
    counting = ServerCalls.asyncClientStreamingCall(depot.countParcels)
    builder.addMethod(
        ServerMethodDefinition.create(rpc.getCountParcelsMethod(), counting)
    )
    channel = serve(builder.build())
    assert rpc.newBlockingStub(channel).getShelf(query(1)) == shelf(1)
    assert list(rpc.newBlockingStub(channel).listShelves(query(1))) == [shelf(0)]
    requests = rpc.newStub(channel).countParcels(seen := Recorder())
    requests.onNext(shelf(0, "a", "b"))
    requests.onCompleted()
    assert [each.getParcels() for each in seen.rest()] == [2]
    rpc.newStub(channel).browse(seen).onNext(query(4))
    assert seen.take() == shelf(4)


def test_empty_messages_pass_through_a_handler_of_bytes(raw):
    channel = raw(loopback().addService(one_method(of_bytes("a.B/C"), Echo())))
    messages = [b"", b"x", b"", b""]
    assert list(channel.stream_stream("/a.B/C")(iter(messages))) == messages


def test_only_the_requests_that_were_asked_for_arrive(serve):
    calls, seen = queue.SimpleQueue(), queue.SimpleQueue()

    class Hearing(ServerCall.Listener):
        def onMessage(self, message):
            seen.put(message)

        def onHalfClose(self):
            seen.put("half closed")

    def start(call, _):
        calls.put(call)
        return Hearing()

    channel = serve(one_method(DepotGrpc.getBrowseMethod(), start))
    requests = DepotGrpc.newStub(channel).browse(Recorder())
    for number in range(3):
        requests.onNext(query(number))
    requests.onCompleted()
    call = calls.get(timeout=WAIT)
    for count, expected in ((2, [query(0), query(1)]), (1, [query(2), "half closed"])):
        with pytest.raises(queue.Empty):
            seen.get(timeout=0.05)
        call.request(count)
        assert [seen.get(timeout=WAIT) for _ in expected] == expected


def test_a_handler_that_would_never_run_is_refused():
    async def handler(request, out): ...

    with pytest.raises(IllegalArgumentException, match="is `async def`"):
        one_method(DepotGrpc.getGetShelfMethod(), ServerCalls.asyncUnaryCall(handler))


def test_services_come_and_go_behind_the_servers_interceptors(owned, connect):
    registry, names = MutableHandlerRegistry(), []

    def note(call, headers, next):
        names.append(current_service_names())
        return next.startCall(call, headers)

    builder = loopback().addService(one_method(of_bytes("a.B/C"), Echo()))
    builder.fallbackHandlerRegistry(registry).intercept(
        SimpleNamespace(interceptCall=note)
    )
    server = owned(builder.build().start())
    stub = DepotGrpc.newBlockingStub(connect(server.getPort()))
    first, second = Depot().bindService(), Depot().bindService()
    assert registry.addService(first) is None and registry.addService(second) is first
    assert stub.getShelf(query(1)) == shelf(1)
    assert list(stub.listShelves(query(2))) == [shelf(0), shelf(1)]
    assert names == [["a.B", "showcase.Depot"]] * 2
    assert list(server.getServices()) == [*server.getImmutableServices(), second]
    assert not registry.removeService(first) and registry.removeService(second)
    with fails("UNIMPLEMENTED", "Method not found: showcase.Depot/GetShelf"):
        stub.getShelf(query())
    with pytest.raises(IllegalStateException, match="Only a handler"):
        current_service_names()


def test_a_registry_that_is_slow_or_fails_stops_no_other_call(raw, caplog):
    is_asked, may_answer = threading.Event(), threading.Event()

    class Anything(HandlerRegistry):
        def lookupMethod(self, name, authority):
            assert authority == "here"
            if name == "slow/call":
                is_asked.set()
                may_answer.wait(WAIT)
                raise KeyError("secret")
            return ServerMethodDefinition.create(of_bytes(name), Echo())

    channel = raw(loopback().fallbackHandlerRegistry(Anything()))
    slow = channel.unary_unary("/slow/call").future(b"")
    assert is_asked.wait(WAIT)
    assert channel.unary_unary("/any/thing")(b"x", timeout=WAIT) == b"x"
    may_answer.set()
    assert slow.code() is grpc.StatusCode.UNKNOWN
    assert "secret" in caplog.text and "secret" not in slow.details()
