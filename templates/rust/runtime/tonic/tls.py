"""Certificates, and how a channel and a server use them."""

from __future__ import annotations

import ssl
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from .grpcio import grpc


class Error(OSError):
    """A channel could not connect, or a server could not listen."""


@dataclass(frozen=True)
class Certificate:
    """One or more X.509 certificates."""

    _pem: bytes

    @classmethod
    def from_pem(cls, pem: str | bytes) -> Certificate:
        """From the text of a PEM file."""
        return cls(_as_bytes(pem))

    def get_ref(self) -> bytes:
        """The PEM text."""
        return self._pem

    into_inner = get_ref


@dataclass(frozen=True)
class Identity:
    """A certificate chain and its private key."""

    _cert: bytes
    _key: bytes = field(repr=False)

    @classmethod
    def from_pem(cls, cert: str | bytes, key: str | bytes) -> Identity:
        """From the texts of two PEM files."""
        return cls(_as_bytes(cert), _as_bytes(key))


@dataclass(frozen=True)
class ClientTlsConfig:
    """Whom a channel trusts: the certificates given, or else grpcio's public roots."""

    _domain_name: str | None = None
    _authorities: tuple[Certificate, ...] = ()
    _identity: Identity | None = None
    _with_system_roots: bool = False

    @classmethod
    def new(cls) -> ClientTlsConfig:
        """The defaults."""
        return cls()

    def domain_name(self, domain_name: str) -> ClientTlsConfig:
        """The name that the server's certificate must have, if not the URL's."""
        return replace(self, _domain_name=domain_name)

    def ca_certificate(self, ca_certificate: Certificate) -> ClientTlsConfig:
        """Trust an authority."""
        return self.ca_certificates([ca_certificate])

    def ca_certificates(
        self, ca_certificates: Iterable[Certificate]
    ) -> ClientTlsConfig:
        """Trust several authorities."""
        return replace(self, _authorities=(*self._authorities, *ca_certificates))

    def identity(self, identity: Identity) -> ClientTlsConfig:
        """Show this certificate to a server that asks for one."""
        return replace(self, _identity=identity)

    def with_native_roots(self) -> ClientTlsConfig:
        """Trust the system's authorities beside those given."""
        return replace(self, _with_system_roots=True)

    with_enabled_roots = with_native_roots
    with_webpki_roots = with_native_roots

    def _credentials(self) -> grpc.ChannelCredentials:
        roots = [each.get_ref() for each in self._authorities]
        if self._with_system_roots and (path := ssl.get_default_verify_paths().cafile):
            roots.append(Path(path).read_bytes())
        identity = self._identity
        return grpc.ssl_channel_credentials(
            # With its line end, an empty certificate does not mean the public roots.
            b"".join(each + b"\n" for each in roots) or None,
            identity._key if identity else None,
            identity._cert if identity else None,
        )


@dataclass(frozen=True)
class ServerTlsConfig:
    """A server's certificate, and whom it lets in."""

    _identity: Identity | None = None
    _client_authority: Certificate | None = None

    @classmethod
    def new(cls) -> ServerTlsConfig:
        """A config that still needs its `identity`."""
        return cls()

    def identity(self, identity: Identity) -> ServerTlsConfig:
        """The server's certificate and key."""
        return replace(self, _identity=identity)

    def client_ca_root(self, cert: Certificate) -> ServerTlsConfig:
        """Let in only clients with a certificate from this authority."""
        return replace(self, _client_authority=cert)

    def _credentials(self) -> grpc.ServerCredentials:
        if self._identity is None:
            raise Error("a server's TLS config needs an identity")
        authority = self._client_authority
        return grpc.ssl_server_credentials(
            [(self._identity._key, self._identity._cert)],
            authority.get_ref() if authority else None,
            require_client_auth=authority is not None,
        )


def _as_bytes(pem: str | bytes) -> bytes:
    return pem.encode() if isinstance(pem, str) else bytes(memoryview(pem))
