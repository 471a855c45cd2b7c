"""What generated service modules use, as `_rpc`."""

from ..lang.deprecation import deprecated
from .client.blocking import BlockingClientCall, ResponseIterator
from .client.channels import AnyChannel
from .client.stubs import (
    AsyncStub,
    BlockingStub,
    BlockingV2Stub,
    ChannelGetter,
    FutureStub,
)
from .common.descriptors import MethodDescriptor, ServiceDescriptor
from .common.observers import ClientCallStreamObserver, StreamObserver
from .common.schemas import declared_service
from .server.services import BindableService, ServerServiceDefinition, unimplemented
from .threads.futures import ListenableFuture

__all__ = [
    "AnyChannel",
    "AsyncStub",
    "BindableService",
    "BlockingClientCall",
    "BlockingStub",
    "BlockingV2Stub",
    "ChannelGetter",
    "ClientCallStreamObserver",
    "FutureStub",
    "ListenableFuture",
    "MethodDescriptor",
    "ResponseIterator",
    "ServerServiceDefinition",
    "ServiceDescriptor",
    "StreamObserver",
    "declared_service",
    "deprecated",
    "unimplemented",
]
