"""Each kind of call on each kind of stub, and how failures reach the client."""

import queue
import threading

import grpc
import pytest

from generated.java.com.example.showcase import DepotGrpc, Tally
from generated.java.com.google.common.util.concurrent import Futures, MoreExecutors
from generated.java.io.grpc import MethodDescriptor, Status, StatusException
from generated.java.java.lang import ClassCastException, IllegalStateException
from generated.java.java.util import NoSuchElementException
from generated.java.java.util.concurrent import (
    CancellationException,
    ExecutionException,
    TimeoutException,
)
from tests.java.services.depot import (
    BLOB,
    MILLISECONDS,
    SECONDS,
    USER,
    WAIT,
    Depot,
    Recorder,
    Relay,
    fails,
    metadata,
    query,
    shelf,
)


class Wrapper(grpc.ServerInterceptor):
    """Wraps streams as tracing libraries do."""

    def intercept_service(self, continuation, details):
        inner = continuation(details)
        if not inner.unary_stream:
            return inner
        return inner._replace(
            unary_stream=lambda *a: (yield from inner.unary_stream(*a))
        )


@pytest.fixture(params=["ours", "grpcio's"])
def channel(request, serve, plain):
    if request.param == "ours":
        return serve()
    return plain(Depot().bindService(), interceptors=[Wrapper()])


def test_blocking_stub(channel):
    stub = DepotGrpc.newBlockingStub(channel)
    assert stub.getShelf(query(7)) == shelf(7)
    assert list(stub.listShelves(query(50))) == [shelf(n) for n in range(50)]
    shelves = stub.listShelves(query(1))
    assert shelves.hasNext() and shelves.hasNext() and shelves.next() == shelf(0)
    assert not shelves.hasNext()
    with pytest.raises(NoSuchElementException):
        shelves.next()
    assert not hasattr(stub, "browse")


def test_async_stub(channel):
    stub, seen = DepotGrpc.newStub(channel), Recorder()
    stub.getShelf(query(7), seen)
    assert seen.rest() == [shelf(7)]
    stub.listShelves(query(2), seen)
    assert seen.rest() == [shelf(0), shelf(1)]
    requests = stub.countParcels(seen)
    for _ in range(30):
        requests.onNext(shelf(1, "a", "b"))
    requests.onCompleted()
    assert seen.rest() == [Tally.newBuilder().setParcels(60).build()]
    requests = stub.browse(seen)
    for number in range(3):
        requests.onNext(query(number))
        assert seen.take() == shelf(number)
    requests.onCompleted()
    assert seen.rest() == []
    with pytest.raises(IllegalStateException):
        requests.onNext(query())


def test_blocking_v2_stub(channel):
    stub = DepotGrpc.newBlockingV2Stub(channel)
    assert stub.getShelf(query(7)) == shelf(7)
    assert list(stub.listShelves(query(20))) == [shelf(n) for n in range(20)]
    count = stub.countParcels()
    assert count.write(shelf(1, "a"))
    count.halfClose()
    assert count.read().getParcels() == 1 and count.read() is None
    browse = stub.browse()
    with pytest.raises(TimeoutException):
        browse.read(1, MILLISECONDS)
    browse.write(query(4))
    assert browse.hasNext() and browse.read() == shelf(4)
    browse.cancel("enough", None)
    with fails("CANCELLED", "enough", StatusException):
        browse.read()
    with fails("CANCELLED", "enough", StatusException):
        browse.write(query())


def test_futures_and_answers_from_another_thread(serve):
    held, outcomes = queue.SimpleQueue(), Recorder()
    outcomes.onSuccess = outcomes.onFailure = outcomes.events.put
    stub = DepotGrpc.newFutureStub(serve(getShelf=lambda _, out: held.put(out)))

    future = stub.getShelf(query())
    Futures.addCallback(future, outcomes, MoreExecutors.directExecutor())
    with pytest.raises(TimeoutException):
        future.get(1, MILLISECONDS)
    Depot().getShelf(query(3), held.get(timeout=WAIT))
    assert future.get() == outcomes.take() == shelf(3)
    assert future.isDone() and not future.cancel(True)

    future = stub.getShelf(query())
    held.get(timeout=WAIT).onError(Status.ABORTED.asException())
    with pytest.raises(ExecutionException) as caught:
        future.get(WAIT, SECONDS)
    assert caught.value.getCause().getStatus().getCode() is Status.Code.ABORTED

    future = stub.getShelf(query())
    assert future.cancel(True) and future.isCancelled()
    with pytest.raises(CancellationException):
        future.get()


def each_kind(channel):
    """For each method, a function that makes a call and reads it to its end."""
    stub = DepotGrpc.newBlockingV2Stub(channel)

    def finish(call, request):
        call.write(request)
        call.halfClose()
        return list(call)

    return {
        "GetShelf": lambda: stub.getShelf(query()),
        "ListShelves": lambda: list(stub.listShelves(query())),
        "CountParcels": lambda: finish(stub.countParcels(), shelf()),
        "Browse": lambda: finish(stub.browse(), query()),
    }


def test_a_method_that_is_not_overridden(serve, caplog):
    for name, call in each_kind(serve(DepotGrpc.DepotImplBase())).items():
        text = f"Method showcase.Depot/{name} is unimplemented"
        with fails("UNIMPLEMENTED", text, StatusException):
            call()
    assert not caplog.records


@pytest.mark.parametrize(
    "error",
    [KeyError("secret"), Status.NOT_FOUND.withDescription("secret").asException()],
)
def test_an_exception_is_logged_and_its_text_stays_on_the_server(serve, caplog, error):
    def crash(*_):
        raise error

    channel = serve(
        getShelf=crash,
        listShelves=crash,
        countParcels=crash,
        browse=lambda _: Relay(crash, crash),
    )
    for name, call in each_kind(channel).items():
        caplog.clear()
        with fails("UNKNOWN", "Application error processing RPC", StatusException):
            call()
        (record,) = caplog.records
        assert record.exc_info[1] is error and name in record.getMessage()


def test_a_status_follows_the_responses_with_its_trailers(blocking):
    def refuse(_, out):
        out.onNext(shelf(1))
        status = Status.NOT_FOUND.withDescription("né 100%").withCause(KeyError("x"))
        trailers = metadata((USER, "é"), (USER, "a\nb"), (BLOB, b"\0\xff"))
        out.onError(status.asRuntimeException(trailers))

    shelves = blocking(listShelves=refuse).listShelves(query())
    assert shelves.next() == shelf(1)
    with fails("NOT_FOUND", "né 100%") as caught:
        shelves.hasNext()
    error = caught.value
    assert error.getMessage() == "NOT_FOUND: né 100%" and error.getCause() is None
    assert list(error.getTrailers().getAll(USER)) == ["?"]
    assert Status.trailersFromThrowable(error).get(BLOB) == b"\0\xff"


@pytest.mark.parametrize(
    ("steps", "code", "description"),
    [
        (lambda out: out.onError(KeyError("secret")), "UNKNOWN", None),
        (lambda out: out.onCompleted(), "INTERNAL", "Completed without a response"),
        (
            lambda out: [out.onNext(shelf()) for _ in "12"],
            "INTERNAL",
            "Too many responses",
        ),
        (lambda out: out.onNext(query()), "UNKNOWN", ...),
    ],
)
def test_a_handler_that_breaks_the_rules(blocking, steps, code, description):
    with fails(code, description):
        blocking(getShelf=lambda _, out: steps(out)).getShelf(query())


def test_a_request_of_the_wrong_type(blocking):
    with pytest.raises(ClassCastException, match="expected ShelfQuery, got Shelf"):
        blocking().getShelf(shelf())


def test_an_observer_that_raises_cancels_its_call(serve):
    seen = Recorder()
    seen.onNext = lambda _: 1 / 0
    DepotGrpc.newStub(serve()).listShelves(query(10**9), seen)
    with fails("CANCELLED", "Failed to read message.") as caught:
        seen.take()
    assert isinstance(caught.value.getCause(), ZeroDivisionError)


def test_an_observer_may_make_a_call_of_its_own(serve):
    channel, seen = serve(), Recorder()
    future = DepotGrpc.newFutureStub(channel)
    relay = Relay(
        lambda _: seen.onNext(future.getShelf(query(2)).get()), seen.onCompleted
    )
    DepotGrpc.newStub(channel).getShelf(query(), relay)
    assert seen.rest() == [shelf(2)]


def test_many_open_streams_starve_no_call(serve):
    all_open = threading.Barrier(101)

    def browse(out):
        all_open.wait(WAIT)
        return Depot().browse(out)

    channel, seen = serve(browse=browse), Recorder()
    streams = [DepotGrpc.newStub(channel).browse(seen) for _ in range(100)]
    all_open.wait(WAIT)
    assert DepotGrpc.newBlockingStub(channel).getShelf(query(1)) == shelf(1)
    for stream in streams:
        stream.onCompleted()
        assert seen.take() == "completed"


def test_descriptors():
    method, service = DepotGrpc.getBrowseMethod(), DepotGrpc.getServiceDescriptor()
    assert DepotGrpc.SERVICE_NAME == service.getName() == "showcase.Depot"
    assert method.getFullMethodName() == "showcase.Depot/Browse"
    assert method.getType() is MethodDescriptor.MethodType.BIDI_STREAMING
    assert service.getMethods().get(3) is method
