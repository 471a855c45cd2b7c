"""The public names of gRPC's server side, by package and runtime module."""

PUBLIC = {
    "io.grpc": {
        "grpc.attributes": "Attributes",
        "grpc.context": "Context Deadline",
        "grpc.forwarding": "ForwardingServerCall",
        "grpc.interceptors": "Contexts ServerCall ServerCallHandler ServerInterceptor",
        "grpc.servers": "Server ServerBuilder",
        "grpc.services": "BindableService ServerInterceptors ServerServiceDefinition",
        "grpc.status": "Status StatusException StatusRuntimeException",
    },
    "io.grpc.netty": {"grpc.servers": "NettyServerBuilder"},
    "java.net": {"grpc.addresses": "InetSocketAddress"},
}
