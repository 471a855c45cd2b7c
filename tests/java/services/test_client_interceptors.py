"""Client interceptors, and calls that are driven by hand."""

import gc
import queue
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from generated.java._runtime.grpc.threads import back_pressure
from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc import (
    CallOptions,
    Channel,
    ClientCall,
    ClientInterceptors,
    Context,
    ManagedChannelBuilder,
    Metadata,
    ServerInterceptor,
    ServerInterceptors,
    Status,
)
from generated.java.io.grpc.stub import MetadataUtils
from generated.java.java.lang import UnsupportedOperationException
from generated.java.java.util.concurrent import ExecutionException
from generated.java.java.util.concurrent.atomic import AtomicReference
from tests.java.services import test_load
from tests.java.services.clients import (
    Greeting,
    Heard,
    Intercepting,
    SimpleCall,
    SimpleListener,
    Wrapping,
)
from tests.java.services.depot import (
    MILLISECONDS,
    SECONDS,
    USER,
    WAIT,
    Depot,
    Recorder,
    eventually,
    fails,
    loopback,
    metadata,
    query,
    shelf,
)
from tests.java.services.test_endings import busy_threads

GET, LIST = DepotGrpc.getGetShelfMethod(), DepotGrpc.getListShelvesMethod()
BROWSE = DepotGrpc.getBrowseMethod()


def signing(name):
    return MetadataUtils.newAttachHeadersInterceptor(metadata((USER, name)))


def started(channel, method, options=CallOptions.DEFAULT):
    call, heard = channel.newCall(method, options), Heard()
    call.start(heard, Metadata())
    return call, heard


def test_the_order_of_interceptors(owned):
    server = owned(loopback().addService(Greeting()).build().start())
    builder = ManagedChannelBuilder.forAddress("127.0.0.1", server.getPort())
    builder.intercept(signing("h"), signing("g")).intercept([signing("f")])
    channel = owned(builder.usePlaintext().build())
    outer = ClientInterceptors.intercept(channel, [signing("e"), signing("d")])
    outer = ClientInterceptors.interceptForward(outer, signing("b"), signing("c"))
    stub = DepotGrpc.newBlockingStub(outer).withInterceptors(signing("a"))
    assert stub.getShelf(query()) == shelf(0, *"abcdefgh")
    assert stub.withChannel(channel).getShelf(query()) == shelf(0, *"fgh")
    assert stub.getChannel().authority() == f"127.0.0.1:{server.getPort()}"


def test_an_interceptor_changes_messages_and_options(blocking):
    class Doubling(SimpleCall):
        def sendMessage(self, message):
            super().sendMessage(query(2 * message.getNumber()))

    def label(self, message):
        self.delegate().onMessage(shelf(message.getNumber(), "seen"))

    stub = blocking().withInterceptors(
        Intercepting(lambda m, options, next: Doubling(next.newCall(m, options))),
        Wrapping(onMessage=label),
    )
    assert stub.getShelf(query(2)) == shelf(4, "seen")
    hurried = Intercepting(
        lambda m, options, next: next.newCall(m, options.withDeadlineAfter(0, SECONDS))
    )
    with fails("DEADLINE_EXCEEDED"):
        stub.withInterceptors(hurried).getShelf(query())


def test_an_interceptor_retries_from_on_close(blocking):
    def get_shelf(request, out):
        attempts.append(request)
        if len(attempts) < 3:
            out.onError(Status.ABORTED.asException())
        else:
            Depot().getShelf(request, out)

    def retrying(method, options, next):
        def attempt(listener):
            class Again(SimpleListener):
                def onClose(self, status, trailers):
                    if status.isOk():
                        return super().onClose(status, trailers)
                    attempt(listener)

            call = next.newCall(method, options)
            call.start(Again(listener), Metadata())
            call.request(2)
            call.sendMessage(query(7))
            call.halfClose()

        class Call(ClientCall):
            request = sendMessage = halfClose = cancel = lambda *_: None

            def start(self, listener, headers):
                attempt(listener)

        return Call()

    attempts = []
    stub = blocking(getShelf=get_shelf).withInterceptors(Intercepting(retrying))
    assert stub.getShelf(query()) == shelf(7) and len(attempts) == 3


def test_a_channel_of_ones_own_needs_no_server():
    class Canned(ClientCall):
        request = cancel = lambda *_: None

        def start(self, listener, headers):
            self.listener = listener

        def sendMessage(self, message):
            self.listener.onMessage(shelf(message.getNumber()))

        def halfClose(self):
            self.listener.onClose(Status.OK, Metadata())

    class Offline(Channel):
        def newCall(self, method, callOptions):
            return Canned()

        def authority(self):
            return "offline"

    assert DepotGrpc.newBlockingStub(Offline()).getShelf(query(1)) == shelf(1)
    assert [*DepotGrpc.newBlockingStub(Offline()).listShelves(query(2))] == [shelf(2)]
    assert DepotGrpc.newFutureStub(Offline()).getShelf(query(3)).get() == shelf(3)
    call = DepotGrpc.newBlockingV2Stub(Offline()).browse()
    assert call.write(query(4)) and call.read() == shelf(4)


def test_a_checked_start_that_raises_fails_the_call(blocking):
    class Refusing(ClientInterceptors.CheckedForwardingClientCall):
        def checkedStart(self, listener, headers):
            raise Status.UNAUTHENTICATED.asException(metadata((USER, "nobody")))

    refuse = Intercepting(lambda m, options, next: Refusing(next.newCall(m, options)))
    with fails("UNAUTHENTICATED") as caught:
        blocking().withInterceptors(refuse).getShelf(query())
    assert caught.value.getTrailers().get(USER) == "nobody"


def test_what_is_no_interceptor_or_gives_no_call(blocking):
    stub = blocking()
    for wrong in (None, print, Wrapping):
        with pytest.raises(TypeError, match=r"ClientInterceptor|pass Wrapping\(\)"):
            stub.withInterceptors(wrong)
    with pytest.raises(TypeError, match=r"Intercepting\.interceptCall, got None"):
        stub.withInterceptors(Intercepting(lambda *_: None)).getShelf(query())


def test_an_on_close_that_raises_leaves_no_caller_waiting(serve, caplog):
    channel = ClientInterceptors.intercept(serve(), Wrapping(onClose=lambda *_: 1 / 0))
    with fails("CANCELLED", "Failed to call onClose.") as caught:
        DepotGrpc.newBlockingStub(channel).getShelf(query())
    assert type(caught.value.getCause()) is ZeroDivisionError
    with fails("CANCELLED"):
        list(DepotGrpc.newBlockingStub(channel).listShelves(query(2)))
    with pytest.raises(ExecutionException, match="CANCELLED"):
        DepotGrpc.newFutureStub(channel).getShelf(query()).get(WAIT, SECONDS)
    assert "ZeroDivisionError" in caplog.text


def test_ctrl_c_in_a_listener_cancels_a_blocking_call(serve):
    def interrupt(*_):
        raise KeyboardInterrupt

    channel = serve(getShelf=lambda _, out: out.onNext(shelf()) or out.onCompleted())
    stub = DepotGrpc.newBlockingStub(channel)
    with pytest.raises(KeyboardInterrupt):
        stub.withInterceptors(Wrapping(onMessage=interrupt)).getShelf(query())
    assert channel.shutdown().awaitTermination(WAIT, SECONDS)
    eventually(lambda: not busy_threads())


def test_where_and_in_which_context_listeners_run(owned):
    def note(self, message):
        seen.put((threading.current_thread().name, key.get()))
        self.delegate().onMessage(message)

    key, seen = Context.key("key"), queue.SimpleQueue()
    server = owned(loopback().addService(Depot()).build().start())
    builder = ManagedChannelBuilder.forAddress("127.0.0.1", server.getPort())
    builder.usePlaintext().intercept(Wrapping(onMessage=note))
    with ThreadPoolExecutor(1, "wide") as wide, ThreadPoolExecutor(1, "own") as own:
        channel = owned(builder.executor(wide).build())
        later = DepotGrpc.newFutureStub(channel)
        for call, thread in (
            (lambda: later.getShelf(query()).get(), "wide_0"),
            (lambda: later.withExecutor(own).getShelf(query()).get(), "own_0"),
            (
                lambda: DepotGrpc.newBlockingStub(channel).getShelf(query()),
                threading.current_thread().name,
            ),
        ):
            Context.current().withValue(key, "value").run(call)
            assert seen.get_nowait() == (thread, "value")
    # An executor that has been shut down loses no call.
    assert later.getShelf(query(1)).get(WAIT, SECONDS) == shelf(1)


def test_headers_are_captured_only_if_the_server_sent_some(blocking):
    headers, trailers = AtomicReference(), AtomicReference()
    capture = MetadataUtils.newCaptureMetadataInterceptor(headers, trailers)
    refusal = Status.NOT_FOUND.asException(metadata((USER, "a")))
    stub = blocking(listShelves=lambda _, out: out.onError(refusal))
    stub = stub.withInterceptors(capture)
    stub.getShelf(query())
    assert headers.get() is not None and trailers.get() is not None
    with fails("NOT_FOUND"):
        stub.listShelves(query()).next()
    assert trailers.get().get(USER) == "a"
    assert headers.get() is None or not headers.get().keys()


def test_empty_headers_arrive_before_any_response(serve):
    class Early(ServerInterceptor):
        def interceptCall(self, call, headers, next):
            call.sendHeaders(Metadata())
            return next.startCall(call, headers)

    channel = serve(ServerInterceptors.intercept(Depot(), Early()))
    assert started(channel, BROWSE)[1].take() == "headers"


@pytest.mark.parametrize("event", ["onReady", "onHeaders"])
def test_an_upload_under_a_lock_that_a_first_callback_needs(plain, monkeypatch, event):
    def wait(self, *arguments):
        with lock:
            getattr(self.delegate(), event)(*arguments)

    monkeypatch.setattr(back_pressure, "PATIENCE", 0.1)
    lock, seen, request = threading.Lock(), Recorder(), test_load.large_query()
    stub = DepotGrpc.newStub(plain(test_load.echo_service()))
    with lock:
        requests = stub.withInterceptors(Wrapping(**{event: wait})).browse(seen)
        for _ in range(test_load.MANY):
            requests.onNext(request)
    requests.onCompleted()
    assert len(seen.rest()) == test_load.MANY


ENDS = {
    "cancel": "CANCELLED",
    "context": "CANCELLED",
    "deadline": "DEADLINE_EXCEEDED",
    "shutdownNow": "UNAVAILABLE",
}


@pytest.mark.parametrize("end", ENDS)
@pytest.mark.parametrize("responses", [None, 1, 3])
def test_a_call_that_waits_for_its_user_can_still_end(serve, end, responses):
    """It lacks its request, or has responses that were never asked for."""
    channel, options = serve(), CallOptions.DEFAULT
    if end == "deadline":
        options = options.withDeadlineAfter(300, MILLISECONDS)
    context = Context.current().withCancellation()
    call, heard = context.call(lambda: started(channel, LIST, options))
    if responses:
        call.sendMessage(query(responses))
        call.halfClose()
        if end != "deadline":
            assert heard.take() == "headers"
            eventually(lambda: not busy_threads())
    if end == "cancel":
        call.cancel("enough", None)
    elif end == "context":
        context.cancel(None)
    elif end == "shutdownNow":
        channel.shutdownNow()
    status = next(each for each in iter(heard.take, None) if each != "headers")
    assert status.getCode().name() == ENDS[end]
    assert channel.shutdown().awaitTermination(WAIT, SECONDS)


def test_a_call_that_started_before_shutdown_may_finish(serve):
    channel = serve()
    call, heard = started(channel, GET)
    assert not channel.shutdown().awaitTermination(50, MILLISECONDS)
    call.request(1)
    call.sendMessage(query(1))
    call.halfClose()
    assert [heard.take(), heard.take(), heard.code()] == ["headers", shelf(1), "OK"]
    assert channel.awaitTermination(WAIT, SECONDS)


@pytest.mark.parametrize("count", [0, 2])
def test_a_unary_call_needs_exactly_one_request(serve, count):
    call, heard = started(serve(), GET)
    for _ in range(count):
        call.sendMessage(query())
    call.halfClose()
    assert heard.code() == "INTERNAL"


def test_compression_that_cannot_be_had(serve):
    channel = serve()
    _, heard = started(channel, BROWSE, CallOptions.DEFAULT.withCompression("zstd"))
    assert heard.take().getDescription() == "Unable to find compressor by name zstd"
    call, _ = started(channel, BROWSE, CallOptions.DEFAULT.withCompression("gzip"))
    call.setMessageCompression(True)
    with pytest.raises(UnsupportedOperationException, match="all requests"):
        call.setMessageCompression(False)


def test_a_finished_call_is_not_kept(serve):
    def watch(method, options, next):
        calls.add(call := next.newCall(method, options))
        return call

    calls = weakref.WeakSet()
    stub = DepotGrpc.newBlockingStub(serve()).withInterceptors(Intercepting(watch))
    stub = stub.withDeadlineAfter(1000, SECONDS)
    with Context.current().withCancellation() as context:
        context.run(lambda: (stub.getShelf(query()), [*stub.listShelves(query(3))]))
        eventually(lambda: gc.collect() >= 0 and not calls)


@pytest.mark.parametrize("interceptors", [(), (Wrapping(),)])
def test_a_writer_learns_of_the_end_without_reading(serve, interceptors):
    def browse(out):
        out.onNext(shelf(1))
        out.onNext(shelf(2))
        out.onCompleted()
        return Recorder()

    stub = DepotGrpc.newBlockingV2Stub(serve(browse=browse))
    call = stub.withInterceptors(*interceptors).browse()
    eventually(lambda: not call.write(query(), WAIT, SECONDS))
    assert [*call] == [shelf(1), shelf(2)]


def test_an_interceptor_cancels_a_blocking_call_from_another_thread(blocking):
    def keep(method, options, next):
        calls.append(next.newCall(method, options))
        return calls[0]

    calls = []
    stub = blocking(getShelf=lambda *_: calls[0].cancel("enough", None))
    with fails("CANCELLED", "enough"):
        stub.withInterceptors(Intercepting(keep)).getShelf(query())
