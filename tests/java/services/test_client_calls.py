"""Calls without a generated stub, a stub's options, and a channel's state."""

import io
import json
import queue
import threading

import grpc
import pytest

from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc import (
    CallOptions,
    ConnectivityState,
    ManagedChannelBuilder,
    MethodDescriptor,
    Status,
    StatusException,
)
from generated.java.io.grpc.stub import AbstractStub, ClientCalls
from tests.java.services.depot import (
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

DEFAULT = CallOptions.DEFAULT
Kind = MethodDescriptor.MethodType


class Json(MethodDescriptor.Marshaller):
    def stream(self, value):
        return io.BytesIO(json.dumps(value).encode())

    def parse(self, stream):
        return json.load(stream)


class Raw:
    def stream(self, value):
        return value

    def parse(self, stream):
        return stream.read()


def echo_method(kind, request=None, response=None):
    builder = MethodDescriptor.newBuilder(request or Json(), response or Json())
    return builder.setType(kind).setFullMethodName("echo.Echo/Say").build()


@pytest.fixture(params=["ours", "grpcio's"])
def channel(request, plain, connect):
    """Its server sends each request back."""
    method = grpc.stream_stream_rpc_method_handler(lambda requests, _: requests)
    own = plain(grpc.method_handlers_generic_handler("echo.Echo", {"Say": method}))
    if request.param == "ours":
        return connect(int(own._target.rpartition(":")[2]))
    return DepotGrpc.newStub(own).getChannel()


@pytest.mark.parametrize("value", [{"a": [1]}, 0, ""])
def test_each_way_to_send_one_request(channel, value):
    unary, stream = echo_method(Kind.UNARY), echo_method(Kind.SERVER_STREAMING)
    calls, seen = ClientCalls, Recorder()
    assert calls.blockingUnaryCall(channel, unary, DEFAULT, value) == value
    assert calls.blockingV2UnaryCall(channel, unary, DEFAULT, value) == value
    assert calls.blockingUnaryCall(channel.newCall(unary, DEFAULT), value) == value
    assert calls.futureUnaryCall(channel.newCall(unary, DEFAULT), value).get() == value
    calls.asyncUnaryCall(channel.newCall(unary, DEFAULT), value, seen)
    assert seen.rest() == [value]
    calls.asyncServerStreamingCall(channel.newCall(stream, DEFAULT), value, seen)
    assert seen.rest() == [value]
    for responses in (
        calls.blockingServerStreamingCall(channel, stream, DEFAULT, value),
        calls.blockingServerStreamingCall(channel.newCall(stream, DEFAULT), value),
        calls.blockingV2ServerStreamingCall(channel, stream, DEFAULT, value),
    ):
        assert [*responses] == [value]


@pytest.mark.parametrize("kind", ["CLIENT_STREAMING", "BIDI_STREAMING", "UNKNOWN"])
def test_each_way_to_stream_requests(channel, kind):
    method, seen = echo_method(Kind[kind], Raw(), Raw()), Recorder()
    if kind == "CLIENT_STREAMING":
        start = ClientCalls.asyncClientStreamingCall
        call = ClientCalls.blockingClientStreamingCall(channel, method, DEFAULT)
    else:
        start = ClientCalls.asyncBidiStreamingCall
        call = ClientCalls.blockingBidiStreamingCall(channel, method, DEFAULT)
    requests = start(channel.newCall(method, DEFAULT), seen)
    requests.onNext(b"")
    requests.onCompleted()
    assert seen.rest() == [b""]
    call.write(b"a")
    call.halfClose()
    assert [*call] == [b"a"]


def test_a_marshaller_that_raises_or_exceeds_a_limit(channel):
    def send(method, value, options=DEFAULT):
        return ClientCalls.blockingUnaryCall(channel, method, options, value)

    unary = echo_method(Kind.UNARY)
    with fails("CANCELLED", "Failed to stream message") as caught:
        send(unary, object())
    assert type(caught.value.getCause()) is TypeError
    with fails("CANCELLED", "Failed to read message.") as caught:
        send(echo_method(Kind.UNARY, Raw()), b"{")
    assert type(caught.value.getCause()) is json.JSONDecodeError
    with fails("CANCELLED", "Failed to stream message"):
        send(unary, "abc", DEFAULT.withMaxOutboundMessageSize(4))
    with fails("RESOURCE_EXHAUSTED"):
        send(unary, "abc", DEFAULT.withMaxInboundMessageSize(4))
    assert send(unary, "ab", DEFAULT.withMaxInboundMessageSize(4)) == "ab"


def test_a_generated_method_with_other_marshallers(serve):
    channel = serve(
        listShelves=lambda _, out: out.onError(Status.ABORTED.asException())
    )
    raw = DepotGrpc.getGetShelfMethod().toBuilder(Raw(), Raw()).build()
    assert (
        ClientCalls.blockingUnaryCall(channel, raw, DEFAULT, b"\x08\x05") == b"\x08\x05"
    )
    listing = DepotGrpc.getListShelvesMethod().toBuilder().setType(Kind.UNARY).build()
    with fails("ABORTED", kind=StatusException):
        ClientCalls.blockingV2UnaryCall(channel, listing, DEFAULT, query())


def test_a_stub_of_ones_own(channel):
    class EchoStub(AbstractStub):
        def __init__(self, channel, callOptions=DEFAULT):
            super().__init__(channel, callOptions)
            self.deadline = callOptions.getDeadline()

        def build(self, channel, callOptions):
            return EchoStub(channel, callOptions)

        def say(self, value):
            method, options = echo_method(Kind.UNARY), self.getCallOptions()
            return ClientCalls.blockingUnaryCall(
                self.getChannel(), method, options, value
            )

    stub = AbstractStub.newStub(EchoStub, channel).withDeadlineAfter(WAIT, SECONDS)
    assert stub.say([1]) == [1] and stub.deadline is not None


def test_a_threshold_counts_the_queued_bytes(owned):
    class Paced(Recorder):
        def beforeStart(self, call):
            call.setOnReadyHandler(lambda: ready.put(True))

    server = owned(loopback().addService(Depot()).build().start())
    port, ready, seen = server.getPort(), queue.SimpleQueue(), Paced()
    assert server.shutdownNow().awaitTermination(WAIT, SECONDS)
    builder = ManagedChannelBuilder.forAddress("127.0.0.1", port).usePlaintext()
    stub = DepotGrpc.newStub(owned(builder.disableRetry().build())).withWaitForReady()
    requests = stub.withOnReadyThreshold(250).countParcels(seen)
    ready.get(timeout=WAIT)
    sent = 0
    while requests.isReady():
        requests.onNext(shelf(0, "x" * 100))
        sent += 1
    assert sent in (3, 4)  # grpcio takes the first.
    owned(loopback(port).addService(Depot()).build().start())
    ready.get(timeout=WAIT)
    requests.onCompleted()
    assert seen.take().getParcels() == sent


def test_a_retry_buffer_bounds_what_is_sent_again(owned):
    def get_shelf(_, out):
        attempts.append(out)
        out.onError(Status.UNAVAILABLE.asException())

    depot, attempts = Depot(), []
    depot.getShelf = get_shelf
    server = owned(loopback().addService(depot).build().start())
    policy = {"maxAttempts": 2, "backoffMultiplier": 1, "retryableStatusCodes": [14]}
    policy |= dict.fromkeys(["initialBackoff", "maxBackoff"], "0.01s")
    config = {"methodConfig": [{"name": [{}], "retryPolicy": policy}]}
    builder = ManagedChannelBuilder.forAddress("127.0.0.1", server.getPort())
    builder.usePlaintext().defaultServiceConfig(config)
    large = type(query()).parseFrom(b"\xfa\x07\x80\x80\x10" + bytes(2**18))
    for size, count in ((2**24, 2), (2**10, 1)):
        attempts.clear()
        channel = owned(builder.retryBufferSize(size).build())
        with fails("UNAVAILABLE"):
            DepotGrpc.newBlockingStub(channel).getShelf(large)
        assert len(attempts) == count


def test_the_state_of_a_channel(owned, connect):
    class Change(threading.Event):
        run = threading.Event.set

    def change_from(state):
        channel.notifyWhenStateChanged(state, change := Change())
        return change

    server = owned(loopback().addService(Depot()).build().start())
    channel = connect(server.getPort())
    change = change_from(ConnectivityState.IDLE)
    assert change_from(ConnectivityState.READY).wait(WAIT)
    assert channel.getState(False) is ConnectivityState.IDLE and not change.is_set()
    channel.getState(True)
    assert change.wait(WAIT)
    eventually(lambda: channel.getState(False) is ConnectivityState.READY)
    change = change_from(ConnectivityState.READY)
    server.shutdownNow()
    assert change.wait(WAIT)
    eventually(lambda: channel.getState(True) is ConnectivityState.TRANSIENT_FAILURE)
    change = change_from(ConnectivityState.TRANSIENT_FAILURE)
    assert channel.shutdown().getState(True) is ConnectivityState.SHUTDOWN
    assert change.wait(WAIT) and channel.awaitTermination(WAIT, SECONDS)


def test_a_listener_of_a_future_may_be_a_runnable(serve):
    class Done(threading.Event):
        run = threading.Event.set

    class Direct:
        def execute(self, task):
            task()

    future = DepotGrpc.newFutureStub(serve()).getShelf(query())
    future.addListener(done := Done(), Direct())
    assert done.wait(WAIT)
    with pytest.raises(TypeError, match=r"run\(\)"):
        future.addListener(object(), Direct())
