"""Who a client has proved to be, as far as grpcio tells."""

from __future__ import annotations

import base64
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ...containers.read_only import ReadOnlyList
from ...lang.exceptions import IOException

_Properties: TypeAlias = Mapping[str, Sequence[bytes]]

_NAME_TYPES = {"peer_email": 1, "peer_dns": 2, "peer_uri": 6, "peer_ip": 7}
"""grpcio's properties, and the numbers that X.509 gives these kinds of name."""


class SSLPeerUnverifiedException(IOException):
    """The peer has shown no certificate."""


@dataclass(frozen=True)
class X500Principal:
    """The subject of a certificate."""

    _name: str

    def getName(self) -> str:
        """Returns the name in the form of RFC 2253, such as `CN=ann,O=Example`."""
        return self._name

    def __repr__(self) -> str:
        return self._name


class X509Certificate:
    """A client's certificate. For its other fields, parse `getEncoded()`."""

    def __init__(self, properties: _Properties) -> None:
        self._properties = properties

    def getEncoded(self) -> bytes:
        """Returns the certificate in DER."""
        pem = self._properties["x509_pem_cert"][0]
        return base64.b64decode(re.sub(rb"-----[A-Z ]+-----", b"", pem))

    def getSubjectX500Principal(self) -> X500Principal:
        """Returns whom it was issued to."""
        subject = b"".join(self._properties.get("x509_subject", ()))
        # OpenSSL escapes each byte that is not ASCII, and Java does not.
        plain = re.sub(rb"\\\\|\\([89A-F][0-9A-F])", _unescaped, subject)
        return X500Principal(plain.decode(errors="replace"))

    def getSubjectAlternativeNames(
        self,
    ) -> ReadOnlyList[ReadOnlyList[int | str]] | None:
        """Returns pairs of a type and a name, by type, or None if it has none.

        The types are 1 for an e-mail address, 2 for DNS, 6 for a URI and 7 for an IP.
        """
        names = [
            ReadOnlyList[int | str]([number, name.decode(errors="replace")])
            for key, number in _NAME_TYPES.items()
            for name in self._properties.get(key, ())
        ]
        return ReadOnlyList(names) if names else None


class SSLSession:
    """The TLS session of a call's connection."""

    def __init__(self, properties: _Properties) -> None:
        self._properties = properties

    def getPeerCertificates(self) -> list[X509Certificate]:
        """Returns the client's own certificate, without those of its authorities.

        Raises `SSLPeerUnverifiedException` unless the server has required one.
        """
        if not self._properties.get("x509_pem_cert"):
            raise SSLPeerUnverifiedException("peer not authenticated")
        return [X509Certificate(self._properties)]

    def getPeerPrincipal(self) -> X500Principal:
        """Returns the subject of the client's certificate."""
        return self.getPeerCertificates()[0].getSubjectX500Principal()


def _unescaped(match: re.Match[bytes]) -> bytes:
    return bytes([int(match[1], 16)]) if match[1] else match[0]
