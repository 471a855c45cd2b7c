"""The public names of gRPC's client side, by package and runtime module."""

PUBLIC = {
    "com.google.common.util.concurrent": {
        "grpc.futures": "FutureCallback Futures ListenableFuture",
        "grpc.threads": "MoreExecutors",
    },
    "io.grpc": {
        "grpc.call_credentials": "CallCredentials CompositeCallCredentials",
        "grpc.call_options": "CallOptions",
        "grpc.channel_builder": "ManagedChannelBuilder",
        "grpc.channels": "Channel ClientInterceptor ManagedChannel",
        "grpc.client_call": "ClientCall",
        "grpc.client_forwarding": "ForwardingClientCall ForwardingClientCallListener",
        "grpc.client_interceptors": "ClientInterceptors",
        "grpc.connectivity": "ConnectivityState",
        "grpc.credentials": """ChannelCredentials InsecureChannelCredentials
            InsecureServerCredentials ServerCredentials TlsChannelCredentials
            TlsServerCredentials""",
        "grpc.descriptors": "MethodDescriptor ServiceDescriptor",
        "grpc.entry": "Grpc",
        "grpc.metadata": "Metadata",
    },
    "io.grpc.stub": {
        "grpc.blocking": "BlockingClientCall",
        "grpc.client_calls": "ClientCalls",
        "grpc.client_interceptors": "MetadataUtils",
        "grpc.observers": """CallStreamObserver ClientCallStreamObserver
            ClientResponseObserver ServerCallStreamObserver StreamObserver""",
        "grpc.stubs": "AbstractStub",
    },
    "java.util.concurrent": {
        "grpc.concurrency": """CancellationException CountDownLatch ExecutionException
            TimeUnit TimeoutException"""
    },
    "java.util.concurrent.atomic": {"grpc.concurrency": "AtomicReference"},
}
