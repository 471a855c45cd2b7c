"""Addresses and lengths of time, which Rust takes from its standard library."""

from __future__ import annotations

import math
import re
from datetime import timedelta
from typing import TypeAlias

from ..._shared.transport.options import NEVER

Duration: TypeAlias = timedelta | float
"""A number is in seconds."""

TIMEOUT_KEY = "grpc-timeout"
"""The header in which a request holds its timeout."""

_TIMEOUT = re.compile(r"([0-9]{1,8})([numSMH])")
_NANOSECONDS = {
    "n": 1,
    "u": 10**3,
    "m": 10**6,
    "S": 10**9,
    "M": 60 * 10**9,
    "H": 3600 * 10**9,
}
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
    return min(math.ceil(seconds(duration) * 1000), NEVER)


def timeout_header(duration: Duration) -> str:
    """The length in the finest unit that needs at most eight digits."""
    length = round(seconds(duration) * 10**9)
    unit = next(unit for unit, size in _NANOSECONDS.items() if length // size < 10**8)
    return f"{length // _NANOSECONDS[unit]}{unit}"


def parsed_timeout(header: str | None) -> float | None:
    """The seconds in a timeout header. As in tonic, a malformed one sets no limit."""
    parts = _TIMEOUT.fullmatch(header or "")
    return seconds(int(parts[1]) * _NANOSECONDS[parts[2]] / 10**9) if parts else None


class SocketAddr(str):
    """`127.0.0.1:50051` or `[::1]:50051`."""

    def ip(self) -> str:
        """The host, without brackets."""
        return self.rpartition(":")[0].strip("[]")

    def port(self) -> int:
        """The port."""
        return int(self.rpartition(":")[2])
