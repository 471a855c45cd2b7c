"""Servers and channels that find each other by name, within one process.

Each server has a Unix socket, in a folder that only this user may enter. A name is a
link to that socket. So it is free again at once on shutdown, while grpcio removes the
socket in its own time.
"""

from __future__ import annotations

import atexit
import contextlib
import hashlib
import os
import re
import shutil
import tempfile
import threading
import uuid
from typing import TYPE_CHECKING, Any, NoReturn

from ...._shared.transport.options import NEVER, RECEIVE_LIMIT, metadata_limit
from ...lang.arguments import wrong_type
from ...lang.exceptions import (
    IllegalArgumentException,
    IOException,
    UnsupportedOperationException,
)
from ..client.channel_builder import ManagedChannelBuilder
from ..common.addresses import InetSocketAddress, InProcessSocketAddress
from ..common.attributes import LOCAL_ADDR, REMOTE_ADDR, Attributes
from ..common.credentials import InsecureChannelCredentials, Pem
from ..common.options import OptionsBuilder
from ..server.servers import Server, ServerBuilder

if TYPE_CHECKING:
    from typing_extensions import Self

_UNLIMITED = {RECEIVE_LIMIT: NEVER, **metadata_limit(NEVER)}
_USABLE_PARENT = re.compile(r"[\w/.-]{1,60}", re.ASCII)
"""grpcio reads a socket's path as a URI, and macOS allows it 103 bytes."""

_folders: dict[int, str] = {}
"""By process, since a forked child has names of its own."""
_lock = threading.Lock()


def _path(name: str) -> str:
    """Where the link of this name is, whether or not it exists."""
    with _lock:
        if (process := os.getpid()) not in _folders:
            is_usable = _USABLE_PARENT.fullmatch(tempfile.gettempdir())
            parent = None if is_usable else "/tmp"
            _folders[process] = tempfile.mkdtemp(prefix="grpc-", dir=parent)
    digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()
    return os.path.join(_folders[process], digest[:24])


@atexit.register
def _remove_folder() -> None:
    # Not before: another user could make a folder of the name that channels still use.
    if folder := _folders.get(os.getpid()):
        shutil.rmtree(folder, ignore_errors=True)


class _InProcessServer(Server):
    _link: str | None = None

    def __init__(self, builder: InProcessServerBuilder) -> None:
        super().__init__(builder)
        self._name = builder._name

    def _listen(self) -> tuple[Any, Attributes]:
        name = self._name.getName()
        link, socket = _path(name), _path(InProcessServerBuilder.generateName())
        try:
            os.symlink(socket, link)
        except FileExistsError:
            raise IOException(f"name already registered: {name}") from None
        self._link = link
        try:
            self._server.add_insecure_port(f"unix:{socket}")
        except RuntimeError as error:
            self._release_name()
            raise IOException(f"Failed to bind to {socket}") from error
        ends = dict.fromkeys((LOCAL_ADDR, REMOTE_ADDR), self._name)
        return self._name, Attributes(ends)

    def _stop(self, grace: float) -> Server:
        self._release_name()
        return super()._stop(grace)

    def _release_name(self) -> None:
        with _lock:
            link, self._link = self._link, None
        if link:
            with contextlib.suppress(FileNotFoundError):  # Removed at exit.
                os.unlink(link)


class _NoMessageLimit(OptionsBuilder):
    def maxInboundMessageSize(self, size: int, /) -> Self:
        """Checks the size. As in Java, messages in one process have no limit."""
        if size < 0:
            raise IllegalArgumentException(f"negative max: {size}")
        return self


class InProcessServerBuilder(_NoMessageLimit, ServerBuilder):
    """Builds a server for `InProcessChannelBuilder`'s channels. It has no port."""

    def __init__(self, name: InProcessSocketAddress) -> None:
        if not isinstance(name, InProcessSocketAddress):
            raise wrong_type(name, "an InProcessSocketAddress")
        super().__init__(InetSocketAddress("localhost"))  # Never bound.
        self._name = name
        self._options |= _UNLIMITED

    @classmethod
    def forName(cls, name: str, /) -> Self:
        """Returns a builder of a server of this name."""
        return cls(InProcessSocketAddress(name))

    @classmethod
    def forAddress(cls, address: InProcessSocketAddress, /) -> Self:
        """Returns a builder of a server with this address."""
        return cls(address)

    @classmethod
    def forPort(cls, port: int, /) -> NoReturn:
        """Raises, since it has a name instead."""
        raise UnsupportedOperationException("call forName() instead")

    @staticmethod
    def generateName() -> str:
        """Returns a name that no other server has."""
        return str(uuid.uuid4())

    def useTransportSecurity(self, certChain: Pem, privateKey: Pem, /) -> NoReturn:
        """Raises, since there is no TLS within a process."""
        raise UnsupportedOperationException("TLS not supported in InProcessServer")

    def build(self) -> Server:
        """Returns the server. Its `start` raises `IOException` if the name is taken."""
        return _InProcessServer(self)


class InProcessChannelBuilder(_NoMessageLimit, ManagedChannelBuilder):
    """Builds a channel to the server of a name, which may start later."""

    def __init__(self, name: InProcessSocketAddress) -> None:
        if not isinstance(name, InProcessSocketAddress):
            raise wrong_type(name, "an InProcessSocketAddress")
        target = f"unix:{_path(name.getName())}"
        super().__init__(target, InsecureChannelCredentials.create())
        self._options |= _UNLIMITED
        # Trying costs next to nothing, and a test should not wait for its server.
        self._options["grpc.initial_reconnect_backoff_ms"] = 100
        self._options["grpc.max_reconnect_backoff_ms"] = 100
        self.overrideAuthority("localhost")

    @classmethod
    def forName(cls, name: str, /) -> Self:
        """Returns a builder of a channel to the server of this name."""
        return cls(InProcessSocketAddress(name))

    @classmethod
    def forTarget(cls, target: str, /) -> Self:
        """As `forName`, with or without `inprocess:///` before the name."""
        name = InProcessSocketAddress(target).getName()
        return cls.forName(name.removeprefix("inprocess:///"))

    @classmethod
    def forAddress(
        cls, address: str | InProcessSocketAddress, port: int | None = None, /
    ) -> Self:
        """Returns a builder of a channel to this address. It cannot take a port."""
        if isinstance(address, str) or port is not None:
            raise UnsupportedOperationException("call forName() instead")
        return cls(address)

    def usePlaintext(self) -> Self:
        """Changes nothing, as in Java."""
        return self

    def useTransportSecurity(self) -> Self:
        """Changes nothing, as in Java: only this user can reach the server."""
        return self
