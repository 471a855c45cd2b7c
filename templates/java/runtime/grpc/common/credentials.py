"""Plain text or TLS, for channels and servers."""

from __future__ import annotations

import enum
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ...._shared.transport.pem import checked_identity, checked_pem
from ...._shared.upb.wire import Readable, read_all
from ...lang.arguments import Bytes, wrong_type
from ...lang.exceptions import IllegalArgumentException, IllegalStateException
from .grpcio import grpc

if TYPE_CHECKING:
    from typing_extensions import Self

Pem: TypeAlias = "str | os.PathLike[str] | bytes | Readable"
"""The path of a PEM file, its content, or a binary stream of it."""

_PEM_TEXT = re.compile(r"-----|\n|^[A-Za-z0-9+/= ]{60,}$")
"""Finds a PEM file's content, or base64 alone, in what should be a path."""


@dataclass(frozen=True)
class ChannelCredentials:
    """How a channel secures its connections."""

    _tls: grpc.ChannelCredentials | None = field(repr=False)


@dataclass(frozen=True)
class ServerCredentials:
    """How a server secures its connections."""

    _tls: grpc.ServerCredentials | None = field(repr=False)


class InsecureChannelCredentials:
    """No encryption and no proof of identity."""

    @staticmethod
    def create() -> ChannelCredentials:
        """Returns the credentials for plain text."""
        return ChannelCredentials(None)


class InsecureServerCredentials:
    """No encryption and no proof of identity."""

    @staticmethod
    def create() -> ServerCredentials:
        """Returns the credentials for plain text."""
        return ServerCredentials(None)


class _TlsBuilder:
    _chain: bytes | None = None
    _key: bytes | None = None
    _roots: bytes | None = None

    def keyManager(self, certChain: Pem, privateKey: Pem, /) -> Self:
        """Sets the certificate to show to the peer, and its unencrypted key."""
        chain, key = _read(certChain), _read(privateKey)
        try:
            self._chain, self._key = checked_identity(chain, key)
        except ValueError as error:
            raise IllegalArgumentException(str(error)) from None
        return self

    def trustManager(self, rootCerts: Pem, /) -> Self:
        """Sets the certificates to trust, in place of the default roots."""
        roots = _read(rootCerts)
        try:
            self._roots = checked_pem(roots, "CERTIFICATE")
        except ValueError as error:
            raise IllegalArgumentException(str(error)) from None
        return self


class TlsChannelCredentials:
    """TLS, with a check of the server's certificate."""

    class Builder(_TlsBuilder):
        """Collects the certificates of a client."""

        def build(self) -> ChannelCredentials:
            """Returns the credentials."""
            tls = grpc.ssl_channel_credentials(self._roots, self._key, self._chain)
            return ChannelCredentials(tls)

    @staticmethod
    def create() -> ChannelCredentials:
        """Returns credentials that trust grpcio's default roots."""
        return TlsChannelCredentials.Builder().build()

    @staticmethod
    def newBuilder() -> TlsChannelCredentials.Builder:
        """Returns a builder, for other roots or a client certificate."""
        return TlsChannelCredentials.Builder()


class TlsServerCredentials:
    """TLS, with the server's certificate."""

    class ClientAuth(enum.Enum):
        """Whether clients must show a certificate."""

        NONE = enum.auto()
        REQUIRE = enum.auto()

    class Builder(_TlsBuilder):
        """Collects the certificates of a server."""

        _checks_clients = False

        def clientAuth(self, mode: TlsServerCredentials.ClientAuth, /) -> Self:
            """Sets whether clients need a certificate that `trustManager` trusts."""
            modes = TlsServerCredentials.ClientAuth
            if not isinstance(mode, modes):
                raise wrong_type(mode, "a ClientAuth")
            self._checks_clients = mode is modes.REQUIRE
            return self

        def build(self) -> ServerCredentials:
            """Returns the credentials."""
            if self._key is None or self._chain is None:
                raise IllegalStateException("A key manager is required")
            if self._checks_clients and self._roots is None:
                raise IllegalStateException("ClientAuth.REQUIRE needs a trustManager")
            pairs = [(self._key, self._chain)]
            tls = grpc.ssl_server_credentials(pairs, self._roots, self._checks_clients)
            return ServerCredentials(tls)

    @staticmethod
    def create(certChain: Pem, privateKey: Pem, /) -> ServerCredentials:
        """Returns credentials with this certificate and its unencrypted key."""
        return TlsServerCredentials.Builder().keyManager(certChain, privateKey).build()

    @staticmethod
    def newBuilder() -> TlsServerCredentials.Builder:
        """Returns a builder, which can also ask for client certificates."""
        return TlsServerCredentials.Builder()


def _read(source: Pem) -> bytes:
    if isinstance(source, str | os.PathLike):
        # The error of a missing file quotes its name, which here may be a key.
        if _PEM_TEXT.search(os.fspath(source)) and not os.path.exists(source):
            raise IllegalArgumentException(
                "No such file. A str is a path: pass PEM text as bytes, with encode()"
            )
        return Path(source).read_bytes()
    if isinstance(source, Bytes):
        return bytes(source)
    if hasattr(source, "read"):
        return read_all(source)
    raise wrong_type(source, "a path, bytes or a binary stream")
