"""Checks PEM text, since grpcio does not say what is wrong with it.

It even takes an empty text for its own default. No error here quotes the text.
"""

from __future__ import annotations

import base64
import codecs
import os
import re
import ssl
import sys

_MISMATCHES = {"KEY_VALUES_MISMATCH", "KEY_TYPE_MISMATCH", "NO_CERTIFICATE_ASSIGNED"}
"""OpenSSL's reasons. It gives the last for a key of another algorithm."""


def checked_pem(pem: bytes, label: str) -> bytes:
    """The text, which must hold a "CERTIFICATE" or a "PRIVATE KEY", or `ValueError`."""
    # Behind a byte order mark, the first block would be passed over.
    pem = pem.replace(codecs.BOM_UTF8, b"")
    blocks = _blocks(pem, label)
    if not blocks:
        raise ValueError(f"no {label.lower()} in PEM form among {len(pem)} bytes")
    if label == "PRIVATE KEY" and re.search(rb"(BEGIN |4,)ENCRYPTED", pem):
        raise ValueError("the private key is encrypted: decrypt it first")
    if not any(map(_is_whole, blocks)):
        raise ValueError(f"the {label.lower()} is cut short or damaged")
    return pem + b"\n"


def checked_identity(chain: bytes, key: bytes) -> tuple[bytes, bytes]:
    """A certificate chain and the key of its first certificate, or `ValueError`."""
    chain, key = checked_pem(chain, "CERTIFICATE"), checked_pem(key, "PRIVATE KEY")
    if not all(map(_is_whole, _blocks(chain, "CERTIFICATE"))):
        raise ValueError("a certificate of the chain is cut short or damaged")
    if _is_mismatch(chain, key):
        raise ValueError("the private key does not match the chain's first certificate")
    return chain, key


def certificates_in(pem: bytes) -> list[bytes]:
    """Each certificate of a text that is known to be sound, in DER."""
    bodies = (each.partition(b"-----END ")[0] for each in _blocks(pem, "CERTIFICATE"))
    return [base64.b64decode(body) for body in bodies]


def _blocks(pem: bytes, label: str) -> list[bytes]:
    """What follows each opening line with this label, up to the next opening line."""
    parts = (each.partition(b"-----") for each in pem.split(b"-----BEGIN ")[1:])
    return [rest for name, _, rest in parts if name.endswith(label.encode())]


def _is_whole(block: bytes) -> bool:
    """Whether a block is closed, and has as many bytes as its DER header says."""
    body, end, _ = block.partition(b"-----END ")
    try:
        der = base64.b64decode(body)
    except ValueError:
        return False
    if not end or len(der) < 2:
        return False
    if der[1] < 0x80:
        return len(der) >= 2 + der[1]
    start = 2 + der[1] - 0x80
    return len(der) >= start + int.from_bytes(der[2:start], "big")


def _is_mismatch(chain: bytes, key: bytes) -> bool:
    """Whether OpenSSL finds that the key is another certificate's.

    It reads only files, and a key must stay off the disk. So this takes Linux's files
    in memory, and elsewhere the answer is no.
    """
    if sys.platform != "linux" or not hasattr(os, "memfd_create"):
        return False
    try:
        with (
            open(os.memfd_create("chain"), "wb", buffering=0) as chain_file,
            open(os.memfd_create("key"), "wb", buffering=0) as key_file,
        ):
            chain_file.write(chain)
            key_file.write(key)
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(
                f"/proc/self/fd/{chain_file.fileno()}",
                f"/proc/self/fd/{key_file.fileno()}",
                password="",  # Else it may ask the terminal for one.
            )
    except OSError as error:
        # grpcio has its own TLS library, which may take what this one refuses.
        return isinstance(error, ssl.SSLError) and error.reason in _MISMATCHES
    return False
