"""PEM text for grpcio, which takes an empty one for its own default."""

from __future__ import annotations

import codecs


def checked_pem(pem: bytes, label: str) -> bytes:
    """The text, which must hold a "CERTIFICATE" or a "PRIVATE KEY", or `ValueError`."""
    # Behind a byte order mark, the first block would be passed over.
    pem = pem.replace(codecs.BOM_UTF8, b"")
    if f"{label}-----".encode() not in pem:
        raise ValueError(f"no {label.lower()} in PEM form among {len(pem)} bytes")
    return pem + b"\n"
