"""LoadClient.java, line by line."""

import collections
import queue
import sys

from common import (
    PATIENCE,
    blocking,
    builder,
    code,
    note,
    outcome,
    padded,
    patient,
    print_,
    show,
)

from generated.java.io.grpc.stub import StreamObserver
from generated.java.java.util.concurrent import CountDownLatch, TimeUnit
from generated.java.relay import RelayGrpc

CALLS = 5000
NOTES = 4000
NEWS = 2000


def main(ports):
    channel = builder(ports[0]).build()
    other = builder(ports[0]).build()
    crowd(channel)
    echo(channel)
    broadcast(channel, other)
    channel.shutdownNow()
    other.shutdownNow()


def crowd(channel):
    stub = patient(RelayGrpc.newFutureStub(channel))
    futures = [stub.ask(note("crowd", number)) for number in range(CALLS)]
    counts = collections.Counter()
    for number in range(CALLS):
        text = outcome(futures[number].get)
        counts["answered" if text == show(note("crowd", number)) else text] += 1
    for text, count in sorted(counts.items()):
        print_("crowd", f"{count} {text}")


def echo(channel):
    doubler = Doubler()
    doubler.requests = patient(RelayGrpc.newStub(channel)).chat(doubler)
    doubler.requests.onNext(padded("echo", 0, 10_000))
    print_("echo", doubler.result.get())


def broadcast(channel, other):
    idle = blocking(other).watch(note("", 0))
    idle.next()
    readers = [Reader(), Reader()]
    for reader in readers:
        patient(RelayGrpc.newStub(channel)).watch(note("", 0), reader)
        reader.welcomed.await_(PATIENCE, TimeUnit.SECONDS)
    print_(
        "broadcast, sender",
        outcome(lambda: blocking(channel).ask(note("broadcast", NEWS))),
    )
    for reader in readers:
        print_("broadcast, reader", reader.result.get())
    late = Reader()
    try:
        for each in idle:
            late.onNext(each)
        late.onCompleted()
    except Exception as error:
        late.onError(error)
    print_("broadcast, late reader", late.result.get())


class Reader(StreamObserver):
    def __init__(self):
        self.welcomed = CountDownLatch(1)
        self.result = queue.Queue()
        self.count = 0

    def onNext(self, note):
        self.welcomed.countDown()
        if note.getNumber() == self.count and len(note.getPadding()) == 10_000:
            self.count += 1

    def onError(self, error):
        self.result.put(f"{self.count} {code(error)}")

    def onCompleted(self):
        self.result.put(f"{self.count} end")


class Doubler(Reader):
    requests = None
    sent = 1

    def onNext(self, note):
        super().onNext(note)
        for _ in range(min(2, NOTES - self.sent)):
            self.requests.onNext(padded("echo", self.sent, 10_000))
            self.sent += 1
        if self.count == NOTES:
            self.requests.onCompleted()


if __name__ == "__main__":
    main(sys.argv[1:])
