"""What stubs and servers know of a service and its methods."""

from __future__ import annotations

import io
from collections.abc import Iterable
from typing import (
    IO,
    Any,
    BinaryIO,
    Generic,
    Protocol,
    TypeAlias,
    TypeVar,
    cast,
    overload,
    runtime_checkable,
)

from ...containers.read_only import ReadOnlyList
from ...lang.arguments import ABSENT, wrong_type
from ...lang.exceptions import IllegalArgumentException
from ...lang.java_enum import JavaEnum
from . import marshallers
from .marshallers import codec

T = TypeVar("T")
Request = TypeVar("Request")
Response = TypeVar("Response")
NewRequest = TypeVar("NewRequest")
NewResponse = TypeVar("NewResponse")


class MethodType(JavaEnum):
    """The kinds of call. UNKNOWN is treated as a stream in both directions."""

    UNARY = "unary_unary"
    CLIENT_STREAMING = "stream_unary"
    SERVER_STREAMING = "unary_stream"
    BIDI_STREAMING = "stream_stream"
    UNKNOWN = "unknown"

    def ordinal(self) -> int:
        """Returns its place among the kinds, from 0."""
        return list(MethodType).index(self)

    def clientSendsOneMessage(self) -> bool:
        """Returns whether there is exactly one request."""
        return self.value.startswith("unary")

    def serverSendsOneMessage(self) -> bool:
        """Returns whether there is exactly one response."""
        return self.value.endswith("unary")


_MethodType: TypeAlias = MethodType


class _MethodBuilder(Generic[Request, Response]):
    """Builds a method, which needs a type, a full name and both marshallers."""

    _type: Any = None
    _name: Any = None
    _request: Any = None
    _response: Any = None
    _schema: object = None
    _is_idempotent = False
    _is_safe = False
    _is_sampled = False

    def setType(self, kind: MethodType, /) -> _MethodBuilder[Request, Response]:
        """Sets the kind of call."""
        self._type = kind
        return self

    def setFullMethodName(self, name: str, /) -> _MethodBuilder[Request, Response]:
        """Sets `package.Service/Method`."""
        self._name = name
        return self

    def setRequestMarshaller(
        self, marshaller: marshallers.Marshaller[Request], /
    ) -> _MethodBuilder[Request, Response]:
        """Sets what writes and reads the requests."""
        self._request = marshaller
        return self

    def setResponseMarshaller(
        self, marshaller: marshallers.Marshaller[Response], /
    ) -> _MethodBuilder[Request, Response]:
        """Sets what writes and reads the responses."""
        self._response = marshaller
        return self

    def setSchemaDescriptor(
        self, schema: object, /
    ) -> _MethodBuilder[Request, Response]:
        """Sets what `getSchemaDescriptor` returns."""
        self._schema = schema
        return self

    def setIdempotent(self, value: bool, /) -> _MethodBuilder[Request, Response]:
        """Sets whether a second call changes nothing more. If not, it is not safe."""
        self._is_idempotent = value
        self._is_safe &= value
        return self

    def setSafe(self, value: bool, /) -> _MethodBuilder[Request, Response]:
        """Sets whether a call changes nothing. If so, it is idempotent too."""
        self._is_safe = value
        self._is_idempotent |= value
        return self

    def setSampledToLocalTracing(
        self, value: bool, /
    ) -> _MethodBuilder[Request, Response]:
        """Sets what `isSampledToLocalTracing` returns."""
        self._is_sampled = value
        return self

    def build(self) -> MethodDescriptor[Request, Response]:
        """Returns the method."""
        if not isinstance(self._type, MethodType):
            raise wrong_type(self._type, "a MethodType from setType")
        if not isinstance(self._name, str):
            raise wrong_type(self._name, "a str from setFullMethodName")
        method: MethodDescriptor[Request, Response] = MethodDescriptor(
            self._name, self._type.name(), self._request, self._response
        )
        _copy_traits(self, method)
        return method


def _copy_traits(source: Any, target: Any) -> None:
    for name in ("_schema", "_is_idempotent", "_is_safe", "_is_sampled"):
        setattr(target, name, getattr(source, name))


class MethodDescriptor(Generic[Request, Response]):
    """Describes one method of a service."""

    MethodType: TypeAlias = _MethodType
    Builder: TypeAlias = _MethodBuilder

    @runtime_checkable
    class Marshaller(marshallers.Marshaller[T], Protocol[T]):
        """Writes and reads the messages of a method, in any format."""

    @runtime_checkable
    class PrototypeMarshaller(marshallers.PrototypeMarshaller[T], Protocol[T]):
        """A marshaller that knows the type of its messages."""

    _schema: object = None
    _is_idempotent = False
    _is_safe = False
    _is_sampled = True

    def __init__(
        self,
        name: str,
        kind: str,
        request: type[Request] | marshallers.Marshaller[Request],
        response: type[Response] | marshallers.Marshaller[Response],
    ) -> None:
        self._full_name = name
        self._type = MethodType[kind]
        requests, responses = codec(request), codec(response)
        self._request_marshaller = requests.marshaller
        self._response_marshaller = responses.marshaller
        self._request_class = requests.message_class
        self._response_class = responses.message_class
        self._parse_request = requests.parse
        self._serialize_request = requests.serialize
        self._parse_response = responses.parse
        self._serialize_response = responses.serialize
        self._streams_requests = not self._type.clientSendsOneMessage()
        self._streams_responses = not self._type.serverSendsOneMessage()

    @overload
    @staticmethod
    def newBuilder() -> _MethodBuilder[Any, Any]: ...
    @overload
    @staticmethod
    def newBuilder(
        request: marshallers.Marshaller[NewRequest],
        response: marshallers.Marshaller[NewResponse],
        /,
    ) -> _MethodBuilder[NewRequest, NewResponse]: ...
    @staticmethod
    def newBuilder(request: Any = None, response: Any = None, /) -> Any:
        """Returns a builder, with these marshallers if any are given."""
        builder: _MethodBuilder[Any, Any] = _MethodBuilder()
        return builder.setRequestMarshaller(request).setResponseMarshaller(response)

    @overload
    def toBuilder(self, /) -> _MethodBuilder[Request, Response]: ...
    @overload
    def toBuilder(
        self,
        request: marshallers.Marshaller[NewRequest],
        response: marshallers.Marshaller[NewResponse],
        /,
    ) -> _MethodBuilder[NewRequest, NewResponse]: ...
    def toBuilder(self, request: Any = ABSENT, response: Any = None, /) -> Any:
        """Returns a builder of a like method, with other marshallers if given."""
        if request is ABSENT:
            request, response = self._request_marshaller, self._response_marshaller
        builder = MethodDescriptor.newBuilder(request, response)
        _copy_traits(self, builder)
        return builder.setType(self._type).setFullMethodName(self._full_name)

    @staticmethod
    def generateFullMethodName(service: str, method: str, /) -> str:
        """Returns `service/method`."""
        return f"{_text(service)}/{_text(method)}"

    @staticmethod
    def extractFullServiceName(full_name: str, /) -> str | None:
        """Returns what is before the last `/`, or None if there is none."""
        service, slash, _ = _text(full_name).rpartition("/")
        return service if slash else None

    @staticmethod
    def extractBareMethodName(full_name: str, /) -> str | None:
        """Returns what is after the last `/`, or None if there is none."""
        _, slash, method = _text(full_name).rpartition("/")
        return method if slash else None

    def getFullMethodName(self) -> str:
        """Returns `package.Service/Method`."""
        return self._full_name

    def getServiceName(self) -> str:
        """Returns `package.Service`; None if the full name has no `/`."""
        return cast(str, self.extractFullServiceName(self._full_name))

    def getBareMethodName(self) -> str:
        """Returns the method's name in the schema; None if the full name has no `/`."""
        return cast(str, self.extractBareMethodName(self._full_name))

    def getType(self) -> _MethodType:
        """Returns the kind of call."""
        return self._type

    def getRequestMarshaller(self) -> marshallers.Marshaller[Request]:
        """Returns what writes and reads the requests."""
        return self._request_marshaller

    def getResponseMarshaller(self) -> marshallers.Marshaller[Response]:
        """Returns what writes and reads the responses."""
        return self._response_marshaller

    def streamRequest(self, request: Request, /) -> IO[bytes]:
        """Returns a binary stream of what is sent for a request."""
        return _as_stream(self._request_marshaller.stream(request))

    def streamResponse(self, response: Response, /) -> IO[bytes]:
        """Returns a binary stream of what is sent for a response."""
        return _as_stream(self._response_marshaller.stream(response))

    def parseRequest(self, stream: BinaryIO, /) -> Request:
        """Returns the request that a binary stream holds."""
        return self.getRequestMarshaller().parse(stream)

    def parseResponse(self, stream: BinaryIO, /) -> Response:
        """Returns the response that a binary stream holds."""
        return self.getResponseMarshaller().parse(stream)

    def getSchemaDescriptor(self) -> object:
        """Returns what the builder was given; if generated, a descriptor supplier."""
        return self._schema

    def isIdempotent(self) -> bool:
        """Returns whether a second call changes nothing more."""
        return self._is_idempotent

    def isSafe(self) -> bool:
        """Returns whether a call changes nothing."""
        return self._is_safe

    def isSampledToLocalTracing(self) -> bool:
        """Returns whether a tracer should keep samples of its calls."""
        return self._is_sampled

    def __repr__(self) -> str:
        return f"MethodDescriptor{{fullMethodName={self._full_name}}}"


AnyMethod: TypeAlias = MethodDescriptor[Any, Any]


class ServiceDescriptor:
    """Describes a service."""

    class Builder:
        """Builds a service from its methods."""

        def __init__(self, name: str) -> None:
            self._name = _text(name)
            self._methods: list[AnyMethod] = []
            self._schema: object = None

        def setName(self, name: str, /) -> ServiceDescriptor.Builder:
            """Sets `package.Service`."""
            self._name = _text(name)
            return self

        def addMethod(self, method: AnyMethod, /) -> ServiceDescriptor.Builder:
            """Adds a method, whose full name must start with the service's."""
            self._methods.append(checked_method(method))
            return self

        def setSchemaDescriptor(self, schema: object, /) -> ServiceDescriptor.Builder:
            """Sets what `getSchemaDescriptor` returns."""
            self._schema = schema
            return self

        def build(self) -> ServiceDescriptor:
            """Returns the service."""
            service = ServiceDescriptor(self._name, self._methods)
            service._schema = self._schema
            return service

    _schema: object = None

    def __init__(self, name: str, *methods: AnyMethod | Iterable[AnyMethod]) -> None:
        self._name = _text(name)
        by_name: dict[str, AnyMethod] = {}
        for group in methods:
            for method in group if isinstance(group, Iterable) else [group]:
                if (service := checked_method(method).getServiceName()) != name:
                    raise IllegalArgumentException(f"service names {service} != {name}")
                if (full_name := method._full_name) in by_name:
                    raise IllegalArgumentException(f"duplicate name {full_name}")
                by_name[full_name] = method
        self._methods = ReadOnlyList(list(by_name.values()))

    @staticmethod
    def newBuilder(name: str, /) -> ServiceDescriptor.Builder:
        """Returns a builder of the service `package.Service`."""
        return ServiceDescriptor.Builder(name)

    def getName(self) -> str:
        """Returns `package.Service`."""
        return self._name

    def getMethods(self) -> ReadOnlyList[AnyMethod]:
        """Returns the methods, in the order of the schema."""
        return self._methods

    def getSchemaDescriptor(self) -> object:
        """Returns what the builder was given; if generated, a descriptor supplier."""
        return self._schema

    def __repr__(self) -> str:
        return f"ServiceDescriptor{{name={self._name}}}"


def checked_method(method: AnyMethod) -> AnyMethod:
    if not isinstance(method, MethodDescriptor):
        raise wrong_type(method, "a MethodDescriptor")
    return method


def _as_stream(written: IO[bytes] | bytes) -> IO[bytes]:
    return io.BytesIO(written) if isinstance(written, bytes | bytearray) else written


def _text(value: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(value, "str")
    return value
