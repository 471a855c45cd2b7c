"""Certificates, and how a channel and a server use them."""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from ..._shared.transport.pem import checked_identity, checked_pem
from .grpcio import grpc
from .roots import native_roots, public_roots

T = TypeVar("T")

_DNS_NAME = re.compile(r"([\w-]+\.)*[\w-]+\.?", re.ASCII)


class Error(OSError):
    """A channel could not connect, or a server could not listen."""


class ConnectError(Error):
    """A channel could not connect."""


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

    _cert: bytes = field(repr=False)  # One file may hold both.
    _key: bytes = field(repr=False)

    @classmethod
    def from_pem(cls, cert: str | bytes, key: str | bytes) -> Identity:
        """From the texts of two PEM files."""
        return cls(_as_bytes(cert), _as_bytes(key))

    def _key_and_chain(self) -> tuple[bytes, bytes]:
        try:
            chain, key = checked_identity(self._cert, self._key)
        except ValueError as error:
            raise Error(f"invalid identity: {error}") from None
        return key, chain


@dataclass(eq=False)
class ClientTlsConfig:
    """Whom a channel trusts: only the authorities and the roots that are asked for.

    Each setter changes the config, and returns it.
    """

    _domain_name: str | None = None
    _authorities: tuple[Certificate, ...] = ()
    _identity: Identity | None = None
    _with_native_roots: bool = False
    _with_public_roots: bool = False

    @classmethod
    def new(cls) -> ClientTlsConfig:
        """A config that trusts nobody yet."""
        return cls()

    def clone(self) -> ClientTlsConfig:
        """A copy."""
        return replace(self)

    def domain_name(self, domain_name: str) -> ClientTlsConfig:
        """The name that the server's certificate must have, if not the URL's."""
        self._domain_name = checked_type(domain_name, str)
        return self

    def ca_certificate(self, ca_certificate: Certificate) -> ClientTlsConfig:
        """Trust an authority."""
        return self.ca_certificates([ca_certificate])

    def ca_certificates(
        self, ca_certificates: Iterable[Certificate]
    ) -> ClientTlsConfig:
        """Trust several authorities."""
        added = (checked_type(each, Certificate) for each in ca_certificates)
        self._authorities = (*self._authorities, *added)
        return self

    def identity(self, identity: Identity) -> ClientTlsConfig:
        """Show this certificate to a server that asks for one."""
        self._identity = checked_type(identity, Identity)
        return self

    def with_native_roots(self) -> ClientTlsConfig:
        """Trust the system's authorities too, private ones included."""
        self._with_native_roots = True
        return self

    def with_webpki_roots(self) -> ClientTlsConfig:
        """Trust the public authorities too, whatever the system does."""
        self._with_public_roots = True
        return self

    def with_enabled_roots(self) -> ClientTlsConfig:
        """Trust the system's authorities and the public ones too."""
        return self.with_native_roots().with_webpki_roots()

    def _credentials(self) -> grpc.ChannelCredentials:
        if self._domain_name is not None and not _is_server_name(self._domain_name):
            raise Error(f"invalid domain name {self._domain_name!r}")
        roots = [each.get_ref() for each in self._authorities]
        if self._with_native_roots:
            roots.append(native_roots(given=b"\n".join(roots)))
        if self._with_public_roots:
            roots.append(public_roots())
        hint = "the TLS config trusts nobody; see ca_certificate and with_enabled_roots"
        trusted = _authorities(b"\n".join(roots), hint)
        key, chain = self._identity._key_and_chain() if self._identity else (None, None)
        return grpc.ssl_channel_credentials(trusted, key, chain)


@dataclass(eq=False)
class ServerTlsConfig:
    """A server's certificate, and whom it lets in.

    Each setter changes the config, and returns it.
    """

    _identity: Identity | None = None
    _client_authority: Certificate | None = None

    @classmethod
    def new(cls) -> ServerTlsConfig:
        """A config that still needs its `identity`."""
        return cls()

    def clone(self) -> ServerTlsConfig:
        """A copy."""
        return replace(self)

    def identity(self, identity: Identity) -> ServerTlsConfig:
        """The server's certificate and key."""
        self._identity = checked_type(identity, Identity)
        return self

    def client_ca_root(self, cert: Certificate) -> ServerTlsConfig:
        """Let in only clients with a certificate from this authority."""
        self._client_authority = checked_type(cert, Certificate)
        return self

    def _credentials(self) -> grpc.ServerCredentials:
        if self._identity is None:
            raise Error("a server's TLS config needs an identity")
        identities = [self._identity._key_and_chain()]
        if self._client_authority is None:
            return grpc.ssl_server_credentials(identities)
        pem = self._client_authority.get_ref()
        trusted = _authorities(pem, "invalid client_ca_root")
        return grpc.ssl_server_credentials(
            identities, trusted, require_client_auth=True
        )


def checked_type(value: T, cls: type[T]) -> T:
    """The value, or `TypeError`: a `None` here would switch a check off."""
    if not isinstance(value, cls):
        raise TypeError(f"expected {cls.__name__}, got {type(value).__name__}")
    return value


def _authorities(text: bytes, problem: str) -> bytes:
    try:
        return checked_pem(text, "CERTIFICATE")
    except ValueError as error:
        raise Error(f"{problem}: {error}") from None


def _is_server_name(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return bool(_DNS_NAME.fullmatch(name))
    return True


def _as_bytes(pem: str | bytes) -> bytes:
    return pem.encode() if isinstance(pem, str) else bytes(memoryview(pem))
