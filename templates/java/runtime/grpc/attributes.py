"""What a server knows of the connection of a call."""

from __future__ import annotations

from typing import Any, Generic, TypeVar
from urllib.parse import unquote

from .addresses import InetSocketAddress

T = TypeVar("T")


class Attributes:
    """Values by key. The one key is `Grpc.TRANSPORT_ATTR_REMOTE_ADDR`."""

    class Key(Generic[T]):
        """Names an attribute."""

        def __init__(self, name: str) -> None:
            self._name = name

        def __repr__(self) -> str:
            return self._name

    def __init__(self, values: dict[Any, Any]) -> None:
        self._values = values

    def get(self, key: Key[T], /) -> T | None:
        """Returns the value, or None."""
        value: T | None = self._values.get(key)
        return value


REMOTE_ADDR: Attributes.Key[InetSocketAddress] = Attributes.Key(
    "io.grpc.Grpc.TRANSPORT_ATTR_REMOTE_ADDR"
)


def of_peer(peer: str) -> Attributes:
    """`peer` is grpcio's, such as `ipv4:127.0.0.1:50051`."""
    scheme, _, address = unquote(peer).partition(":")
    if scheme not in ("ipv4", "ipv6"):
        return Attributes({})
    host, _, port = address.rpartition(":")
    return Attributes({REMOTE_ADDR: InetSocketAddress(host.strip("[]"), int(port))})
