"""Peers that break the rules, or that lack an encoding. Codes are grpc-java's."""

import contextlib
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc import Context, StatusException
from generated.java.java.util.concurrent import ExecutionException
from tests.java.services.depot import (
    SECONDS,
    WAIT,
    Depot,
    Recorder,
    fails,
    loopback,
    query,
    shelf,
)
from tests.support import ROOT, run

PATH = "/showcase.Depot/"


@pytest.fixture
def answering():
    """Serves these responses to every method, from grpcio, and returns the port."""
    servers = []

    def serve(responses, **options):
        method = grpc.stream_stream_rpc_method_handler(lambda *_: iter(responses))
        methods = dict.fromkeys(["GetShelf", "CountParcels", "ListShelves"], method)
        service = grpc.method_handlers_generic_handler("showcase.Depot", methods)
        servers.append(grpc.server(ThreadPoolExecutor(2), [service], **options))
        port = servers[-1].add_insecure_port("127.0.0.1:0")
        servers[-1].start()
        return port

    yield serve
    for server in servers:
        server.stop(None)


@pytest.mark.parametrize(("count", "code"), [(0, "INTERNAL"), (2, "CANCELLED")])
def test_a_unary_call_needs_exactly_one_response(answering, connect, count, code):
    channel = connect(answering([b""] * count))
    blocking = DepotGrpc.newBlockingStub(channel).withDeadlineAfter(WAIT, SECONDS)
    with fails(code):
        blocking.getShelf(query())
    with fails(code), Context.current().withCancellation() as context:
        context.call(lambda: blocking.getShelf(query()))
    with fails(code, kind=StatusException):
        DepotGrpc.newBlockingV2Stub(channel).getShelf(query())
    with pytest.raises(ExecutionException, match=code):
        DepotGrpc.newFutureStub(channel).getShelf(query()).get(WAIT, SECONDS)
    for start in (
        lambda seen: DepotGrpc.newStub(channel).getShelf(query(), seen),
        DepotGrpc.newStub(channel).countParcels,
    ):
        start(seen := Recorder())
        if count:
            seen.take()
            with fails(code):
                seen.take()
        else:
            assert seen.rest() == []
    assert channel.shutdown().awaitTermination(WAIT, SECONDS)


def test_no_response_on_a_channel_of_grpcio(answering):
    with grpc.insecure_channel(f"127.0.0.1:{answering([])}") as channel:
        stub = DepotGrpc.newBlockingStub(channel)
        with fails("INTERNAL", "No value received for unary call"):
            stub.getShelf(query())


def test_a_unary_handler_without_a_request(owned):
    port = owned(loopback().addService(Depot()).build().start()).getPort()
    with grpc.insecure_channel(f"127.0.0.1:{port}") as channel:
        call = channel.stream_unary(PATH + "GetShelf").future(iter([]), timeout=WAIT)
        assert call.code() is grpc.StatusCode.UNIMPLEMENTED


def relay(listener, port, counts):
    """Passes one connection on to `port`, and counts the bytes that come back."""

    def copy(source, target, counts):
        with source, contextlib.suppress(OSError):  # The other side has hung up.
            while data := source.recv(2**16):
                counts.append(len(data))
                target.sendall(data)

    client, server = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
    threading.Thread(target=copy, args=(client, server, []), daemon=True).start()
    threading.Thread(target=copy, args=(server, client, counts), daemon=True).start()


@pytest.mark.parametrize("method", ["GetShelf", "ListShelves"])
@pytest.mark.parametrize("asked", [None, "identity", "gzip"])
@pytest.mark.parametrize("is_offered", [False, True])
def test_compression_is_used_if_asked_for_and_offered(owned, method, asked, is_offered):
    large, counts = shelf(1, "x" * 100_000), []
    expected = [large] * (1 if method == "GetShelf" else 2)

    def handler(_, out):
        if asked:
            out.setCompression(asked)
        for each in expected:
            out.onNext(each)
        out.onCompleted()

    depot = Depot()
    depot.getShelf = depot.listShelves = handler
    port = owned(loopback().addService(depot).build().start()).getPort()
    offer = [("grpc.compression_enabled_algorithms_bitset", 7 if is_offered else 1)]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=relay, args=(listener, port, counts)).start()
        target = f"127.0.0.1:{listener.getsockname()[1]}"
        with grpc.insecure_channel(target, offer) as channel:
            received = channel.unary_stream(PATH + method)(b"", timeout=WAIT)
            assert list(map(large.parseFrom, received)) == expected
    if asked == "gzip" and is_offered:
        assert sum(counts) < 10_000
    else:
        assert sum(counts) > 100_000 * len(expected)


BOMBED = """
import resource, sys
from generated.java.io.grpc import ManagedChannelBuilder
from tests.java.services.depot import *
builder = ManagedChannelBuilder.forTarget(sys.argv[1]).usePlaintext()
channel = builder.maxInboundMessageSize(int(sys.argv[2])).build()
stub = DepotGrpc.newBlockingStub(channel).withMaxInboundMessageSize(8 << 20)
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
with fails("RESOURCE_EXHAUSTED"):
    stub.getShelf(query())
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / before)
"""


@pytest.mark.parametrize("channel_limit", [4 << 20, 1 << 30])
def test_a_compressed_response_is_stopped_at_the_limit(answering, channel_limit):
    port = answering([bytes(200 << 20)], compression=grpc.Compression.Gzip)
    # The shell's child starts with a peak of its own, not with that of this process.
    command = ["sh", "-c", '"$@"; exit $?', "-", sys.executable, "-c", BOMBED]
    result = run(*command, f"127.0.0.1:{port}", channel_limit, cwd=ROOT)
    assert result.returncode == 0, result.stderr
    assert float(result.stdout) < 2
