"""EventServer.java, line by line."""

import logging

from generated.java.com.example.showcase import DepotGrpc, Shelf, Tally
from generated.java.io.grpc import (
    Context,
    Contexts,
    ForwardingServerCall,
    ForwardingServerCallListener,
    Metadata,
    ServerCall,
    ServerInterceptor,
    ServerInterceptors,
    Status,
)
from generated.java.io.grpc.netty import NettyServerBuilder
from generated.java.io.grpc.stub import StreamObserver
from generated.java.java.lang import IllegalStateException
from generated.java.java.net import InetSocketAddress

PLAN_HEADER = Metadata.Key.of("plan", Metadata.ASCII_STRING_MARSHALLER)
PLAN = Context.key("plan")


def main():
    logging.disable()
    service = ServerInterceptors.interceptForward(
        Depot(), Gate(), Tracer("third"), Tracer("fourth")
    )
    server = (
        NettyServerBuilder.forAddress(InetSocketAddress("127.0.0.1", 0))
        .addService(service)
        .intercept(Tracer("second"))
        .intercept(Tracer("first"))
        .build()
        .start()
    )
    say(server.getPort())
    server.awaitTermination()


def say(*words):
    spelled = {None: "null", True: "true", False: "false"}
    print(" ".join(spelled.get(each, str(each)) for each in words), flush=True)


class Gate(ServerInterceptor):
    def interceptCall(self, call, headers, next):
        plan = headers.get(PLAN_HEADER)
        say("gate", call.getAuthority(), call.getSecurityLevel())
        if plan == "refuse":
            call.close(Status.UNAUTHENTICATED, Metadata())
            return ServerCall.Listener()
        context = Context.current().withValue(PLAN, plan)
        return Contexts.interceptCall(context, call, headers, next)


class Tracer(ServerInterceptor):
    def __init__(self, name):
        self.name = name

    def interceptCall(self, call, headers, next):
        name = self.name

        def note(*event):
            say(name, *event, "in", PLAN.get())

        class Traced(ForwardingServerCall.SimpleForwardingServerCall):
            def request(self, count):
                note(f"request {count}")
                super().request(count)

            def sendHeaders(self, sent):
                note("sendHeaders")
                super().sendHeaders(sent)

            def sendMessage(self, message):
                note("sendMessage")
                super().sendMessage(message)

            def close(self, status, trailers):
                note("close", status.getCode(), status.getDescription())
                super().close(status, trailers)

        class Hearing(ForwardingServerCallListener.SimpleForwardingServerCallListener):
            def onReady(self):
                note("onReady")
                super().onReady()

            def onMessage(self, message):
                note("onMessage")
                super().onMessage(message)

            def onHalfClose(self):
                note("onHalfClose")
                super().onHalfClose()

            def onCancel(self):
                note("onCancel", call.isCancelled())
                super().onCancel()
                say(name, "is over")

            def onComplete(self):
                note("onComplete", Context.current().isCancelled())
                super().onComplete()
                say(name, "is over")

        note("interceptCall")
        listener = next.startCall(Traced(call), headers)
        note("started")
        return Hearing(listener)


class Depot(DepotGrpc.DepotImplBase):
    def getShelf(self, request, out):
        watch(out)
        answer(out, Shelf.getDefaultInstance())

    def listShelves(self, request, out):
        watch(out)
        out.onNext(Shelf.getDefaultInstance())
        answer(out, Shelf.getDefaultInstance())

    def countParcels(self, out):
        watch(out)
        return Reader(lambda: None, lambda: answer(out, Tally.getDefaultInstance()))

    def browse(self, out):
        watch(out)
        shelf = Shelf.getDefaultInstance()
        return Reader(lambda: out.onNext(shelf), lambda: answer(out, shelf))


def watch(out):
    say("handler in", PLAN.get())
    out.setOnCancelHandler(lambda: say("cancel handler in", PLAN.get()))
    out.setOnCloseHandler(lambda: say("close handler in", PLAN.get()))


def answer(out, response):
    match PLAN.get():
        case "wait":
            say("waiting")
        case "raise":
            raise IllegalStateException()
        case "fail":
            out.onError(Status.NOT_FOUND.withDescription("gone").asRuntimeException())
        case "say nothing":
            out.onCompleted()
        case _:
            out.onNext(response)
            out.onCompleted()


class Reader(StreamObserver):
    def __init__(self, each, last):
        self.each, self.last = each, last

    def onNext(self, request):
        self.each()
        say("observer onNext")

    def onError(self, error):
        say("observer onError", error.getMessage())

    def onCompleted(self):
        say("observer onCompleted")
        self.last()


main()
