"""The public names of gRPC's server side, by package and runtime module."""

PUBLIC = {
    "io.grpc": {
        "grpc.attributes": "Attributes SecurityLevel",
        "grpc.call_contexts": "Contexts",
        "grpc.context": "Context Deadline",
        "grpc.forwarding": "ForwardingServerCall ForwardingServerCallListener",
        "grpc.interceptors": "ServerCall ServerCallHandler ServerInterceptor",
        "grpc.method_definitions": "ServerMethodDefinition",
        "grpc.registries": "HandlerRegistry",
        "grpc.servers": "Server ServerBuilder",
        "grpc.services": "BindableService ServerInterceptors ServerServiceDefinition",
        "grpc.status": "Status StatusException StatusRuntimeException",
    },
    "io.grpc.inprocess": {
        "grpc.addresses": "InProcessSocketAddress",
        "grpc.in_process": "InProcessChannelBuilder InProcessServerBuilder",
    },
    "io.grpc.netty": {"grpc.servers": "NettyServerBuilder"},
    "io.grpc.stub": {"grpc.handlers": "ServerCalls"},
    "io.grpc.testing": {"grpc.cleanup_rule": "GrpcCleanupRule"},
    "io.grpc.util": {"grpc.registries": "MutableHandlerRegistry"},
    "java.net": {"grpc.addresses": "InetSocketAddress"},
    "java.security.cert": {"grpc.tls_session": "X509Certificate"},
    "javax.net.ssl": {"grpc.tls_session": "SSLPeerUnverifiedException SSLSession"},
}
