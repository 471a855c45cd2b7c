"""The public names of `io.grpc.protobuf`, by package and runtime module."""

PUBLIC = {
    "io.grpc.protobuf": {
        "grpc.proto_utils": "ProtoUtils",
        "grpc.status_proto": "StatusProto",
    },
    "io.grpc.protobuf.services": {
        "grpc.health": "HealthStatusManager",
        "grpc.reflection": "ProtoReflectionService ProtoReflectionServiceV1",
    },
}
