"""Interceptors see requests. `make interop` has the order of events in grpc-java."""

import gc
import queue
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import grpc
import pytest

from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc import (
    Context,
    Contexts,
    ForwardingServerCallListener,
    Metadata,
    ServerCall,
    ServerInterceptors,
    Status,
)
from generated.java.java.lang import ClassCastException, IllegalStateException
from tests.java.services.depot import (
    WAIT,
    Depot,
    Recorder,
    Relay,
    eventually,
    fails,
    loopback,
    query,
    shelf,
)

Forwarding = ForwardingServerCallListener.SimpleForwardingServerCallListener


def interceptor(function):
    return SimpleNamespace(interceptCall=function)


@pytest.fixture
def behind(serve):
    """Serves a Depot with these handlers behind a function, and returns a channel."""

    def run(function, **handlers):
        depot = Depot()
        vars(depot).update(handlers)
        return serve(ServerInterceptors.intercept(depot, interceptor(function)))

    return run


def test_a_listener_changes_requests(behind):
    class Doubling(Forwarding):
        def onMessage(self, message):
            super().onMessage(query(2 * message.getNumber()))

    channel = behind(lambda call, h, next: Doubling(next.startCall(call, h)))
    assert DepotGrpc.newBlockingStub(channel).getShelf(query(2)) == shelf(4)
    requests = DepotGrpc.newStub(channel).browse(seen := Recorder())
    requests.onNext(query(3))
    requests.onCompleted()
    assert seen.rest() == [shelf(6)]


@pytest.mark.parametrize("goes_on", [False, True])
def test_no_handler_runs_for_a_closed_call(behind, caplog, goes_on):
    ends, handled = queue.SimpleQueue(), []

    class Empty(ServerCall.Listener):
        def onComplete(self):
            ends.put("complete")

    def refuse(call, headers, next):
        call.close(Status.UNAUTHENTICATED, Metadata())
        if goes_on:
            next.startCall(call, headers)
        return Empty()

    names = ("getShelf", "listShelves", "countParcels", "browse")
    handlers = dict.fromkeys(names, lambda *given: handled.append(given))
    stub = DepotGrpc.newStub(behind(refuse, **handlers))
    for name, requests in zip(names, ([query()], [query()], [], []), strict=True):
        getattr(stub, name)(*requests, seen := Recorder())
        with fails("UNAUTHENTICATED"):
            seen.take()
        assert ends.get(timeout=WAIT) == "complete"
    assert not handled and not caplog.records


def test_a_listener_refuses_a_request(behind, caplog):
    def validate(call, headers, next):
        class Checked(Forwarding):
            def onMessage(self, message):
                call.close(Status.INVALID_ARGUMENT, Metadata())
                super().onMessage(message)

        return Checked(next.startCall(call, headers))

    handled = []
    channel = behind(validate, getShelf=lambda *given: handled.append(given))
    with fails("INVALID_ARGUMENT"):
        DepotGrpc.newBlockingStub(channel).getShelf(query())
    assert not handled and not caplog.records


def test_a_listener_turns_an_exception_into_a_status(behind):
    def translate(call, headers, next):
        class Catching(Forwarding):
            def onHalfClose(self):
                try:
                    super().onHalfClose()
                except KeyError:
                    call.close(Status.NOT_FOUND, Metadata())

        return Catching(next.startCall(call, headers))

    stub = DepotGrpc.newBlockingStub(behind(translate, getShelf=lambda *_: {}[1]))
    with fails("NOT_FOUND"):
        stub.getShelf(query())


def test_a_call_is_started_later_by_another_thread(behind):
    waiting = queue.SimpleQueue()

    class Late(ForwardingServerCallListener):
        listener, is_started = ServerCall.Listener(), threading.Event()

        def delegate(self):
            return self.listener

        def onMessage(self, message):
            assert self.is_started.wait(WAIT)
            super().onMessage(message)

    late = Late()
    channel = behind(lambda *given: waiting.put(given) or late)
    future = DepotGrpc.newFutureStub(channel).getShelf(query(1))
    call, headers, next = waiting.get(timeout=WAIT)
    late.listener = next.startCall(call, headers)
    late.is_started.set()
    assert future.get() == shelf(1)


@pytest.mark.parametrize("event", ["onReady", "onMessage", "onHalfClose"])
def test_an_exception_of_a_listener_is_logged_and_not_sent(behind, caplog, event):
    faulty = type("Faulty", (Forwarding,), {event: lambda *_: {}["secret"]})
    channel = behind(lambda call, h, next: faulty(next.startCall(call, h)))
    with fails("UNKNOWN", "Application error processing RPC"):
        DepotGrpc.newBlockingStub(channel).getShelf(query())
    assert "secret" in caplog.text


def test_an_interceptor_must_return_a_listener(behind, caplog):
    with fails("UNKNOWN"):
        DepotGrpc.newBlockingStub(behind(lambda *_: None)).getShelf(query())
    assert "expected SimpleNamespace to return a ServerCall.Listener" in caplog.text


def test_what_is_no_interceptor_is_refused():
    for wrong in (print, type("Class", (), {"interceptCall": print})):
        with pytest.raises(ClassCastException, match="instance of a ServerInterceptor"):
            ServerInterceptors.intercept(Depot(), wrong)
        with pytest.raises(ClassCastException, match="instance of a ServerInterceptor"):
            loopback().intercept(wrong)


def test_the_order_of_interceptors(serve):
    order = []

    def named(name):
        return interceptor(
            lambda c, h, next: order.append(name) or next.startCall(c, h)
        )

    service = ServerInterceptors.intercept(Depot(), [named("d"), named("c")])
    service = ServerInterceptors.interceptForward(service, named("a"), named("b"))
    DepotGrpc.newBlockingStub(serve(service)).getShelf(query())
    assert order == ["a", "b", "c", "d"]


def test_a_closed_call_takes_nothing_more(behind):
    calls = queue.SimpleQueue()
    channel = behind(lambda c, h, next: calls.put(c) or next.startCall(c, h))
    DepotGrpc.newBlockingStub(channel).getShelf(query())
    call = calls.get(timeout=WAIT)
    assert not call.isReady() and not call.isCancelled()
    for late in (
        lambda: call.sendHeaders(Metadata()),
        lambda: call.sendMessage(shelf()),
        lambda: call.close(Status.OK, Metadata()),
    ):
        with pytest.raises(IllegalStateException, match="closed"):
            late()


@pytest.mark.parametrize(
    ("requests", "text"),
    [
        ([], "Half-closed without a request"),
        ([b"", b""], "Too many requests"),
        ([b"\xff"], "Exception deserializing request!"),
    ],
)
def test_a_unary_call_needs_one_good_request(plain, requests, text):
    passing = interceptor(lambda call, headers, next: next.startCall(call, headers))
    channel = plain(ServerInterceptors.intercept(Depot(), passing))
    begin = channel.stream_unary("/showcase.Depot/GetShelf")
    call = begin.future(iter(requests), timeout=WAIT)
    assert (call.code(), call.details()) == (grpc.StatusCode.INTERNAL, text)


@pytest.mark.parametrize("is_javas", [False, True])
def test_events_run_on_the_executor_in_their_context(owned, connect, is_javas):
    key, seen = Context.key("key"), queue.SimpleQueue()

    class Watching(Forwarding):
        def delegate(self):
            seen.put((threading.current_thread().name, key.get()))
            return super().delegate()

    def provide(*given):
        return Contexts.interceptCall(Context.current().withValue(key, 1), *given)

    watch = interceptor(lambda call, h, next: Watching(next.startCall(call, h)))
    with ThreadPoolExecutor(1, "given") as executor:
        given = SimpleNamespace(execute=executor.submit) if is_javas else executor
        builder = loopback().executor(given).addService(Depot())
        server = owned(builder.intercept(watch).intercept(interceptor(provide)).build())
        DepotGrpc.newBlockingStub(connect(server.start().getPort())).getShelf(query())
        assert [seen.get(timeout=WAIT) for _ in range(4)] == [("given_0", 1)] * 4


def test_callbacks_may_be_objects_with_run(serve):
    seen = Recorder()

    def runnable(name):
        return SimpleNamespace(run=lambda: seen.onNext(name))

    def browse(out):
        out.setOnReadyHandler(runnable("ready"))
        out.setOnCancelHandler(runnable("cancel"))
        out.setOnCloseHandler(runnable("close"))
        return Relay(print, out.onCompleted)

    stub = DepotGrpc.newStub(serve(browse=browse))
    stub.browse(Recorder()).onCompleted()
    assert [seen.take(), seen.take()] == ["ready", "close"]
    requests = stub.browse(Recorder())
    assert seen.take() == "ready"
    requests.cancel(None, None)
    assert seen.take() == "cancel"


def test_an_ended_call_is_freed_without_the_collector(behind):
    calls = []

    def watch(call, headers, next):
        calls.append(weakref.ref(call))
        return Forwarding(next.startCall(call, headers))

    stub = DepotGrpc.newBlockingStub(behind(watch))
    gc.disable()
    try:
        stub.getShelf(query())
        list(stub.listShelves(query(40)))
        eventually(lambda: [each() for each in calls] == [None, None])
    finally:
        gc.enable()
