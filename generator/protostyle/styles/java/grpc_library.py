"""The public names of the gRPC runtime, by package and runtime module."""

CLIENT = {
    "com.google.common.util.concurrent": {
        "grpc.threads.futures": """AbstractFuture FutureCallback Futures
            ListenableFuture SettableFuture""",
        "grpc.threads.pool": "MoreExecutors",
    },
    "io.grpc": {
        "grpc.client.call_credentials": "CallCredentials CompositeCallCredentials",
        "grpc.client.call_options": "CallOptions",
        "grpc.client.channel_builder": "ManagedChannelBuilder",
        "grpc.client.channels": "Channel ClientInterceptor ManagedChannel",
        "grpc.client.client_call": "ClientCall",
        "grpc.client.forwarding": "ForwardingClientCall ForwardingClientCallListener",
        "grpc.client.interceptors": "ClientInterceptors",
        "grpc.client.connectivity": "ConnectivityState",
        "grpc.common.credentials": """ChannelCredentials InsecureChannelCredentials
            InsecureServerCredentials ServerCredentials TlsChannelCredentials
            TlsServerCredentials""",
        "grpc.common.descriptors": "MethodDescriptor ServiceDescriptor",
        "grpc.entry": "Grpc",
        "grpc.common.metadata": "Metadata",
    },
    "io.grpc.stub": {
        "grpc.client.blocking": "BlockingClientCall",
        "grpc.client.client_calls": "ClientCalls",
        "grpc.standard.metadata_utils": "MetadataUtils",
        "grpc.common.observers": """CallStreamObserver ClientCallStreamObserver
            ClientResponseObserver ServerCallStreamObserver StreamObserver""",
        "grpc.client.stubs": """AbstractAsyncStub AbstractBlockingStub
            AbstractFutureStub AbstractStub""",
    },
    "io.grpc.netty": {"grpc.client.channel_builder": "NettyChannelBuilder"},
    "java.util.concurrent": {
        "grpc.threads.concurrency": """CancellationException CountDownLatch
            ExecutionException TimeUnit TimeoutException"""
    },
    "java.util.concurrent.atomic": {"grpc.threads.concurrency": "AtomicReference"},
}

SERVER = {
    "io.grpc": {
        "grpc.common.attributes": "Attributes SecurityLevel",
        "grpc.server.call_contexts": "Contexts",
        "grpc.common.context": "Context Deadline",
        "grpc.server.forwarding": "ForwardingServerCall ForwardingServerCallListener",
        "grpc.server.interceptors": "ServerCall ServerCallHandler ServerInterceptor",
        "grpc.server.method_definitions": "ServerMethodDefinition",
        "grpc.server.registries": "HandlerRegistry",
        "grpc.server.servers": "Server ServerBuilder",
        "grpc.server.services": """BindableService ServerInterceptors
            ServerServiceDefinition""",
        "grpc.common.status": "Status StatusException StatusRuntimeException",
    },
    "io.grpc.inprocess": {
        "grpc.common.addresses": "InProcessSocketAddress",
        "grpc.testing.in_process": "InProcessChannelBuilder InProcessServerBuilder",
    },
    "io.grpc.netty": {"grpc.server.servers": "NettyServerBuilder"},
    "io.grpc.stub": {"grpc.server.handlers": "ServerCalls"},
    "io.grpc.testing": {
        "grpc.testing.cleanup_rule": "GrpcCleanupRule",
        "grpc.testing.stream_recorder": "StreamRecorder",
    },
    "io.grpc.util": {
        "grpc.server.registries": "MutableHandlerRegistry",
        "grpc.standard.transmitting": "TransmitStatusRuntimeExceptionInterceptor",
    },
    "java.net": {"grpc.common.addresses": "InetSocketAddress"},
    "java.security.cert": {"grpc.common.tls_session": "X509Certificate"},
    "javax.net.ssl": {
        "grpc.common.tls_session": "SSLPeerUnverifiedException SSLSession"
    },
}

PROTOBUF = {
    "io.grpc.protobuf": {
        "grpc.common.schemas": """ProtoFileDescriptorSupplier
            ProtoMethodDescriptorSupplier ProtoServiceDescriptorSupplier""",
        "grpc.standard.proto_utils": "ProtoUtils",
        "grpc.standard.status_proto": "StatusProto",
    },
    "io.grpc.protobuf.services": {
        "grpc.standard.health": "HealthStatusManager",
        "grpc.standard.reflection": "ProtoReflectionService ProtoReflectionServiceV1",
    },
}
