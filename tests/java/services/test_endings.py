"""However a stream ends, its threads do; and no reader makes a queue grow."""

import queue
import subprocess
import sys
import threading
import time
import traceback

import pytest

from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc import Context, StatusException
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
from tests.support import ROOT

BULK = shelf(0, "x" * 2**18)
MOST_IN_FLIGHT = 400
"""100 MiB of BULK: more than the windows of HTTP/2 and the sockets hold."""


def busy_threads():
    """Those that run a task of ours or work for one call in grpcio."""
    names = {"_call", "consume_request_iterator"}
    return [
        thread
        for thread, top in sys._current_frames().items()
        for frame, _ in traceback.walk_stack(top)
        if frame.f_code.co_name in names and "rpc" in frame.f_code.co_filename
    ]


class Endless(Depot):
    """Writes until the call is taken from it."""

    def __init__(self):
        self.sent = 0
        self.seen = Recorder()

    def listShelves(self, request, responseObserver):
        try:
            while True:
                responseObserver.onNext(BULK)
                self.sent += 1
        except Exception as error:
            self.seen.onError(error)
            raise

    def browse(self, responseObserver):
        return self.seen

    countParcels = browse

    def check_freed(self):
        with fails("CANCELLED"):
            self.seen.take()
        eventually(lambda: not busy_threads())


def settled(count):
    """The value of `count()` once it has stopped rising, or has risen too far."""
    eventually(count)
    before = None
    while before != (before := count()) and before < MOST_IN_FLIGHT:
        time.sleep(0.15)
    return before


def test_a_slow_reader_holds_the_server_back_and_may_walk_away(blocking, caplog):
    depot = Endless()
    shelves = blocking(depot).listShelves(query())
    sent = settled(lambda: depot.sent)
    assert sent < MOST_IN_FLIGHT and busy_threads()
    for _ in range(sent + 1):
        shelves.next()
    del shelves
    depot.check_freed()
    assert not caplog.records


def test_a_slow_reader_of_a_v2_stub(serve):
    depot = Endless()
    call = DepotGrpc.newBlockingV2Stub(serve(depot)).listShelves(query())
    assert settled(lambda: depot.sent) < MOST_IN_FLIGHT
    del call
    depot.check_freed()


def test_a_slow_server_holds_the_client_back(serve):
    depot, seen, sent = Endless(), Recorder(), []
    channel = serve(depot, countParcels=lambda o: o.disableAutoRequest() or depot.seen)
    requests = DepotGrpc.newStub(channel).countParcels(seen)
    writer = threading.Thread(
        target=lambda: [sent.append(requests.onNext(BULK)) for _ in range(1000)]
    )
    writer.start()
    assert settled(lambda: len(sent)) < MOST_IN_FLIGHT
    requests.cancel("enough", None)
    with fails("CANCELLED", "enough"):
        seen.take()
    depot.check_freed()
    writer.join()


def test_a_deadline(serve):
    depot = Endless()
    stub = DepotGrpc.newBlockingV2Stub(serve(depot, getShelf=lambda *_: None))
    with fails("DEADLINE_EXCEEDED", kind=StatusException):
        stub.withDeadlineAfter(50, MILLISECONDS).getShelf(query())
    with fails("DEADLINE_EXCEEDED", kind=StatusException):
        stub.withDeadlineAfter(-1, SECONDS).browse().read()
    unread = stub.withDeadlineAfter(1, SECONDS).listShelves(query())
    depot.check_freed()
    with fails("DEADLINE_EXCEEDED", kind=StatusException):
        list(unread)


def test_a_cancelled_upload_never_looks_complete(serve):
    depot, seen = Endless(), Recorder()
    stub = DepotGrpc.newStub(serve(depot))
    for _ in range(100):
        requests = stub.countParcels(seen)
        requests.onNext(shelf(1))
        assert depot.seen.take() == shelf(1)
        requests.onError(KeyError())
        with fails("CANCELLED", "Cancelled by client with StreamObserver.onError()"):
            seen.take()
        with fails("CANCELLED", "client cancelled"):
            depot.seen.take()


def test_a_context_cancels_an_iterator(blocking):
    depot = Endless()
    stub = blocking(depot)
    with Context.current().withCancellation() as context:
        shelves = context.call(lambda: stub.listShelves(query()))
        shelves.next()
    with fails("CANCELLED", "io.grpc.Context was cancelled without error"):
        list(shelves)
    depot.check_freed()


def test_a_handler_passes_its_deadline_and_cancellation_on(serve, blocking):
    contexts = queue.SimpleQueue()
    back = blocking(getShelf=lambda *_: contexts.put(Context.current()))
    front = DepotGrpc.newFutureStub(serve(getShelf=lambda r, _: back.getShelf(r)))
    future = front.withDeadlineAfter(500, SECONDS).getShelf(query())
    context = contexts.get(timeout=WAIT)
    assert 400 < context.getDeadline().timeRemaining(SECONDS) < 520
    assert not context.isCancelled()
    future.cancel(True)
    eventually(lambda: context.isCancelled() and not busy_threads())


def test_ready_and_cancel_handlers(blocking):
    cancelled = Recorder()

    def list_shelves(_, out):
        numbers = iter(range(10**9))

        def drain():
            while out.isReady():
                out.onNext(shelf(next(numbers)))

        out.setOnReadyHandler(drain)
        out.setOnCancelHandler(lambda: cancelled.onNext(out.isCancelled()))

    shelves = blocking(listShelves=list_shelves).listShelves(query())
    assert [shelves.next().getNumber() for _ in range(200)] == list(range(200))
    del shelves
    assert cancelled.take() is True
    eventually(lambda: not busy_threads())


def test_a_client_with_manual_flow_control(serve):
    class Paced(Recorder):
        def beforeStart(self, call):
            self.call, numbers = call, list(range(40))
            call.disableAutoRequestWithInitial(1)

            def drain():
                while numbers and call.isReady():
                    call.onNext(query(numbers.pop(0)))

            call.setOnReadyHandler(drain)

    seen = Paced()
    DepotGrpc.newStub(serve()).browse(seen)
    assert seen.take() == shelf(0)
    with pytest.raises(queue.Empty):
        seen.events.get(timeout=0.05)
    seen.call.request(39)
    assert [seen.take().getNumber() for _ in range(39)] == list(range(1, 40))
    seen.call.onCompleted()
    assert seen.rest() == []


PEER = """
import sys
from generated.java.io.grpc import ManagedChannelBuilder
from tests.java.services.depot import *
server = loopback().addService(Depot()).build().start()
print(server.getPort(), flush=True)
channel = ManagedChannelBuilder.forTarget(sys.argv[1]).usePlaintext().build()
DepotGrpc.newStub(channel).browse(Recorder()).onNext(query(1))
input()
"""


@pytest.mark.parametrize("end", ["kill", "exit"])
def test_a_peer_that_dies_or_exits_with_open_streams(owned, connect, end):
    depot, seen = Endless(), Recorder()
    server = owned(loopback().addService(depot).build().start())
    with subprocess.Popen(
        [sys.executable, "-c", PEER, f"127.0.0.1:{server.getPort()}"],
        cwd=ROOT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as peer:
        try:
            stub = DepotGrpc.newStub(connect(int(peer.stdout.readline())))
            stub.browse(seen).onNext(query(2))
            assert (depot.seen.take(), seen.take()) == (query(1), shelf(2))
            if end == "exit":
                peer.communicate(b"\n", WAIT)
                assert peer.returncode == 0
        finally:
            peer.kill()
    with fails("UNAVAILABLE"):
        seen.take()
    depot.check_freed()


def test_idle_threads_end(blocking):
    def pooled():
        return [each for each in threading.enumerate() if each.name == "io.grpc"]

    assert len(list(blocking().listShelves(query(2)))) == 2 and pooled()
    eventually(lambda: not pooled())
