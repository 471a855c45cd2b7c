"""Dates and times as text and as seconds since 1970, in any year."""

from __future__ import annotations

from datetime import date, datetime, timedelta, timezone

SECOND = 10**9
"""In nanoseconds."""
MIN_TIMESTAMP_SECONDS, MAX_TIMESTAMP_SECONDS = -62_135_596_800, 253_402_300_799
"""The years 1 to 9999."""
MAX_DURATION_SECONDS = 315_576_000_000
EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)

# The calendar repeats every 400 years, so a year that `datetime` lacks has a twin.
_DAYS_IN_400_YEARS = 146_097


def days_since_epoch(year: int, month: int, day: int) -> int:
    """Raises `ValueError` for a date that does not exist."""
    cycles, year = divmod(year - 2000, 400)
    days = (date(2000 + year, month, day) - EPOCH.date()).days
    return days + cycles * _DAYS_IN_400_YEARS


def nanos_since_epoch(moment: datetime) -> int:
    """The exact time. Raises `ValueError` for a `datetime` without a zone."""
    if moment.utcoffset() is None:
        raise ValueError(
            f"{moment} has no time zone, so it could be UTC or local time. Write"
            " `.replace(tzinfo=timezone.utc)` for UTC, which `_pb2` gives, or"
            " `.astimezone()` for local time."
        )
    # pandas counts `nanosecond` from the microsecond, proto-plus from the second.
    return _micros_in(moment - EPOCH) * 1000 + getattr(moment, "nanosecond", 0) % 1000


def nanos_in(length: timedelta) -> int:
    """The exact length, with the nanoseconds of a `pandas.Timedelta`."""
    return _micros_in(length) * 1000 + getattr(length, "nanoseconds", 0)


def towards_zero(nanos: int, unit: int) -> int:
    """Division as Java and Rust have it."""
    return nanos // unit if nanos >= 0 else -(-nanos // unit)


def not_a_timestamp(seconds: int, nanos: int) -> str:
    """What to say of parts that are out of range."""
    return (
        f"Timestamp is not valid. Seconds ({seconds}) must be within the years 1 "
        f"to 9999, and nanos ({nanos}) from 0 to {SECOND - 1:,}."
    )


def timestamp_text(since_epoch: int) -> str:
    """The form of RFC 3339: `1972-01-01T10:00:20.021Z`."""
    seconds, nanos = divmod(since_epoch, SECOND)
    cycles, seconds = divmod(seconds, _DAYS_IN_400_YEARS * 86_400)
    moment = EPOCH + timedelta(seconds=seconds)
    year = moment.year + 400 * cycles
    shown = f"{year:04}" if 0 <= year <= 9999 else f"{year:+05}"
    return f"{shown}{moment:-%m-%dT%H:%M:%S}{_fraction_text(nanos)}Z"


def duration_text(length: int) -> str:
    """The form that JSON has: `-1.500s`."""
    seconds, nanos = divmod(abs(length), SECOND)
    return f"{'-' * (length < 0)}{seconds}{_fraction_text(nanos)}s"


def fraction_nanos(digits: str | None) -> int:
    """The nanos of the digits after a point. Those past the ninth are dropped."""
    return int((digits or "")[:9].ljust(9, "0"))


def _micros_in(length: timedelta) -> int:
    return (length.days * 86_400 + length.seconds) * 10**6 + length.microseconds


def _fraction_text(nanos: int) -> str:
    return f".{nanos:09}".removesuffix("000").removesuffix("000") if nanos else ""
