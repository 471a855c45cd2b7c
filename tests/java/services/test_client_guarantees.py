"""The tests of calls, flow control and endings again, behind a client interceptor."""

import inspect

import pytest

from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc import ClientInterceptors, ManagedChannelBuilder
from tests.java.services import (
    test_calls,
    test_channels_and_servers,
    test_endings,
    test_load,
    test_protocol,
    test_settings,
)
from tests.java.services.clients import Wrapping
from tests.java.services.depot import Depot

little_patience = test_load.little_patience
answering = test_protocol.answering


@pytest.fixture
def connect(owned):
    def run(port):
        builder = ManagedChannelBuilder.forAddress("127.0.0.1", port)
        return owned(builder.usePlaintext().intercept(Wrapping()).build())

    return run


@pytest.fixture(params=["ours", "grpcio's"])
def channel(request, serve, plain):
    if request.param == "ours":
        return serve()
    return ClientInterceptors.intercept(plain(Depot().bindService()), Wrapping())


@pytest.fixture
def echo(plain):
    channel = plain(test_load.echo_service())
    return DepotGrpc.newStub(channel).withInterceptors(Wrapping())


globals().update(
    (name, test)
    for module in (test_calls, test_endings, test_load, test_protocol, test_settings)
    for name, test in vars(module).items()
    if name.startswith("test_")
    and {"serve", "blocking", "connect", "channel", "echo"}
    & set(inspect.signature(test).parameters)
)
test_shutdown = test_channels_and_servers.test_shutdown
