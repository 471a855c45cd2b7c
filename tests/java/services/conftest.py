"""Servers and channels on loopback. Expected texts and codes are grpc-java's."""

from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc import ManagedChannelBuilder
from tests.java.services.depot import SECONDS, WAIT, Depot, loopback


@pytest.fixture
def owned():
    """Takes a server or a channel, and shuts it down after the test."""
    things = []
    yield lambda thing: things.append(thing) or thing
    for thing in reversed(things):
        assert thing.shutdownNow().awaitTermination(WAIT, SECONDS)


@pytest.fixture
def connect(owned):
    def run(port):
        builder = ManagedChannelBuilder.forAddress("127.0.0.1", port)
        return owned(builder.usePlaintext().build())

    return run


@pytest.fixture
def serve(owned, connect):
    """Serves a service, or a Depot with these handlers, and returns a channel."""

    def run(service=None, **handlers):
        service = service or Depot()
        vars(service).update(handlers)
        return connect(owned(loopback().addService(service).build().start()).getPort())

    return run


@pytest.fixture
def blocking(serve):
    """As `serve`, but returns a blocking stub."""
    return lambda *args, **kw: DepotGrpc.newBlockingStub(serve(*args, **kw))


@pytest.fixture
def plain():
    """Serves a bound service on grpcio's own server, and returns its own channel."""
    opened = []

    def run(bound, **options):
        server = grpc.server(ThreadPoolExecutor(2), **options)
        server.add_generic_rpc_handlers([bound])
        port = server.add_insecure_port("127.0.0.1:0")
        server.start()
        direct = [("grpc.enable_http_proxy", 0)]
        opened.append((server, grpc.insecure_channel(f"127.0.0.1:{port}", direct)))
        return opened[-1][1]

    yield run
    for server, channel in opened:
        channel.close()
        server.stop(None)
