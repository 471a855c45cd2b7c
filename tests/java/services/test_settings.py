"""The size limits of stubs, the options of builders, and mistaken services."""

import socket
import threading
import time

import pytest

from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc import (
    Grpc,
    ManagedChannelBuilder,
    ServerInterceptor,
    Status,
)
from generated.java.java.lang import (
    IllegalArgumentException,
    IllegalStateException,
    UnsupportedOperationException,
)
from generated.java.java.util.concurrent import CountDownLatch, ExecutionException
from tests.java.services.depot import (
    MILLISECONDS,
    SECONDS,
    WAIT,
    Depot,
    Recorder,
    eventually,
    fails,
    loopback,
    query,
    shelf,
)


def test_a_stub_lowers_the_inbound_limit(serve, plain):
    for channel in (serve(), plain(Depot().bindService())):
        stub = DepotGrpc.newBlockingStub(channel)
        limited = stub.withMaxInboundMessageSize(2)
        assert limited.getShelf(query(127)) == shelf(127)
        with fails("RESOURCE_EXHAUSTED", "gRPC message exceeds maximum size 2: 3"):
            limited.getShelf(query(128))
        assert stub.getShelf(query(128)) == shelf(128)
        later = DepotGrpc.newFutureStub(channel).withMaxInboundMessageSize(2)
        with pytest.raises(ExecutionException, match="RESOURCE_EXHAUSTED"):
            later.getShelf(query(128)).get()
    with pytest.raises(IllegalArgumentException):
        stub.withMaxInboundMessageSize(-1)


def test_a_response_over_the_limit_ends_its_stream_on_both_sides(blocking):
    def list_shelves(_, out):
        out.setOnCancelHandler(cancelled.countDown)
        for number in (1, 128, 2):
            out.onNext(shelf(number))

    cancelled = CountDownLatch(1)
    stub = blocking(listShelves=list_shelves).withMaxInboundMessageSize(2)
    shelves = stub.listShelves(query())
    assert shelves.next() == shelf(1)
    for _ in range(2):
        with fails("RESOURCE_EXHAUSTED"):
            shelves.next()
    assert cancelled.await_(WAIT, SECONDS)


def test_a_stub_raises_the_inbound_limit_for_itself_alone(blocking):
    def get_shelf(_, out):
        out.onNext(large)
        out.onCompleted()

    large = shelf(0, "x" * 5_000_000)
    stub = blocking(getShelf=get_shelf)
    assert stub.withMaxInboundMessageSize(6_000_000).getShelf(query()) == large
    for refusing in (stub, stub.withMaxInboundMessageSize(4_500_000)):
        with fails("RESOURCE_EXHAUSTED"):
            refusing.getShelf(query())


def test_shutdown_now_ends_a_call_with_a_raised_limit(serve):
    channel, seen = serve(), Recorder()
    stub = DepotGrpc.newStub(channel).withMaxInboundMessageSize(2**30)
    stub.browse(seen).onNext(query())
    seen.take()
    channel.shutdownNow()
    with fails("UNAVAILABLE"):
        seen.take()


def test_the_outbound_limit(serve):
    channel, seen = serve(), Recorder()
    stub = DepotGrpc.newBlockingStub(channel).withMaxOutboundMessageSize(2)
    assert stub.getShelf(query(127)) == shelf(127)
    with fails("CANCELLED") as caught:
        stub.getShelf(query(128))
    assert "message too large 3 > 2" in str(caught.value.getStatus().getCause())
    DepotGrpc.newStub(channel).withMaxOutboundMessageSize(2).browse(seen).onNext(
        query(128)
    )
    with fails("CANCELLED", "Failed to stream message"):
        seen.take()


def test_a_service_config_retries(owned):
    def get_shelf(_, out):
        attempts.append(out)
        out.onError(Status.UNAVAILABLE.asRuntimeException())

    depot, attempts = Depot(), []
    depot.getShelf = get_shelf
    server = owned(loopback().directExecutor().addService(depot).build().start())
    policy = {
        "maxAttempts": 3.0,
        "initialBackoff": "0.02s",
        "maxBackoff": "0.02s",
        "backoffMultiplier": 1.5,
        "retryableStatusCodes": ["ABORTED", 14.0],
    }
    config = {"methodConfig": [{"name": [{}], "retryPolicy": policy}]}
    builder = ManagedChannelBuilder.forAddress("127.0.0.1", server.getPort())
    builder.usePlaintext().directExecutor()
    for given, count in ((config, 3), (None, 1)):
        attempts.clear()
        channel = owned(builder.defaultServiceConfig(given).build())
        with fails("UNAVAILABLE"):
            DepotGrpc.newBlockingStub(channel).getShelf(query())
        assert len(attempts) == count
    with pytest.raises(TypeError, match="Mapping"):
        builder.defaultServiceConfig("{}")


def test_a_config_that_would_not_hold_is_refused_by_build():
    def builder(**method):
        config = {"methodConfig": [{"name": [{}], **method}]}
        return ManagedChannelBuilder.forTarget("127.0.0.1:1").defaultServiceConfig(
            config
        )

    with pytest.raises(IllegalStateException, match=r"invalid: .*timeout"):
        builder(timeout="soon").build()
    with pytest.raises(IllegalStateException, match=r"invalid: .*maxAttempts"):
        builder(retryPolicy={"maxAttempts": 1.0}).build()
    with pytest.raises(IllegalStateException, match="round_robbin"):
        builder().defaultLoadBalancingPolicy("round_robbin").build()
    hedging = builder(hedgingPolicy={"maxAttempts": 2.0, "hedgingDelay": "1s"})
    with pytest.raises(UnsupportedOperationException, match="hedgingPolicy"):
        hedging.build()
    hedging.disableRetry().defaultLoadBalancingPolicy("round_robin").build().shutdown()


def test_an_eager_keep_alive_does_not_end_an_idle_call(owned):
    port = owned(loopback().addService(Depot()).build().start()).getPort()
    builder = ManagedChannelBuilder.forAddress("127.0.0.1", port).usePlaintext()
    channel, seen = owned(builder.keepAliveTime(50, MILLISECONDS).build()), Recorder()
    requests = DepotGrpc.newStub(channel).browse(seen)
    time.sleep(1)
    requests.onNext(query(1))
    assert seen.take() == shelf(1)
    with pytest.raises(IllegalArgumentException, match="positive"):
        builder.keepAliveTime(0, SECONDS)


class Callers(ServerInterceptor):
    def __init__(self):
        self.addresses = set()

    def interceptCall(self, call, headers, next):
        address = call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR)
        self.addresses.add((address.getHostString(), address.getPort()))
        return next.startCall(call, headers)


def test_an_old_connection_is_replaced(owned, connect):
    callers = Callers()
    builder = loopback().addService(Depot()).intercept(callers)
    server = owned(builder.maxConnectionAge(100, MILLISECONDS).build().start())
    stub = DepotGrpc.newBlockingStub(connect(server.getPort()))
    eventually(lambda: stub.getShelf(query()) and len(callers.addresses) > 1)
    for host, port in callers.addresses:
        assert host == "127.0.0.1" and port not in (0, server.getPort())


def test_an_old_connection_ends_its_calls_after_the_grace(owned, connect):
    builder = loopback().addService(Depot()).maxConnectionAge(100, MILLISECONDS)
    builder.maxConnectionAgeGrace(100, MILLISECONDS).maxConnectionIdle(WAIT, SECONDS)
    seen = Recorder()
    DepotGrpc.newStub(connect(owned(builder.build().start()).getPort())).browse(seen)
    with fails("UNAVAILABLE"):
        seen.take()


def test_calls_beyond_the_limit_of_a_connection_wait(owned, connect):
    builder = loopback().addServices([Depot().bindService()])
    server = owned(builder.maxConcurrentCallsPerConnection(1).build().start())
    channel, seen = connect(server.getPort()), Recorder()
    requests = DepotGrpc.newStub(channel).browse(seen)
    requests.onNext(query(1))
    seen.take()
    waiting = DepotGrpc.newFutureStub(channel).getShelf(query(2))
    time.sleep(0.2)
    assert not waiting.isDone()
    requests.onCompleted()
    assert waiting.get(WAIT, SECONDS) == shelf(2)
    with pytest.raises(IllegalArgumentException, match="positive"):
        builder.maxConcurrentCallsPerConnection(0)


def test_a_silent_client_meets_the_handshake_timeout(owned):
    server = owned(loopback().handshakeTimeout(100, MILLISECONDS).build().start())
    with socket.create_connection(("127.0.0.1", server.getPort()), WAIT) as silent:
        while silent.recv(1024):
            pass


def test_a_latch():
    latch = CountDownLatch(2)
    latch.countDown()
    assert latch.getCount() == 1 and not latch.await_(1, MILLISECONDS)
    threading.Timer(0.01, latch.countDown).start()
    latch.await_()
    latch.countDown()
    assert latch.getCount() == 0 and latch.await_(0, SECONDS)
    with pytest.raises(IllegalArgumentException):
        CountDownLatch(-1)


def test_a_handler_that_would_never_run_is_refused():
    class Coroutine(Depot):
        async def getShelf(self, request, responseObserver):
            pass

    class AsyncGenerator(Depot):
        async def listShelves(self, request, responseObserver):
            yield

    class Generator(Depot):
        def listShelves(self, request, responseObserver):
            yield

    for service, text in (
        (Coroutine(), "Depot/GetShelf is `async def`"),
        (AsyncGenerator(), "Depot/ListShelves is `async def`"),
        (Generator(), "Depot/ListShelves uses `yield`"),
    ):
        with pytest.raises(IllegalArgumentException, match=text):
            loopback().addService(service)
        with pytest.raises(IllegalArgumentException, match=text):
            service.bindService()


def test_a_class_in_place_of_a_service_is_named():
    with pytest.raises(TypeError, match=r"got the class Depot: pass Depot\(\)"):
        loopback().addService(Depot)
