"""Common.java, line by line."""

import queue

from generated.java.io.grpc import ManagedChannelBuilder, Status
from generated.java.io.grpc.netty import NettyServerBuilder
from generated.java.io.grpc.stub import StreamObserver
from generated.java.java.net import InetSocketAddress
from generated.java.java.util.concurrent import TimeUnit
from generated.java.relay import Note, RelayGrpc

PATIENCE = 45


def start(service):
    address = InetSocketAddress("127.0.0.1", 0)
    return NettyServerBuilder.forAddress(address).addService(service).build().start()


def reply(responses, note):
    responses.onNext(note)
    responses.onCompleted()


def builder(port):
    return ManagedChannelBuilder.forAddress("127.0.0.1", int(port)).usePlaintext()


def patient(stub):
    return stub.withDeadlineAfter(PATIENCE, TimeUnit.SECONDS)


def blocking(channel):
    return patient(RelayGrpc.newBlockingStub(channel))


def note(text, number):
    return padded(text, number, 0)


def padded(text, number, size):
    return (
        Note.newBuilder().setText(text).setNumber(number).setPadding("x" * size).build()
    )


def show(note):
    return f"{{{note.getText()} {note.getNumber()} {len(note.getPadding())}}}"


def code(error):
    return Status.fromThrowable(error).getCode().name()


def explain(error):
    return f"{code(error)} {Status.fromThrowable(error).getDescription()}"


def outcome(call):
    try:
        return show(call())
    except Exception as error:
        return code(error)


def explained(call):
    try:
        return show(call())
    except Exception as error:
        return f"{type(error).__name__} {explain(error)}"


def print_(label, text):
    print(f"{label}: {text}", flush=True)


class Events(StreamObserver):
    def __init__(self):
        self.queue = queue.Queue()

    def onNext(self, note):
        self.queue.put(show(note))

    def onError(self, error):
        self.queue.put(explain(error))

    def onCompleted(self):
        self.queue.put("end")

    def next(self):
        return self.queue.get()

    def rest(self):
        text = self.next()
        return f"{text} {self.rest()}" if text.startswith("{") else text


class Echo(StreamObserver):
    def __init__(self, responses):
        self.responses = responses

    def onNext(self, note):
        self.responses.onNext(note)

    def onError(self, error):
        pass

    def onCompleted(self):
        self.responses.onCompleted()
