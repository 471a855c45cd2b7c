"""Reads timestamps and durations, by prost's rules and by google-cloud-wkt's.

Each function gives nanoseconds, or raises `TimestampError` or `DurationError`.
"""

from __future__ import annotations

import re
from datetime import time

from ..._shared.scalars import dates
from ..._shared.scalars.dates import SECOND
from .errors import DurationError, TimestampError

_DAY = 86_400 * SECOND
_TIME = r"(\d\d):(\d\d):(\d\d)(?:\.(\d+))?"
_PROST_TIMESTAMP = re.compile(
    rf"(\d{{4}}|-\d{{4,12}}|\+\d{{5,12}})-(\d\d)-(\d\d)(?:[Tt ]{_TIME}"
    r"(?: ?(?:[Zz]|([-+])([01]\d|2[0-3])(?::?([0-5]\d))?))?)?",
    re.ASCII,
)
_WKT_TIMESTAMP = re.compile(
    rf"(\d{{4}})-(\d\d)-(\d\d)[\0-\x7f]{_TIME}"
    r"(?:[Zz]|([-+])([01]\d|2[0-3]):([0-5]\d))",
    re.ASCII,
)
_DURATION = re.compile(r"([-+]?)0*(\d{1,19})(?:\.(\d+))?s", re.ASCII)


def since_epoch(
    year: int, month: int, day: int, hour: int, minute: int, second: int, nanos: int
) -> int:
    """A date and time in UTC."""
    try:
        time(hour, minute, second, nanos // 1000)
        days = dates.days_since_epoch(year, month, day)
    except (ValueError, OverflowError) as error:
        raise TimestampError(f"invalid date or time: {error}") from None
    return days * _DAY + ((hour * 60 + minute) * 60 + second) * SECOND + nanos


def prost_timestamp(text: str) -> int:
    """RFC 3339, or a bare date, in any year. No offset means UTC."""
    return _timestamp(_PROST_TIMESTAMP, text)[0]


def wkt_timestamp(text: str) -> int:
    """RFC 3339, in the years 1 to 9999."""
    total, is_leap_second = _timestamp(_WKT_TIMESTAMP, text)
    if is_leap_second:
        # It stands for the last nanosecond of a month, in UTC.
        total += SECOND - 1 - total % SECOND
        if not dates.timestamp_text(total + 1).endswith("-01T00:00:00Z"):
            raise TimestampError(f"a leap second must end a month: {text!r}")
    seconds = total // SECOND
    if not dates.MIN_TIMESTAMP_SECONDS <= seconds <= dates.MAX_TIMESTAMP_SECONDS:
        raise TimestampError(f"out of range of the years 1 to 9999: {text!r}")
    return total


def prost_duration(text: str) -> int:
    """A text such as `-1.5s`, with no `+`."""
    return _duration(text, signs=("", "-"), most_seconds=2**63 - 1)


def wkt_duration(text: str) -> int:
    """A text such as `-1.5s` or `+1s`, of at most 10,000 years."""
    return _duration(text, ("", "-", "+"), dates.MAX_DURATION_SECONDS)


def _timestamp(form: re.Pattern[str], text: str) -> tuple[int, bool]:
    """The time, and whether a leap second was read as the second before it."""
    if not (match := form.fullmatch(text)):
        raise TimestampError(f"failed to parse RFC-3339 timestamp: {text!r}")
    *parts, fraction, sign, hours, minutes = match.groups("0")
    year, month, day, hour, minute, second = map(int, parts)
    is_leap_second = second == 60
    nanos = dates.fraction_nanos(fraction)
    local = since_epoch(year, month, day, hour, minute, second - is_leap_second, nanos)
    offset = (int(hours) * 60 + int(minutes)) * 60 * SECOND
    return local + (offset if sign == "-" else -offset), is_leap_second


def _duration(text: str, signs: tuple[str, ...], most_seconds: int) -> int:
    match = _DURATION.fullmatch(text)
    if not match or match[1] not in signs:
        raise DurationError(f"failed to parse duration: {text!r}")
    if int(match[2]) > most_seconds:
        raise DurationError(f"out of range of {most_seconds} seconds: {text!r}")
    total = int(match[2]) * SECOND + dates.fraction_nanos(match[3])
    return -total if match[1] == "-" else total
