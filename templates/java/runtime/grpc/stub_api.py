"""What generated service modules use, as `_rpc`."""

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
