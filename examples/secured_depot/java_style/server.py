"""A depot that asks for a token, reports its health, and says what was wrong."""

import hmac
from collections.abc import Mapping, Sequence
from typing import TypeVar

from generated.java.com.example.showcase import DepotGrpc, Shelf, ShelfQuery
from generated.java.com.google import rpc
from generated.java.com.google.protobuf import Any, Message
from generated.java.io.grpc import (
    Metadata,
    ServerBuilder,
    ServerCall,
    ServerCallHandler,
    ServerInterceptor,
    ServerInterceptors,
    Status,
    StatusRuntimeException,
)
from generated.java.io.grpc.health.v1 import HealthCheckResponse
from generated.java.io.grpc.protobuf import StatusProto
from generated.java.io.grpc.protobuf.services import HealthStatusManager
from generated.java.io.grpc.stub import StreamObserver

AUTHORIZATION = Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER)

ReqT = TypeVar("ReqT")
RespT = TypeVar("RespT")


class Shelves(DepotGrpc.DepotImplBase):
    def __init__(self, labels: Mapping[int, Sequence[str]]) -> None:
        self._labels = labels

    def getShelf(
        self, request: ShelfQuery, responseObserver: StreamObserver[Shelf]
    ) -> None:
        number = request.getNumber()
        if number < 1:
            bad = rpc.BadRequest.newBuilder()
            violation = bad.addFieldViolationsBuilder()
            violation.setField("number").setDescription("starts at 1")
            responseObserver.onError(
                _failure(rpc.Code.INVALID_ARGUMENT, "bad query", bad.build())
            )
        elif number not in self._labels:
            missing = rpc.ResourceInfo.newBuilder()
            missing.setResourceType("shelf").setResourceName(str(number))
            responseObserver.onError(
                _failure(rpc.Code.NOT_FOUND, "no such shelf", missing.build())
            )
        else:
            shelf = Shelf.newBuilder().setNumber(number)
            responseObserver.onNext(shelf.addAllLabels(self._labels[number]).build())
            responseObserver.onCompleted()


def _failure(code: rpc.Code, message: str, detail: Message) -> StatusRuntimeException:
    status = rpc.Status.newBuilder().setCode(code.getNumber()).setMessage(message)
    status.addDetails(Any.pack(detail))
    return StatusProto.toStatusRuntimeException(status.build())


class CheckToken(ServerInterceptor):
    def __init__(self, token: str) -> None:
        self._expected = f"Bearer {token}".encode()

    def interceptCall(
        self,
        call: ServerCall[ReqT, RespT],
        headers: Metadata,
        next: ServerCallHandler[ReqT, RespT],
    ) -> ServerCall.Listener[ReqT]:
        given = headers.get(AUTHORIZATION) or ""
        # Unlike `==`, this does not tell by its speed how much of a guess was right.
        if hmac.compare_digest(given.encode(), self._expected):
            return next.startCall(call, headers)
        call.close(Status.UNAUTHENTICATED.withDescription("no valid token"), Metadata())
        return ServerCall.Listener()


def addServices(
    builder: ServerBuilder, depot: DepotGrpc.DepotImplBase, token: str
) -> HealthStatusManager:
    """What to serve. Only the depot needs the token, so that probes can do without."""
    health = HealthStatusManager()
    health.setStatus(DepotGrpc.SERVICE_NAME, HealthCheckResponse.ServingStatus.SERVING)
    builder.addService(health.getHealthService())
    builder.addService(ServerInterceptors.intercept(depot, CheckToken(token)))
    return health
