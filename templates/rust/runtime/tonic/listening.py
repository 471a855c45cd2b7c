"""The address on which a server listens, and whether it is free."""

from __future__ import annotations

import errno
import os
import re
import socket
import stat

from ..._shared.transport.addresses import one_address, unix_path, unix_target
from .grpcio import grpc
from .std import SocketAddr
from .tls import Error

_ADDRESS = re.compile(r"(\[[^\]]+\]|[^:/\s]+):([0-9]{1,5})")


def free_address(addr: str) -> str:
    """What grpcio is given for `host:port` or `unix:path`; raises `Error`."""
    if path := unix_path(addr):
        if cause := _why_path_is_taken(path):
            raise Error(f"transport error: cannot listen on {addr}: {cause}")
        return unix_target(path)
    parts = _ADDRESS.fullmatch(addr)
    if not parts or int(parts[2]) > 65535:
        raise Error(f"invalid socket address {addr!r}: expected host:port or unix:path")
    host, port = parts[1], int(parts[2])
    try:
        address = SocketAddr(one_address(host, port))
    except (OSError, UnicodeError) as error:
        raise Error(f"transport error: cannot listen on {host}: {error}") from None
    if address.ip() == "::" and _is_taken_in_ipv6(port):
        raise Error(f"transport error: cannot listen on {address}: it is in use")
    return str(address)


def listen(
    server: grpc.aio.Server,
    addr: str,
    local: str,
    credentials: grpc.ServerCredentials | None,
) -> SocketAddr:
    """Bind the `free_address` of `addr`, and return `addr` with its real port."""
    try:
        if credentials is None:
            port = server.add_insecure_port(local)
        else:
            port = server.add_secure_port(local, credentials)
    except RuntimeError as error:
        cause = "the address is in use or not this machine's"
        if unix_path(addr):
            cause = "the path is too long, or its folder is missing or not writable"
        if credentials is not None:
            cause += ", or the TLS key does not fit its certificate"
        raise Error(f"transport error: cannot listen on {addr}: {cause}") from error
    return SocketAddr(addr if unix_path(addr) else f"{addr.rpartition(':')[0]}:{port}")


def _why_path_is_taken(path: str) -> str | None:
    """grpcio deletes any socket in its way, even that of a server that is running."""
    try:
        if not stat.S_ISSOCK(os.stat(path).st_mode):
            return "a file that is no socket is in the way"
        with socket.socket(socket.AF_UNIX) as probe:
            probe.setblocking(False)
            probe.connect(path)
    except (FileNotFoundError, ConnectionRefusedError):
        return None
    except BlockingIOError:
        pass  # Its server has a full queue.
    except (OSError, ValueError) as error:
        return str(error)
    return "it is in use"


def _is_taken_in_ipv6(port: int) -> bool:
    """If so, grpcio would listen on IPv4 alone, and report no error."""
    try:
        with socket.socket(socket.AF_INET6) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
            probe.bind(("::", port))
    except OSError as error:
        return error.errno == errno.EADDRINUSE
    return False
