"""StandardClient.java, line by line."""

import sys

from generated.java.com.example.showcase import DepotGrpc, ShelfQuery
from generated.java.com.google.rpc import BadRequest, RetryInfo
from generated.java.io.grpc import ManagedChannelBuilder, StatusRuntimeException
from generated.java.io.grpc.health.v1 import HealthCheckRequest, HealthGrpc
from generated.java.io.grpc.protobuf import ProtoUtils, StatusProto

port = int(sys.argv[1])
channel = ManagedChannelBuilder.forAddress("127.0.0.1", port).usePlaintext().build()
health = HealthGrpc.newBlockingStub(channel)
depot = HealthCheckRequest.newBuilder().setService("depot").build()
watch = health.watch(depot)
print("watch " + watch.next().getStatus().name())
for number in (1, 2, 1, 3):
    query = ShelfQuery.newBuilder().setNumber(number).build()
    try:
        DepotGrpc.newBlockingStub(channel).getShelf(query)
    except StatusRuntimeException as error:
        status = StatusProto.fromThrowable(error)
        print(error.getMessage())
        print(status, end="")
        print(status.getDetails(0).unpack(BadRequest), end="")
        print(status.getDetails(1).unpack(RetryInfo), end="")
        print(error.getTrailers().get(ProtoUtils.keyForProto(query)), end="")
    print("watch " + watch.next().getStatus().name())
    try:
        print("check " + health.check(depot).getStatus().name())
    except StatusRuntimeException as error:
        print("check " + error.getMessage())
        print(StatusProto.fromThrowable(error), end="")
channel.shutdownNow()
