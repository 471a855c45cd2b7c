"""`HealthStatusManager`, as grpcio's own client sees it. Answers are grpc-java's."""

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from generated.java.io.grpc.health.v1 import (
    HealthCheckRequest,
    HealthCheckResponse,
    HealthGrpc,
)
from generated.java.io.grpc.protobuf.services import HealthStatusManager
from tests.java.services.depot import WAIT, Recorder, eventually, loopback

ServingStatus = HealthCheckResponse.ServingStatus
SERVING, NOT_SERVING = ServingStatus.SERVING, ServingStatus.NOT_SERVING


class Client:
    def __init__(self, channel):
        self.stub = health_pb2_grpc.HealthStub(channel)

    def check(self, service):
        request = health_pb2.HealthCheckRequest(service=service)
        return name_of(self.stub.Check(request, timeout=WAIT))

    def watch(self, service):
        request = health_pb2.HealthCheckRequest(service=service)
        return self.stub.Watch(request, timeout=WAIT)


def name_of(response):
    return response.ServingStatus.Name(response.status)


def take(watch, count):
    return [name_of(next(watch)) for _ in range(count)]


@pytest.fixture
def health():
    return HealthStatusManager()


@pytest.fixture
def client(health, owned):
    server = owned(loopback().addService(health.getHealthService()).build().start())
    direct = [("grpc.enable_http_proxy", 0)]
    with grpc.insecure_channel(f"127.0.0.1:{server.getPort()}", direct) as channel:
        yield Client(channel)


def test_check(health, client):
    assert client.check("") == "SERVING"
    health.setStatus("a", NOT_SERVING)
    assert client.check("a") == "NOT_SERVING"
    health.clearStatus("a")
    with pytest.raises(grpc.RpcError) as caught:
        client.check("a")
    assert caught.value.code() == grpc.StatusCode.NOT_FOUND
    assert caught.value.details() == "unknown service a"


def test_a_watch_gets_each_change_of_its_own_service_once(health, client):
    watch = client.watch("a")
    assert take(watch, 1) == ["SERVICE_UNKNOWN"]
    health.clearStatus("a")
    health.setStatus("a", SERVING)
    health.setStatus("a", SERVING)
    health.setStatus("b", NOT_SERVING)
    health.clearStatus("a")
    health.setStatus("a", NOT_SERVING)
    assert take(watch, 3) == ["SERVING", "SERVICE_UNKNOWN", "NOT_SERVING"]


def test_the_terminal_state_is_final(health, client):
    health.setStatus("a", SERVING)
    watch = client.watch("a")
    assert take(watch, 1) == ["SERVING"]
    health.enterTerminalState()
    health.setStatus("a", SERVING)
    health.clearStatus("")
    assert take(watch, 1) == ["NOT_SERVING"]
    assert [client.check(each) for each in ("", "a")] == ["NOT_SERVING"] * 2


def test_a_cancelled_watch_is_forgotten(health, client):
    watch = client.watch("")
    next(watch)
    assert len(health._watchers) == 1
    watch.cancel()
    eventually(lambda: not health._watchers)


def test_a_client_that_does_not_read_holds_nobody_up_and_gets_the_latest(
    health, client
):
    watch = client.watch("")
    next(watch)
    for _ in range(20_000):
        health.setStatus("", NOT_SERVING)
        health.setStatus("", SERVING)
    health.clearStatus("")
    assert "SERVICE_UNKNOWN" in map(name_of, watch)


def test_the_generated_stubs_call_it(health, serve):
    channel = serve(health.getHealthService())
    request, seen = HealthCheckRequest.getDefaultInstance(), Recorder()
    assert HealthGrpc.newBlockingStub(channel).check(request).getStatus() is SERVING
    HealthGrpc.newStub(channel).watch(request, seen)
    assert seen.take().getStatus() is SERVING


def test_it_runs_on_grpcios_own_server(health, plain):
    assert Client(plain(health.getHealthService().bindService())).check("") == "SERVING"
