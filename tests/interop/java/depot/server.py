"""DepotServer.java, line by line."""

import sys

from generated.java.com.example.showcase import DepotGrpc, Shelf, Tally
from generated.java.io.grpc import (
    Context,
    Contexts,
    Metadata,
    ServerInterceptor,
    Status,
)
from generated.java.io.grpc.netty import NettyServerBuilder
from generated.java.io.grpc.stub import StreamObserver
from generated.java.java.net import InetSocketAddress

MISSING = 404
SILENT = 408
BROKEN = 500
CLERK = Context.keyWithDefault("clerk", "nobody")


def main():
    depot = start(DepotServer())
    bare = start(DepotGrpc.DepotImplBase())
    print(depot.getPort(), bare.getPort(), flush=True)
    sys.stdin.read()
    depot.shutdownNow()
    bare.shutdownNow()


def start(service):
    address = InetSocketAddress("127.0.0.1", 0)
    return (
        NettyServerBuilder.forAddress(address)
        .addService(service)
        .intercept(Reception())
        .build()
        .start()
    )


class Reception(ServerInterceptor):
    def interceptCall(self, call, headers, next):
        clerk = headers.get(Metadata.Key.of("clerk", Metadata.ASCII_STRING_MARSHALLER))
        return Contexts.interceptCall(
            Context.current().withValue(CLERK, clerk), call, headers, next
        )


def shelf(number):
    pace = "no hurry" if Context.current().getDeadline() is None else "urgent"
    return (
        Shelf.newBuilder()
        .setNumber(number)
        .addLabels(CLERK.get())
        .addLabels(pace)
        .build()
    )


def missing():
    trailers = Metadata()
    trailers.put(Metadata.Key.of("hint", Metadata.ASCII_STRING_MARSHALLER), "try 1")
    trailers.put(Metadata.Key.of("hint", Metadata.ASCII_STRING_MARSHALLER), "try 2")
    trailers.put(Metadata.Key.of("map-bin", Metadata.BINARY_BYTE_MARSHALLER), b"\0\xff")
    return Status.NOT_FOUND.withDescription("100% not in the café").asRuntimeException(
        trailers
    )


def check(number, responses):
    if number == BROKEN:
        raise RuntimeError("secret")
    if number == MISSING:
        responses.onError(missing())
    return number != MISSING and number != SILENT


class DepotServer(DepotGrpc.DepotImplBase):
    def getShelf(self, query, responses):
        if check(query.getNumber(), responses):
            responses.onNext(shelf(query.getNumber()))
            responses.onCompleted()

    def listShelves(self, query, responses):
        for number in range(query.getNumber(), query.getNumber() + 3):
            if not check(number, responses):
                return
            responses.onNext(shelf(number))
        responses.onCompleted()

    def countParcels(self, responses):
        class Shelves(StreamObserver):
            parcels = 0
            isOpen = True

            def onNext(self, shelf):
                wasOpen = self.isOpen
                self.isOpen = False
                self.isOpen = wasOpen and check(shelf.getNumber(), responses)
                self.parcels += shelf.getLabelsCount()

            def onError(self, error):
                pass

            def onCompleted(self):
                if self.isOpen:
                    responses.onNext(
                        Tally.newBuilder().setParcels(self.parcels).build()
                    )
                    responses.onCompleted()

        return Shelves()

    def browse(self, responses):
        class Queries(StreamObserver):
            isOpen = True

            def onNext(self, query):
                self.isOpen = self.isOpen and check(query.getNumber(), responses)
                if self.isOpen:
                    responses.onNext(shelf(query.getNumber()))

            def onError(self, error):
                pass

            def onCompleted(self):
                if self.isOpen:
                    responses.onCompleted()

        return Queries()


if __name__ == "__main__":
    main()
