"""The settings that the builders of channels and servers share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..concurrency import TimeUnit, seconds
from ..exceptions import IllegalArgumentException

if TYPE_CHECKING:
    from typing_extensions import Self

_LARGEST = 2**31 - 1


class OptionsBuilder:
    """Collects grpcio's channel arguments."""

    _options: dict[str, int | str]

    def maxInboundMessageSize(self, size: int, /) -> Self:
        """Sets the bytes that an incoming message may have; 4 MiB by default."""
        return self._set_number("grpc.max_receive_message_length", size)

    def maxInboundMetadataSize(self, size: int, /) -> Self:
        """Sets the bytes that incoming metadata may have; 8 KiB by default."""
        self._set_number("grpc.absolute_max_metadata_size", size)
        return self._set_number("grpc.max_metadata_size", size)

    def keepAliveTime(self, time: float, unit: TimeUnit, /) -> Self:
        """Pings a peer that has been silent for this long."""
        self._set_number("grpc.http2.max_pings_without_data", 0)
        return self._set_time("grpc.keepalive_time_ms", time, unit)

    def keepAliveTimeout(self, time: float, unit: TimeUnit, /) -> Self:
        """Gives up on a peer that has not answered a ping for this long."""
        self._set_time("grpc.http2.ping_timeout_ms", time, unit)
        return self._set_time("grpc.keepalive_timeout_ms", time, unit)

    def directExecutor(self) -> Self:
        """Changes nothing: a callback on grpcio's own thread would stall all calls."""
        return self

    def _set_time(self, option: str, time: float, unit: TimeUnit) -> Self:
        return self._set_number(option, round(seconds(time, unit) * 1000))

    def _set_number(self, option: str, number: int) -> Self:
        if number < 0:
            raise IllegalArgumentException(f"{option} cannot be negative: {number}")
        self._options[option] = min(int(number), _LARGEST)
        return self


METADATA_LIMIT: dict[str, int | str] = {"grpc.absolute_max_metadata_size": 8192}
"""Java's. Between 8 and 16 KiB, grpcio by itself refuses calls at random."""
