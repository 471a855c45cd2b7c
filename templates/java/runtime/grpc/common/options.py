"""The settings that the builders of channels and servers share."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ...._shared.transport import options
from ...lang.exceptions import IllegalArgumentException
from ..threads.concurrency import TimeUnit, seconds

if TYPE_CHECKING:
    from typing_extensions import Self


class OptionsBuilder:
    """Collects grpcio's channel arguments."""

    _options: options.Options

    def maxInboundMessageSize(self, size: int, /) -> Self:
        """Sets the bytes that an incoming message may have; 4 MiB by default."""
        if size < 0:
            raise IllegalArgumentException(f"negative max: {size}")
        return self._set(options.RECEIVE_LIMIT, size)

    def maxInboundMetadataSize(self, size: int, /) -> Self:
        """Sets the bytes that incoming metadata may have; 8 KiB by default."""
        if size <= 0:
            raise IllegalArgumentException("maxInboundMetadataSize must be > 0")
        self._options |= options.metadata_limit(min(size, options.NEVER))
        return self

    def keepAliveTime(self, time: float, unit: TimeUnit, /) -> Self:
        """Pings a peer that has been silent for this long, and at least for 10 s."""
        length = milliseconds("keepalive time", time, unit, floor=10_000)
        self._options = options.with_keep_alive(self._options, length)
        return self

    def keepAliveTimeout(self, time: float, unit: TimeUnit, /) -> Self:
        """Gives up on a peer that has not answered a ping for this long."""
        length = milliseconds("keepalive timeout", time, unit, floor=10)
        self._options |= options.ping_timeout(length)
        return self

    def _set(self, option: str, number: int) -> Self:
        self._options[option] = min(int(number), options.NEVER)
        return self


def milliseconds(setting: str, time: float, unit: TimeUnit, *, floor: int) -> int:
    """A time, raised to Java's `floor` for it. Only a floor of 0 allows 0."""
    length = seconds(time, unit)
    if length < 0 or (floor and not length):
        rule = "positive" if floor else "non-negative"
        raise IllegalArgumentException(f"{setting} must be {rule}: {time}")
    return min(max(math.ceil(length * 1000), floor), options.NEVER)
