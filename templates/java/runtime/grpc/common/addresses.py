"""Hosts and ports, and the names of servers within a process."""

from __future__ import annotations

from dataclasses import dataclass

from ...._shared.transport.addresses import authority
from ...lang.arguments import wrong_type
from ...lang.exceptions import IllegalArgumentException


class InetSocketAddress:
    """A host and a port, or a port on all interfaces."""

    def __init__(self, host: str | int, port: int = 0, /) -> None:
        if not isinstance(host, str | int):
            raise wrong_type(host, "a host name")
        self._host, self._port = ("::", host) if isinstance(host, int) else (host, port)
        if not 0 <= self._port <= 0xFFFF:
            raise IllegalArgumentException(f"port out of range:{self._port}")

    def getHostString(self) -> str:
        """Returns the host as it was given."""
        return self._host

    def getPort(self) -> int:
        """Returns the port."""
        return self._port

    def __eq__(self, other: object) -> bool:
        return isinstance(other, InetSocketAddress) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return authority(self._host, self._port)


@dataclass(frozen=True)
class InProcessSocketAddress:
    """The name of a server within this process."""

    _name: str

    def __post_init__(self) -> None:
        if not isinstance(self._name, str):
            raise wrong_type(self._name, "a name")

    def getName(self) -> str:
        """Returns the name."""
        return self._name

    def __repr__(self) -> str:
        return self._name
