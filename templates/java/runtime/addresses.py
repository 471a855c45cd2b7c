"""Hosts and ports."""

from __future__ import annotations

import socket

from .exceptions import IllegalArgumentException


class InetSocketAddress:
    """A host and a port, or a port on all interfaces."""

    def __init__(self, host: str | int, port: int = 0, /) -> None:
        self._host, self._port = ("::", host) if isinstance(host, int) else (host, port)
        if not 0 <= self._port <= 0xFFFF:
            raise IllegalArgumentException(f"port out of range:{self._port}")

    def getHostString(self) -> str:
        """Returns the host as it was given."""
        return self._host

    def getPort(self) -> int:
        """Returns the port."""
        return self._port

    def _resolved(self) -> str:
        """One address, IPv4 first, as in Java. Of several, grpcio binds any it can."""
        found = socket.getaddrinfo(self._host, None, type=socket.SOCK_STREAM)
        first = min(found, key=lambda each: each[0] != socket.AF_INET)
        return authority(str(first[4][0]), self._port)

    def __repr__(self) -> str:
        return authority(self._host, self._port)


def authority(host: str, port: int) -> str:
    is_bare_ipv6 = ":" in host and not host.startswith("[")
    return f"[{host}]:{port}" if is_bare_ipv6 else f"{host}:{port}"
