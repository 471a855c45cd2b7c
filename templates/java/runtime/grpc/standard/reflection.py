"""The services through which a client, such as grpcurl, learns a server's schema."""

from __future__ import annotations

from typing import BinaryIO

from ...._shared.transport.reflection import METHOD, V1, V1ALPHA, Reflection
from ..common.descriptors import MethodDescriptor, MethodType, ServiceDescriptor
from ..common.observers import StreamObserver
from ..server.current_server import current_service_names
from ..server.services import BindableService, ServerServiceDefinition


class ProtoReflectionServiceV1:
    """`grpc.reflection.v1.ServerReflection`."""

    @staticmethod
    def newInstance() -> BindableService:
        """Returns the service to add to a server. It needs grpcio-reflection."""
        return _Service(V1)


class ProtoReflectionService:
    """`grpc.reflection.v1alpha.ServerReflection`, for clients that lack v1."""

    @staticmethod
    def newInstance() -> BindableService:
        """Returns the service to add to a server. It needs grpcio-reflection."""
        return _Service(V1ALPHA)


class _Unparsed:
    def stream(self, value: bytes, /) -> bytes:
        return value

    def parse(self, stream: BinaryIO, /) -> bytes:
        return stream.read()


class _Service(BindableService):
    def __init__(self, name: str) -> None:
        self._name = name
        self._reflection = Reflection()

    def bindService(self) -> ServerServiceDefinition:
        method = (
            MethodDescriptor.newBuilder(_Unparsed(), _Unparsed())
            .setType(MethodType.BIDI_STREAMING)
            .setFullMethodName(f"{self._name}/{METHOD}")
            .build()
        )
        service = ServiceDescriptor(self._name, method)
        return ServerServiceDefinition(service, self._start)

    def _start(self, responses: StreamObserver[bytes]) -> StreamObserver[bytes]:
        return _Requests(self._reflection, responses)


class _Requests(StreamObserver[bytes]):
    def __init__(
        self, reflection: Reflection, responses: StreamObserver[bytes]
    ) -> None:
        self._reflection = reflection
        self._responses = responses

    def onNext(self, value: bytes, /) -> None:
        self._responses.onNext(self._reflection.answer(value, current_service_names()))

    def onError(self, error: Exception, /) -> None:
        """The client is gone, so there is nobody to answer."""

    def onCompleted(self) -> None:
        self._responses.onCompleted()
