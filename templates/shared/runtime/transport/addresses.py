"""Where a server listens, and where a client finds it."""

from __future__ import annotations

import os
import socket
from urllib.parse import quote


def authority(host: str, port: int) -> str:
    """`host:port`, with an IPv6 address in brackets."""
    is_bare_ipv6 = ":" in host and not host.startswith("[")
    return f"[{host}]:{port}" if is_bare_ipv6 else f"{host}:{port}"


def one_address(host: str, port: int) -> str:
    """The host's first address, IPv4 before IPv6. Raises `OSError` if it has none.

    Given several, grpcio binds those that it can, and leaves the rest to whoever has
    them.
    """
    found = socket.getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)
    first = min(found, key=lambda each: each[0] != socket.AF_INET)
    return authority(str(first[4][0]), port)


def unix_path(address: str) -> str | None:
    """The path in `unix:path` or `unix://path`, or `None` for another address."""
    if not address.startswith("unix:"):
        return None
    return address.removeprefix("unix:").removeprefix("//")


def unix_target(path: str) -> str:
    """grpcio's name for a socket: a URL, in which `%`, `?` and `#` are special."""
    escaped = quote(os.fsencode(path))
    return f"unix://{escaped}" if path.startswith("/") else f"unix:{escaped}"
