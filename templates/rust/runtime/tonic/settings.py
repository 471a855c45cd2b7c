"""The setters that clients and servers share."""

from __future__ import annotations

import enum
from typing import TYPE_CHECKING

from .grpcio import grpc

if TYPE_CHECKING:
    from typing_extensions import Self

    from .envelopes import Interceptor

_LARGEST_MESSAGE = 2**31 - 1


class CompressionEncoding(enum.Enum):
    """The encodings that grpcio has."""

    Gzip = "gzip"
    Deflate = "deflate"


class Settings:
    """Each setter changes the client or the server, and returns it."""

    _compression: grpc.Compression | None = None
    _decoding_limit = 4 * 1024 * 1024
    _encoding_limit = _LARGEST_MESSAGE
    _interceptor: Interceptor | None = None

    def send_compressed(self, encoding: CompressionEncoding) -> Self:
        """Compress the messages that are sent."""
        self._compression = grpc.Compression[CompressionEncoding(encoding).name]
        return self

    def accept_compressed(self, encoding: CompressionEncoding) -> Self:
        """Changes nothing, since grpcio accepts each encoding anyway."""
        CompressionEncoding(encoding)
        return self

    def max_decoding_message_size(self, limit: int) -> Self:
        """Refuse to receive a message of more bytes. The default is 4 MiB."""
        self._decoding_limit = _checked(limit)
        return self

    def max_encoding_message_size(self, limit: int) -> Self:
        """Refuse to send a message of more bytes. By default any is sent."""
        self._encoding_limit = _checked(limit)
        return self


def _checked(limit: int) -> int:
    if limit < 0:
        raise ValueError(f"a size cannot be {limit}")
    return min(int(limit), _LARGEST_MESSAGE)
