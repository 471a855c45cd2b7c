"""What a server knows of the connection of a call."""

from __future__ import annotations

import enum
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar
from urllib.parse import unquote

from ...lang.java_enum import JavaEnum
from .addresses import InetSocketAddress, InProcessSocketAddress

if TYPE_CHECKING:
    from .tls_session import SSLSession

T = TypeVar("T")


class Attributes:
    """Values by key, such as `Grpc.TRANSPORT_ATTR_REMOTE_ADDR`."""

    class Key(Generic[T]):
        """Names an attribute."""

        def __init__(self, name: str) -> None:
            self._name = name

        @staticmethod
        def create(name: str, /) -> Attributes.Key[Any]:
            """Returns a new key. The name is only for display."""
            return Attributes.Key(name)

        def __repr__(self) -> str:
            return self._name

    class Builder:
        """Collects attributes."""

        def __init__(self, values: dict[Any, Any]) -> None:
            self._values = dict(values)

        def set(self, key: Attributes.Key[T], value: T, /) -> Attributes.Builder:
            """Sets the value of a key."""
            self._values[key] = value
            return self

        def setAll(self, other: Attributes, /) -> Attributes.Builder:
            """Sets all that `other` has."""
            self._values |= other._values
            return self

        def discard(self, key: Attributes.Key[Any], /) -> Attributes.Builder:
            """Removes a key."""
            self._values.pop(key, None)
            return self

        def build(self) -> Attributes:
            """Returns the attributes."""
            return Attributes(dict(self._values))

    EMPTY: ClassVar[Attributes]

    def __init__(self, values: dict[Any, Any]) -> None:
        self._values = values

    @staticmethod
    def newBuilder() -> Attributes.Builder:
        """Returns an empty builder."""
        return Attributes.Builder({})

    def toBuilder(self) -> Attributes.Builder:
        """Returns a builder that starts with these attributes."""
        return Attributes.Builder(self._values)

    def get(self, key: Key[T], /) -> T | None:
        """Returns the value, or None."""
        value: T | None = self._values.get(key)
        return value

    def equals(self, other: object, /) -> bool:
        """Returns whether `other` has the same keys and values."""
        return self == other

    def toString(self) -> str:
        """Returns the keys and values."""
        return repr(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Attributes) and self._values == other._values

    def __hash__(self) -> int:
        return hash(frozenset(self._values))

    def __repr__(self) -> str:
        pairs = ", ".join(f"{key}={value}" for key, value in self._values.items())
        return f"{{{pairs}}}"


Attributes.EMPTY = Attributes({})


class SecurityLevel(JavaEnum):
    """How well a connection is protected."""

    NONE = enum.auto()
    INTEGRITY = enum.auto()
    PRIVACY_AND_INTEGRITY = enum.auto()


REMOTE_ADDR: Attributes.Key[InetSocketAddress] = Attributes.Key(
    "io.grpc.Grpc.TRANSPORT_ATTR_REMOTE_ADDR"
)
LOCAL_ADDR: Attributes.Key[InetSocketAddress] = Attributes.Key(
    "io.grpc.Grpc.TRANSPORT_ATTR_LOCAL_ADDR"
)
SSL_SESSION: Attributes.Key[SSLSession] = Attributes.Key(
    "io.grpc.Grpc.TRANSPORT_ATTR_SSL_SESSION"
)


def of_connection(rpc: Any, of_server: Attributes) -> Attributes:
    """`of_server`, and what grpcio's context of a call adds."""
    values = dict(of_server._values)
    scheme, _, address = unquote(rpc.peer()).partition(":")
    if scheme in ("ipv4", "ipv6"):
        host, _, port = address.rpartition(":")
        values[REMOTE_ADDR] = InetSocketAddress(host.strip("[]"), int(port))
    properties = rpc.auth_context()
    if {b"ssl", b"tls"} & set(properties.get("transport_security_type", ())):
        from .tls_session import SSLSession

        values[SSL_SESSION] = SSLSession(properties)
    return Attributes(values)


def security_level(attributes: Attributes) -> SecurityLevel:
    address: object = attributes.get(REMOTE_ADDR)
    if isinstance(address, InProcessSocketAddress) or SSL_SESSION in attributes._values:
        return SecurityLevel.PRIVACY_AND_INTEGRITY
    return SecurityLevel.NONE
