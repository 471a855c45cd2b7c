"""Many calls, and peers that do not read. In grpc-java all of these finish."""

import itertools
import queue
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from generated.java._runtime.grpc.threads import back_pressure
from generated.java.com.example.showcase import DepotGrpc, Shelf
from tests.java.services.depot import (
    SECONDS,
    WAIT,
    Depot,
    Recorder,
    Relay,
    eventually,
    loopback,
    query,
    shelf,
)

BULK = shelf(0, "x" * 2**18)
MANY = 400
"""100 MiB of BULK: more than the windows of HTTP/2 and the sockets hold."""


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    monkeypatch.setattr(back_pressure, "PATIENCE", 0.1)


def test_thousands_of_calls_at_once(serve):
    stub = DepotGrpc.newFutureStub(serve())
    calls = [stub.getShelf(query(number)) for number in range(5000)]
    assert [each.get(WAIT, SECONDS).getNumber() for each in calls] == [*range(5000)]


def test_open_calls_do_not_use_up_an_executor(owned, connect):
    names = set()

    class Watched(Depot):
        def browse(self, out):
            def echo(request):
                names.add(threading.current_thread().name)
                out.onNext(shelf(request.getNumber()))

            return Relay(echo, out.onCompleted)

    with ThreadPoolExecutor(1, "given") as executor:
        builder = loopback().executor(executor).addService(Watched())
        channel = connect(owned(builder.build().start()).getPort())
        for number in range(4):
            seen = Recorder()
            DepotGrpc.newStub(channel).browse(seen).onNext(query(number))
            assert seen.take() == shelf(number)
    assert names == {"given_0"}


def echo_service():
    """It reads on only once its answer has left."""
    method = grpc.stream_stream_rpc_method_handler(lambda requests, _: requests)
    return grpc.method_handlers_generic_handler("showcase.Depot", {"Browse": method})


@pytest.fixture
def echo(plain):
    return DepotGrpc.newStub(plain(echo_service()))


def large_query():
    return type(query()).parseFrom(b"\xfa\x07\x80\x80\x10" + bytes(2**18))


@pytest.mark.parametrize("burst", [2, MANY])
def test_a_client_that_sends_from_its_observer(echo, burst):
    numbers, request = iter(range(1, 2 * MANY)), large_query()

    class Eager(Recorder):
        def onNext(self, value):
            super().onNext("reply")
            for _ in itertools.islice(numbers, burst):
                requests.onNext(request)

    seen = Eager()
    requests = echo.browse(seen)
    requests.onNext(request)
    assert [seen.take() for _ in range(2 * MANY)] == ["reply"] * 2 * MANY


def test_an_upload_under_a_lock_that_the_observer_needs(echo):
    lock, request, seen = threading.Lock(), large_query(), Recorder()

    def count(_):
        with lock:
            seen.onNext("reply")

    requests = echo.browse(Relay(count, seen.onCompleted))
    with lock:
        for _ in range(MANY):
            requests.onNext(request)
    requests.onCompleted()
    assert len(seen.rest()) == MANY


def test_a_client_that_reads_only_after_it_has_written(serve):
    def browse(out):
        return Relay(lambda _: out.onNext(BULK), out.onCompleted)

    call = DepotGrpc.newBlockingV2Stub(serve(browse=browse)).browse()
    request = large_query()
    for _ in range(MANY):
        call.write(request, WAIT, SECONDS)
    call.halfClose()
    assert sum(1 for _ in call) == MANY


@pytest.mark.parametrize("sender", ["thread", "handler", "batches", "unread stream"])
def test_a_broadcast_gets_past_a_stream_that_is_not_read(serve, sender):
    streams = []

    def broadcast(*_):
        batch = MANY if sender == "batches" else 1
        for _ in range(MANY // batch):
            for out in streams:
                for _ in range(batch):
                    out.onNext(BULK)

    def browse(out):
        streams.append(out)
        return Relay(broadcast, out.onCompleted)

    channel = serve(browse=browse, getShelf=broadcast)
    unread = DepotGrpc.newBlockingV2Stub(channel).browse()
    eventually(lambda: streams)
    seen = Recorder()
    DepotGrpc.newStub(channel).browse(seen)
    eventually(lambda: len(streams) == 2)
    if sender == "handler":
        DepotGrpc.newFutureStub(channel).getShelf(query())
    elif sender == "unread stream":
        unread.write(query())
    else:
        threading.Thread(target=broadcast).start()
    assert all(type(seen.take()) is Shelf for _ in range(MANY))
    assert all(unread.read(WAIT, SECONDS) for _ in range(MANY))


def test_a_thread_that_waits_for_the_only_stream_goes_on_when_another_opens(serve):
    streams, sent = queue.SimpleQueue(), []
    channel = serve(listShelves=lambda _, out: streams.put(out))
    unread = DepotGrpc.newBlockingStub(channel).listShelves(query())
    out = streams.get(timeout=WAIT)
    writer = threading.Thread(
        target=lambda: [sent.append(out.onNext(BULK)) for _ in range(MANY)]
    )
    writer.start()
    writer.join(1)
    assert len(sent) < MANY
    other = DepotGrpc.newBlockingStub(channel).listShelves(query())
    eventually(lambda: len(sent) == MANY)
    del unread, other


@pytest.mark.parametrize("place", ["handler", "observer"])
def test_a_handler_that_only_writes_waits_for_its_own_client(serve, place):
    sent = []

    def browse(out):
        def flood(*_):
            for _ in range(MANY):
                sent.append(out.onNext(BULK))
            out.onCompleted()

        if place == "handler":
            flood()
        return Relay(flood, lambda: None)

    channel = serve(browse=browse)
    DepotGrpc.newStub(channel).countParcels(Recorder())
    call = DepotGrpc.newBlockingV2Stub(channel).browse()
    if place == "observer":
        call.write(query())
    eventually(lambda: sent)
    time.sleep(1)
    assert len(sent) < MANY
    assert sum(1 for _ in call) == MANY
