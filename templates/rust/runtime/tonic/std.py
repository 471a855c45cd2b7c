"""Addresses and lengths of time, which Rust takes from its standard library."""

from __future__ import annotations

from datetime import timedelta
from typing import TypeAlias

Duration: TypeAlias = timedelta | float
"""A number is in seconds."""

_CENTURY = 100 * 365 * 86_400
"""grpcio takes a deadline after the year 2262 for one that has passed."""


def seconds(duration: Duration) -> float:
    """The length of a duration, which may not be negative; at most a century."""
    length = duration.total_seconds() if isinstance(duration, timedelta) else duration
    if not length >= 0:
        raise ValueError(f"a duration cannot be {duration}")
    return min(length, _CENTURY)


def milliseconds(duration: Duration) -> int:
    """The length for an option of grpcio, whose largest value means never."""
    return min(int(seconds(duration) * 1000), 2**31 - 1)


class SocketAddr(str):
    """`127.0.0.1:50051` or `[::1]:50051`."""

    def ip(self) -> str:
        """The host, without brackets."""
        return self.rpartition(":")[0].strip("[]")

    def port(self) -> int:
        """The port."""
        return int(self.rpartition(":")[2])
