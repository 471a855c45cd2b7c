"""StandardServer.java, line by line."""

import sys

from generated.java.com.example.showcase import DepotGrpc
from generated.java.com.google.protobuf import Any
from generated.java.com.google.protobuf.util import Durations
from generated.java.com.google.rpc import BadRequest, Code, RetryInfo, Status
from generated.java.io.grpc import Metadata
from generated.java.io.grpc.health.v1 import HealthCheckResponse
from generated.java.io.grpc.netty import NettyServerBuilder
from generated.java.io.grpc.protobuf import ProtoUtils, StatusProto
from generated.java.io.grpc.protobuf.services import HealthStatusManager
from generated.java.java.net import InetSocketAddress

health = HealthStatusManager()


class StandardServer(DepotGrpc.DepotImplBase):
    def getShelf(self, request, responses):
        match request.getNumber():
            case 1:
                health.setStatus("depot", HealthCheckResponse.ServingStatus.SERVING)
            case 2:
                health.clearStatus("depot")
            case _:
                health.enterTerminalState()
        bad = BadRequest.newBuilder()
        bad.addFieldViolationsBuilder().setField("number").setDescription("too high")
        retry = RetryInfo.newBuilder().setRetryDelay(Durations.fromMillis(1500))
        status = Status.newBuilder().setCode(Code.INVALID_ARGUMENT_VALUE)
        status.setMessage("größer")
        status.addDetails(Any.pack(bad.build())).addDetails(Any.pack(retry.build()))
        trailers = Metadata()
        trailers.put(ProtoUtils.keyForProto(request), request)
        responses.onError(
            StatusProto.toStatusRuntimeException(status.build(), trailers)
        )


builder = NettyServerBuilder.forAddress(InetSocketAddress("127.0.0.1", 0))
builder.addService(StandardServer()).addService(health.getHealthService())
server = builder.build().start()
print(server.getPort(), flush=True)
sys.stdin.read()
