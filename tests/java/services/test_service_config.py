"""The timeouts and retry policies of a channel's service config."""

import time

import pytest

from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc import Context, ManagedChannelBuilder, Status
from generated.java.java.lang import (
    IllegalArgumentException,
    UnsupportedOperationException,
)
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

SERVICE = {"service": DepotGrpc.SERVICE_NAME}
METHOD = {**SERVICE, "method": "GetShelf"}


@pytest.fixture
def configured(owned):
    """Serves a Depot, and returns a channel's builder with these method configs."""

    def run(depot, *methods):
        port = owned(loopback().addService(depot).build().start()).getPort()
        builder = ManagedChannelBuilder.forAddress("127.0.0.1", port).usePlaintext()
        return builder.defaultServiceConfig({"methodConfig": methods})

    return run


class Timed(Depot):
    """Notes the seconds that a call has left."""

    def getShelf(self, request, responseObserver):
        deadline = Context.current().getDeadline()
        self.left = deadline and deadline.timeRemaining(SECONDS)
        super().getShelf(request, responseObserver)


class Failing(Depot):
    """Notes the time of each attempt."""

    def __init__(self):
        self.times = []

    def getShelf(self, request, responseObserver):
        self.times.append(time.monotonic())
        responseObserver.onError(Status.UNAVAILABLE.asRuntimeException())


def entry(name, timeout):
    return {"name": [name], "timeout": timeout}


def retrying(**changes):
    policy = {
        "maxAttempts": 5.0,
        "initialBackoff": "0.02s",
        "maxBackoff": "0.02s",
        "backoffMultiplier": 1.0,
        "retryableStatusCodes": ["UNAVAILABLE"],
    }
    return {"name": [{}], "retryPolicy": policy | changes}


def fail_once(channel):
    stub = DepotGrpc.newBlockingStub(channel).withDeadlineAfter(WAIT, SECONDS)
    with fails("UNAVAILABLE"):
        stub.getShelf(query(1000))


@pytest.mark.parametrize(
    ("methods", "own", "expected"),
    [
        ([entry({}, "100s")], None, 100),
        ([entry({}, "100s")], 200, 100),
        ([entry({}, "200.5s")], 100, 100),
        ([entry(SERVICE, "200s"), entry({}, "100s")], None, 200),
        ([entry(METHOD, "300s"), entry(SERVICE, "200s")], None, 300),
        ([entry({**SERVICE, "method": "Browse"}, "1s"), entry({}, "100s")], None, 100),
        ([entry({"service": "other.Depot"}, "100s")], None, None),
        ([{"name": [METHOD]}, entry({}, "100s")], None, None),
    ],
)
def test_the_closest_timeout_is_the_deadline(owned, configured, methods, own, expected):
    depot = Timed()
    stub = DepotGrpc.newBlockingStub(owned(configured(depot, *methods).build()))
    (stub.withDeadlineAfter(own, SECONDS) if own else stub).getShelf(query())
    assert depot.left == (expected and pytest.approx(expected, abs=WAIT))


@pytest.mark.parametrize("seconds", [0, 0.3])
def test_each_call_has_the_whole_timeout(owned, configured, seconds):
    channel = owned(configured(Depot(), entry({}, f"{seconds}s")).build())
    for _ in range(2):
        start, seen = time.monotonic(), Recorder()
        DepotGrpc.newStub(channel).browse(seen)
        with fails("DEADLINE_EXCEEDED"):
            seen.take()
        assert time.monotonic() - start >= seconds - 0.01


def test_the_longest_timeout_does_not_overflow(owned, configured):
    channel = owned(configured(Depot(), entry({}, "315576000000s")).build())
    assert DepotGrpc.newBlockingStub(channel).getShelf(query(1)) == shelf(1)


@pytest.mark.parametrize("multiplier", [0.001, 0.1, "0.1"])
@pytest.mark.parametrize("initial", ["0.001s", "0.02s", "0.5s"])
def test_a_shrinking_backoff_keeps_its_floor(owned, configured, initial, multiplier):
    depot = Failing()
    method = retrying(initialBackoff=initial, backoffMultiplier=multiplier)
    fail_once(owned(configured(depot, method).build()))
    assert len(depot.times) == 5
    # grpcio takes up to a fifth off, and rounds to milliseconds.
    assert depot.times[-1] - depot.times[-2] > 0.006


@pytest.mark.parametrize(("cap", "count"), [(0, 1), (1, 1), (2, 2), (9, 5)])
def test_max_retry_attempts(owned, configured, cap, count):
    depot = Failing()
    fail_once(owned(configured(depot, retrying()).maxRetryAttempts(cap).build()))
    assert len(depot.times) == count


def test_more_attempts_than_grpcio_makes_are_refused(owned, configured):
    builder = configured(Depot(), retrying(maxAttempts=6.0))
    owned(builder.build())
    with pytest.raises(UnsupportedOperationException, match="at most 5"):
        builder.maxRetryAttempts(6).build()


def test_a_call_over_the_buffer_limit_is_not_retried(owned, configured):
    depot = Failing()
    builder = configured(depot, retrying())
    fail_once(owned(builder.perRpcBufferLimit(1).build()))
    assert len(depot.times) == 1
    with pytest.raises(IllegalArgumentException, match="positive"):
        builder.perRpcBufferLimit(0)
