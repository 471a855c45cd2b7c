"""grpc-java's API on grpcio. Generated services use these names, as `_rpc`.

Client:  channel_builder, service_config, channels, link, stubs, client_call, blocking,
         futures, async_call
Server:  servers, services, server_call, interceptors, forwarding, attributes
Both:    status, metadata, context, credentials, descriptors, observers, options, pipe,
         back_pressure, threads
"""

from ..lang.deprecation import deprecated
from .blocking import BlockingClientCall, ResponseIterator
from .channels import AnyChannel
from .descriptors import MethodDescriptor, ServiceDescriptor
from .futures import ListenableFuture
from .observers import ClientCallStreamObserver, StreamObserver
from .services import BindableService, ServerServiceDefinition, unimplemented
from .stubs import (
    AbstractAsyncStub,
    AbstractBlockingStub,
    AbstractBlockingV2Stub,
    AbstractFutureStub,
    ChannelGetter,
)

__all__ = [
    "AbstractAsyncStub",
    "AbstractBlockingStub",
    "AbstractBlockingV2Stub",
    "AbstractFutureStub",
    "AnyChannel",
    "BindableService",
    "BlockingClientCall",
    "ChannelGetter",
    "ClientCallStreamObserver",
    "ListenableFuture",
    "MethodDescriptor",
    "ResponseIterator",
    "ServerServiceDefinition",
    "ServiceDescriptor",
    "StreamObserver",
    "deprecated",
    "unimplemented",
]
