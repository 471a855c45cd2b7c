"""What generated service modules use, as `_rpc`."""

from ..lang.deprecation import deprecated
from .client.blocking import BlockingClientCall, ResponseIterator
from .client.channels import AnyChannel
from .client.futures import ListenableFuture
from .client.stubs import (
    AbstractAsyncStub,
    AbstractBlockingStub,
    AbstractBlockingV2Stub,
    AbstractFutureStub,
    ChannelGetter,
)
from .common.descriptors import MethodDescriptor, ServiceDescriptor
from .common.observers import ClientCallStreamObserver, StreamObserver
from .server.services import BindableService, ServerServiceDefinition, unimplemented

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
