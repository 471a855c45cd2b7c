"""EventClient.java, line by line."""

import queue
import sys
import threading

from generated.java.com.example.showcase import DepotGrpc, Shelf, ShelfQuery
from generated.java.com.google.protobuf import TextFormat
from generated.java.io.grpc import (
    CallCredentials,
    CallOptions,
    ClientCall,
    ClientInterceptor,
    ClientInterceptors,
    ConnectivityState,
    Context,
    ForwardingClientCall,
    ForwardingClientCallListener,
    ManagedChannelBuilder,
    Metadata,
    Status,
    StatusException,
    StatusRuntimeException,
)
from generated.java.io.grpc.stub import ClientResponseObserver
from generated.java.java.lang import IllegalStateException, RuntimeException
from generated.java.java.util.concurrent import CountDownLatch

USER = Metadata.Key.of("user", Metadata.ASCII_STRING_MARSHALLER)
TAG = CallOptions.Key.createWithDefault("tag", "none")
events = []
note = events.append
raisesIn = ""
channel = None


class Tasks(queue.Queue):
    execute = queue.Queue.put


tasks = Tasks()


def main(ports):
    global channel, raisesIn
    builder = ManagedChannelBuilder.forAddress("127.0.0.1", int(ports[0]))
    managed = builder.usePlaintext().intercept(Watcher("channel")).build()
    note(managed.getState(False).name())
    changed = CountDownLatch(1)
    managed.notifyWhenStateChanged(ConnectivityState.IDLE, changed.countDown)
    DepotGrpc.newBlockingStub(managed).getShelf(query(1))
    changed.await_()
    note(managed.getState(False).name())
    print_("first call")
    channel = ClientInterceptors.intercept(managed, Watcher("stub"))
    for number in (1, 404, 402, 408):
        observe("unary", number)
        observe("server streaming", number)
        observe("client streaming", number)
        observe("bidi", number)
        future(number)
        blocking(number)
        iterator(number)
        stream(number)
    for event in ("onReady", "onHeaders", "onMessage"):
        raisesIn = f"stub {event}"
        observe("bidi", 1)
    raisesIn = ""
    credentials("apply", lambda applier: applier.apply(user("token")))
    credentials(
        "later", lambda a: threading.Thread(None, a.apply, args=[user("late")]).start()
    )
    credentials("fail", lambda a: a.fail(Status.UNAUTHENTICATED.withDescription("no")))
    credentials("odd code", lambda a: a.fail(Status.NOT_FOUND.withDescription("no")))
    credentials("raise", lambda _: 1 / 0)
    byHand()
    managed.shutdown()
    get(DepotGrpc.newBlockingStub(channel), 1)
    print_("after shutdown")


def observe(kind, number):
    stub = DepotGrpc.newStub(channel).withExecutor(tasks).withOption(TAG, kind)
    seen = Observer()
    if kind == "unary":
        stub.getShelf(query(number), seen)
    if kind == "server streaming":
        stub.listShelves(query(number), seen)
    if kind == "client streaming":
        stub.countParcels(seen)
        runUntil("stub onReady")
        seen.call.onNext(Shelf.newBuilder().setNumber(number).build())
        seen.call.onCompleted()
    if kind == "bidi":
        stub.browse(seen)
        runUntil("stub onReady")
        if raisesIn != "stub onReady":
            seen.call.onNext(query(number))
        if not raisesIn:
            if number != 404:
                runUntil("onNext")
            seen.call.onCompleted()
    if number == 408:
        if kind == "server streaming":
            runUntil("onNext")
        seen.call.cancel("enough", None)
    runUntil("stub onClose")
    print_(f"{kind} {number}" + (raisesIn and f", raising in {raisesIn}"))


def future(number):
    stub = DepotGrpc.newFutureStub(channel).withExecutor(tasks)
    result = stub.getShelf(query(number))
    if number == 408:
        result.cancel(True)
    runUntil("stub onClose")
    note(f"cancelled {text(result.isCancelled())}")
    print_(f"future {number}")


def blocking(number):
    with Context.current().withCancellation() as context:
        if number == 408:
            context.cancel(None)
        context.run(lambda: get(DepotGrpc.newBlockingStub(channel), number))
    print_(f"blocking {number}")


def get(stub, number):
    try:
        note(f"returned {text(stub.getShelf(query(number)))}")
    except StatusRuntimeException as error:
        note(f"raised {text(error.getStatus())}")


def iterator(number):
    try:
        with Context.current().withCancellation() as context:
            stub = DepotGrpc.newBlockingStub(channel).withExecutor(tasks)
            shelves = context.call(lambda: stub.listShelves(query(number)))
            count = {404: 0, 1: 2}.get(number, 1)
            for index in range(1, count + 1):
                ends = index == count and number != 408
                runUntil(
                    "stub onClose" if ends else f"stub onMessage {{number: {index}"
                )
                note(f"read {text(shelves.hasNext())} {text(shelves.next())}")
            if number == 408:
                context.cancel(None)
            runUntil("stub onClose")
            note(f"more {text(shelves.hasNext())}")
    except StatusRuntimeException as error:
        note(f"raised {text(error.getStatus())}")
    print_(f"iterator {number}")


def stream(number):
    call = DepotGrpc.newBlockingV2Stub(channel).browse()
    try:
        call.write(query(number))
        if number != 404:
            note(f"read {text(call.read())}")
        if number == 408:
            call.cancel("enough", None)
        else:
            call.halfClose()
        note(f"more {text(call.hasNext())}")
    except StatusException as error:
        note(f"raised {text(error.getStatus())}")
    events[:] = [event for event in events if "onReady" not in event]
    events.sort(key=lambda event: " on" in event)
    print_(f"V2 {number}")


def credentials(title, answer):
    class Answering(CallCredentials):
        def applyRequestMetadata(self, info, executor, applier):
            host = info.getAuthority().split(":")[0]
            method = info.getMethodDescriptor().getBareMethodName()
            note(f"credentials {host} {method} {info.getSecurityLevel()}")
            answer(applier)

    get(DepotGrpc.newBlockingStub(channel).withCallCredentials(Answering()), 1)
    print_(f"credentials, {title}")


def byHand():
    options = CallOptions.DEFAULT.withExecutor(tasks)
    call = channel.newCall(DepotGrpc.getListShelvesMethod(), options)
    attempt(lambda: call.request(1))
    attempt(lambda: call.sendMessage(query(1)))
    attempt(call.halfClose)
    call.start(ClientCall.Listener(), user("by hand"))
    attempt(lambda: call.request(-1))
    call.sendMessage(query(1))
    call.halfClose()
    attempt(call.halfClose)
    attempt(lambda: call.sendMessage(query(1)))
    runUntil("stub onHeaders")
    for index in (1, 2):
        runFor(0.3)
        call.request(1)
        runUntil(f"stub onMessage {{number: {index}")
    runUntil("stub onClose")
    call.cancel("late", None)
    attempt(call.halfClose)
    print_("by hand")


def attempt(step):
    try:
        step()
    except RuntimeException as error:
        note(f"{type(error).__name__} {error.getMessage()}")


class Watcher(ClientInterceptor):
    def __init__(self, name):
        self.name = name

    def see(self, event, detail):
        note(f"{self.name} {event} {detail}".strip())
        if raisesIn == f"{self.name} {event}":
            raise IllegalStateException()

    def interceptCall(self, method, options, next):
        name, see, watched = self.name, self.see, self.watched
        see("interceptCall", f"{method.getType().name()} {options.getOption(TAG)}")

        class Call(ForwardingClientCall.SimpleForwardingClientCall):
            def start(self, listener, headers):
                see("start", text(headers))
                headers.put(USER, name)
                super().start(watched(listener), headers)

            def request(self, count):
                see("request", count)
                super().request(count)

            def sendMessage(self, message):
                see("sendMessage", text(message))
                super().sendMessage(message)

            def halfClose(self):
                see("halfClose", "")
                super().halfClose()

            def cancel(self, message, cause):
                see("cancel", message or "null")
                super().cancel(message, cause)

        return Call(next.newCall(method, options))

    def watched(self, listener):
        see = self.see

        class Listener(ForwardingClientCallListener.SimpleForwardingClientCallListener):
            def onReady(self):
                see("onReady", "")
                super().onReady()

            def onHeaders(self, headers):
                see("onHeaders", text(headers))
                super().onHeaders(headers)

            def onMessage(self, message):
                see("onMessage", text(message))
                super().onMessage(message)

            def onClose(self, status, trailers):
                see("onClose", f"{text(status)} {text(trailers)}")
                super().onClose(status, trailers)

        return Listener(listener)


class Observer(ClientResponseObserver):
    def beforeStart(self, call):
        note("beforeStart")
        self.call = call
        call.setOnReadyHandler(lambda: note("ready"))

    def onNext(self, value):
        note(f"onNext {text(value)}")

    def onError(self, error):
        note(f"onError {text(Status.fromThrowable(error))}")

    def onCompleted(self):
        note("onCompleted")


def runUntil(start):
    while not any(event.startswith(start) for event in events):
        tasks.get()()


def runFor(seconds):
    try:
        while True:
            tasks.get(timeout=seconds)()
    except queue.Empty:
        note("silence")


def print_(title):
    print(f"{title}: {'; '.join(events)}")
    events.clear()


def query(number):
    return ShelfQuery.newBuilder().setNumber(number).build()


def user(name):
    headers = Metadata()
    headers.put(USER, name)
    return headers


def text(value):
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Status):
        detail = "" if value.isOk() else f" {value.getDescription()}"
        return f"{value.getCode()}{detail}"
    if isinstance(value, Metadata):
        return f"[{','.join(value.getAll(USER) or ())}]"
    return f"{{{TextFormat.printer().printToString(value).strip()}}}"


main(sys.argv[1:])
