"""A working Depot, and what the tests watch it with."""

import contextlib
import queue
import time

import pytest

from generated.java.com.example.showcase import DepotGrpc, Shelf, ShelfQuery, Tally
from generated.java.io.grpc import Metadata, StatusRuntimeException
from generated.java.io.grpc.netty import NettyServerBuilder
from generated.java.io.grpc.stub import StreamObserver
from generated.java.java.net import InetSocketAddress
from generated.java.java.util.concurrent import TimeUnit

WAIT = 30
"""Seconds; only a failing test waits this long."""
SECONDS, MILLISECONDS = TimeUnit.SECONDS, TimeUnit.MILLISECONDS
USER = Metadata.Key.of("User", Metadata.ASCII_STRING_MARSHALLER)
BLOB = Metadata.Key.of("blob-bin", Metadata.BINARY_BYTE_MARSHALLER)


def loopback(port=0, *credentials):
    address = InetSocketAddress("127.0.0.1", port)
    return NettyServerBuilder.forAddress(address, *credentials)


def query(number=0):
    return ShelfQuery.newBuilder().setNumber(number).build()


def shelf(number=0, *labels):
    return Shelf.newBuilder().setNumber(number).addAllLabels(labels).build()


def metadata(*pairs):
    result = Metadata()
    for key, value in pairs:
        result.put(key, value)
    return result


def eventually(condition):
    end = time.monotonic() + WAIT
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.005)


@contextlib.contextmanager
def fails(code, description=..., kind=StatusRuntimeException):
    with pytest.raises(kind) as caught:
        yield caught
    assert caught.value.getStatus().getCode().name() == code
    assert description in (..., caught.value.getStatus().getDescription())


class Recorder(StreamObserver):
    """Queues each message, and then the error or "completed"."""

    def __init__(self):
        self.events = queue.SimpleQueue()

    def onNext(self, value):
        self.events.put(value)

    def onError(self, error):
        self.events.put(error)

    def onCompleted(self):
        self.events.put("completed")

    def take(self):
        event = self.events.get(timeout=WAIT)
        if isinstance(event, Exception):
            raise event
        return event

    def rest(self):
        return list(iter(self.take, "completed"))


class Relay(StreamObserver):
    def __init__(self, on_next, on_completed):
        self._on_next, self._on_completed = on_next, on_completed

    def onNext(self, value):
        self._on_next(value)

    def onError(self, error):
        pass

    def onCompleted(self):
        self._on_completed()


class Depot(DepotGrpc.DepotImplBase):
    def getShelf(self, request, responseObserver):
        responseObserver.onNext(shelf(request.getNumber()))
        responseObserver.onCompleted()

    def listShelves(self, request, responseObserver):
        for number in range(request.getNumber()):
            responseObserver.onNext(shelf(number))
        responseObserver.onCompleted()

    def countParcels(self, responseObserver):
        labels = []

        def finish():
            responseObserver.onNext(Tally.newBuilder().setParcels(len(labels)).build())
            responseObserver.onCompleted()

        return Relay(lambda each: labels.extend(each.getLabelsList()), finish)

    def browse(self, responseObserver):
        return Relay(
            lambda each: responseObserver.onNext(shelf(each.getNumber())),
            responseObserver.onCompleted,
        )
