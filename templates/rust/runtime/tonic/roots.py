"""The authorities that a channel can trust without being given them, as PEM text."""

from __future__ import annotations

import contextlib
import os
import re
import ssl
from collections.abc import Iterable, Iterator
from importlib import resources
from pathlib import Path

_CERTIFICATE = re.compile(rb"-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----")
_USUAL_FILE, _USUAL_FOLDER = "/etc/ssl/cert.pem", "/etc/ssl/certs"
"""For a Python whose OpenSSL was built for another system."""
_VERSION_TAG = 0xA0


def public_roots() -> bytes:
    """Mozilla's authorities, which come with grpcio."""
    return (resources.files("grpc._cython") / "_credentials" / "roots.pem").read_bytes()


def native_roots(given: bytes) -> bytes:
    """Those in `SSL_CERT_FILE` and `SSL_CERT_DIR` if either is set, or the system's.

    grpcio may try only one certificate of a name. So a stray one in a folder, such as
    Debian's for localhost, gives way to one that is `given` or in the file.
    """
    file, folders = os.getenv("SSL_CERT_FILE", ""), os.getenv("SSL_CERT_DIR", "")
    if not file and not folders:
        if os.name == "nt":
            stored = ssl.create_default_context().get_ca_certs(binary_form=True)
            return "".join(map(ssl.DER_cert_to_PEM_cert, stored)).encode()
        paths = ssl.get_default_verify_paths()
        file, folders = paths.cafile or _USUAL_FILE, paths.capath or _USUAL_FOLDER
    found = _certificates_in([Path(file)])
    names = set(map(_subject, found.union(_CERTIFICATE.findall(given))))
    for folder in filter(None, folders.split(os.pathsep)):
        loose = _certificates_in(Path(folder).glob("*")) - found
        found.update(each for each in loose if _subject(each) not in names)
    return b"\n".join(sorted(found))


def _certificates_in(files: Iterable[Path]) -> set[bytes]:
    """What cannot be read is passed over."""
    found: set[bytes] = set()
    for file in files:
        with contextlib.suppress(OSError):
            found.update(_CERTIFICATE.findall(file.read_bytes()))
    return found


def _subject(pem: bytes) -> bytes | None:
    """The encoded name of a certificate's owner, unless it is malformed."""
    try:
        (certificate,) = _der_values(ssl.PEM_cert_to_DER_cert(pem.decode()))
        signed, _algorithm, _signature = _der_values(certificate)
        _serial, _algorithm, _issuer, _validity, subject, *_ = _der_values(signed)
    except (IndexError, ValueError):
        return None
    return subject


def _der_values(data: bytes) -> Iterator[bytes]:
    """The content of each value in a row of them, except a certificate's version."""
    while data:
        tag, length, start = data[0], data[1], 2
        if length & 0x80:
            start += length & 0x7F
            length = int.from_bytes(data[2:start], "big")
        if tag != _VERSION_TAG:
            yield data[start : start + length]
        data = data[start + length :]
