"""What stubs and servers know of a service and its methods."""

from __future__ import annotations

import enum
from typing import Any, Generic, TypeAlias, TypeVar

from ..containers.read_only import ReadOnlyList
from ..message.message import Message

Request = TypeVar("Request", bound=Message)
Response = TypeVar("Response", bound=Message)


class MethodType(enum.Enum):
    """The four kinds of call. Each value is grpcio's name for it."""

    UNARY = "unary_unary"
    CLIENT_STREAMING = "stream_unary"
    SERVER_STREAMING = "unary_stream"
    BIDI_STREAMING = "stream_stream"

    def clientSendsOneMessage(self) -> bool:
        """Returns whether there is exactly one request."""
        return self.value.startswith("unary")

    def serverSendsOneMessage(self) -> bool:
        """Returns whether there is exactly one response."""
        return self.value.endswith("unary")


_MethodType: TypeAlias = MethodType


class MethodDescriptor(Generic[Request, Response]):
    """Describes one method of a service."""

    MethodType: TypeAlias = _MethodType

    def __init__(
        self, name: str, kind: str, request: type[Request], response: type[Response]
    ) -> None:
        self._full_name = name
        self._type = MethodType[kind]
        self._request_class = request
        self._response_class = response
        self._parse_request = request.parseFrom
        self._serialize_request = request.toByteArray
        self._parse_response = response.parseFrom
        self._serialize_response = response.toByteArray
        self._streams_requests = not self._type.clientSendsOneMessage()
        self._streams_responses = not self._type.serverSendsOneMessage()

    def getFullMethodName(self) -> str:
        """Returns `package.Service/Method`."""
        return self._full_name

    def getServiceName(self) -> str:
        """Returns `package.Service`."""
        return self._full_name.partition("/")[0]

    def getBareMethodName(self) -> str:
        """Returns the name of the method as the schema spells it."""
        return self._full_name.partition("/")[2]

    def getType(self) -> _MethodType:
        """Returns the kind of call."""
        return self._type

    def __repr__(self) -> str:
        return f"MethodDescriptor{{fullMethodName={self._full_name}}}"


AnyMethod: TypeAlias = MethodDescriptor[Any, Any]


class ServiceDescriptor:
    """Describes a service."""

    def __init__(self, name: str, *methods: AnyMethod) -> None:
        self._name = name
        self._methods = ReadOnlyList(list(methods))

    def getName(self) -> str:
        """Returns `package.Service`."""
        return self._name

    def getMethods(self) -> ReadOnlyList[AnyMethod]:
        """Returns the methods, in the order of the schema."""
        return self._methods

    def __repr__(self) -> str:
        return f"ServiceDescriptor{{name={self._name}}}"
