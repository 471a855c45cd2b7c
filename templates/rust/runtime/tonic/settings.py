"""The setters that clients and servers share."""

from __future__ import annotations

import enum
from typing import TYPE_CHECKING

from ..._shared.transport.options import MESSAGE_BYTES, NEVER
from .grpcio import grpc

if TYPE_CHECKING:
    from typing_extensions import Self

    from .interceptor import Interceptor


class CompressionEncoding(enum.Enum):
    """The encodings that grpcio has."""

    Gzip = "gzip"
    Deflate = "deflate"


class Settings:
    """Each setter changes the client or the server, and returns it."""

    _compression: grpc.Compression | None = None
    _decoding_limit = MESSAGE_BYTES
    _encoding_limit = NEVER
    _interceptor: Interceptor | None = None

    def send_compressed(self, encoding: CompressionEncoding) -> Self:
        """Compress what is sent. A server does so only for a client that accepts it."""
        self._compression = grpc.Compression[CompressionEncoding(encoding).name]
        return self

    def accept_compressed(self, encoding: CompressionEncoding) -> Self:
        """Changes nothing, since grpcio accepts each encoding anyway."""
        CompressionEncoding(encoding)
        return self

    def max_decoding_message_size(self, limit: int) -> Self:
        """Refuse to receive a message of more bytes. The default is 4 MiB."""
        self._decoding_limit = checked_size(limit)
        return self

    def max_encoding_message_size(self, limit: int) -> Self:
        """Refuse to send a message of more bytes. By default any is sent."""
        self._encoding_limit = checked_size(limit)
        return self


def checked_size(limit: int) -> int:
    """An unsigned number, cut down to the largest that grpcio takes."""
    if limit < 0:
        raise ValueError(f"a size cannot be {limit}")
    return min(int(limit), NEVER)
