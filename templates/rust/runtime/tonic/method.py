"""One rpc of a service: its path, and how its messages become bytes."""

from __future__ import annotations

from typing import Any

from ..fields.codecs import WRAPPERS_FILE
from ..lang import debug
from ..lang.errors import DecodeError
from ..structs.message import Message
from .status import Status


class Codec:
    """For one type. As in prost, a wrapper is a bare scalar and `()` is `Empty`."""

    def __init__(self, cls: type[Message]) -> None:
        self._cls = cls
        self._is_wrapper = cls._descriptor.file.name == WRAPPERS_FILE
        self._is_empty = cls.full_name() == "google.protobuf.Empty"

    def encode(self, value: Any, limit: int) -> bytes:
        """The wire bytes; raises `TypeError` for a value of another type."""
        if type(value) is not self._cls:
            value = self._converted(value)
        data: bytes = value.encode_to_vec()
        if len(data) > limit:
            raise _too_large("encoded", data, limit)
        return data

    def decode(self, data: bytes, limit: int) -> Any:
        """The value in the wire bytes; raises `Status`."""
        if len(data) > limit:
            raise _too_large("decoded", data, limit)
        try:
            message: Any = self._cls.decode(data)
        except DecodeError as error:
            raise Status.internal(str(error)) from None
        return message.value if self._is_wrapper else message

    def _converted(self, value: object) -> Message:
        if self._is_wrapper:
            wrapper: Any = self._cls()
            wrapper.value = value
            return self._cls._check(wrapper)
        return (
            self._cls() if self._is_empty and value == () else self._cls._check(value)
        )


class _Bytes:
    """For a handler that does its own parsing."""

    def encode(self, value: bytes, limit: int) -> bytes:
        if len(value) > limit:
            raise _too_large("encoded", value, limit)
        return value

    def decode(self, data: bytes, limit: int) -> Any:
        if len(data) > limit:
            raise _too_large("decoded", data, limit)
        return data


class Method:
    """What a client and a server both know of an rpc. `None` stands for bytes."""

    def __init__(
        self, path: str, request: type[Message] | None, response: type[Message] | None
    ) -> None:
        self.path = path
        self.request = _Bytes() if request is None else Codec(request)
        self.response = _Bytes() if response is None else Codec(response)


class GrpcMethod:
    """The rpc of a call, which a client's interceptor finds in the extensions."""

    def __init__(self, service: str, method: str) -> None:
        self._service = service
        self._method = method

    @classmethod
    def new(cls, service: str, method: str) -> GrpcMethod:
        """The rpc of these names, as a test of an interceptor may need."""
        return cls(service, method)

    def service(self) -> str:
        """The service's full name in the schema."""
        return self._service

    def method(self) -> str:
        """The method's name in the schema."""
        return self._method

    def clone(self) -> GrpcMethod:
        """Itself."""
        return self

    def __repr__(self) -> str:
        service, method = debug.string(self._service), debug.string(self._method)
        return f"GrpcMethod {{ service: {service}, method: {method} }}"


def _too_large(verb: str, data: bytes, limit: int) -> Status:
    return Status.resource_exhausted(
        f"Error, {verb} message length too large: found {len(data)} bytes, "
        f"the limit is: {limit} bytes"
    )
