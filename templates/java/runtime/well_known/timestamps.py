"""Java's `com.google.protobuf.util.Timestamps`."""

from __future__ import annotations

import time
from datetime import datetime
from typing import Final, overload

from ..._protos.google__protobuf__duration_proto import Duration
from ..._protos.google__protobuf__timestamp_proto import Timestamp
from ..._shared.scalars import dates
from ..._shared.scalars.dates import SECOND
from ..lang.arguments import ABSENT, wrong_type
from ..lang.exceptions import IllegalArgumentException
from ..lang.well_known_text import timestamp_nanos
from . import spans
from .durations import duration_of, nanos_in
from .spans import MICROSECOND, MILLISECOND

_MIN_SECONDS, _MAX_SECONDS = dates.MIN_TIMESTAMP_SECONDS, dates.MAX_TIMESTAMP_SECONDS


def _is_valid(seconds: int, nanos: int) -> bool:
    return _MIN_SECONDS <= seconds <= _MAX_SECONDS and 0 <= nanos < SECOND


def _checked(seconds: int, nanos: int) -> tuple[int, int]:
    if not _is_valid(seconds, nanos):
        raise IllegalArgumentException(dates.not_a_timestamp(seconds, nanos))
    return seconds, nanos


def _since_epoch(timestamp: Timestamp | Timestamp.Builder) -> int:
    seconds, nanos = _checked(*spans.parts_of(Timestamp, timestamp))
    return seconds * SECOND + nanos


def _at(total: int) -> Timestamp:
    seconds, nanos = _checked(*divmod(total, SECOND))
    return Timestamp.newBuilder().setSeconds(seconds).setNanos(nanos).build()


class Timestamps:
    """Makes, converts and compares `Timestamp` messages.

    A timestamp that is not valid raises `IllegalArgumentException`.
    """

    EPOCH: Final = _at(0)
    MAX_VALUE: Final = _at((_MAX_SECONDS + 1) * SECOND - 1)
    MIN_VALUE: Final = _at(_MIN_SECONDS * SECOND)

    @staticmethod
    def comparator() -> spans.Comparator[Timestamp]:
        """Returns what orders timestamps from early to late."""
        return spans.Comparator(_since_epoch)

    @staticmethod
    def compare(one: Timestamp, other: Timestamp, /) -> int:
        """Returns -1, 0 or 1 as `one` is before, at or after `other`."""
        return Timestamps.comparator().compare(one, other)

    @overload
    @staticmethod
    def isValid(timestamp: Timestamp, /) -> bool: ...
    @overload
    @staticmethod
    def isValid(seconds: int, nanos: int, /) -> bool: ...
    @staticmethod
    def isValid(first: Timestamp | int, nanos: int = ABSENT, /) -> bool:
        """Returns whether both parts are in range."""
        if isinstance(first, int) and nanos is not ABSENT:
            return _is_valid(first, nanos)
        return _is_valid(*spans.parts_of(Timestamp, first))

    @staticmethod
    def checkValid(timestamp: Timestamp | Timestamp.Builder, /) -> Timestamp:
        """Returns the timestamp, if it is valid."""
        _since_epoch(timestamp)
        return timestamp if isinstance(timestamp, Timestamp) else timestamp.build()

    @staticmethod
    def toString(timestamp: Timestamp, /) -> str:
        """Returns the form of RFC 3339: `1972-01-01T10:00:20.021Z`."""
        return dates.timestamp_text(_since_epoch(timestamp))

    @staticmethod
    def parse(text: str, /) -> Timestamp:
        """Reads the form of RFC 3339, with any offset, or raises `ParseException`."""
        return _at(timestamp_nanos(text))

    @staticmethod
    def parseUnchecked(text: str, /) -> Timestamp:
        """As `parse`, but raises `IllegalArgumentException`."""
        return spans.unchecked(Timestamps.parse, text)

    @staticmethod
    def now() -> Timestamp:
        """Returns the present time."""
        return _at(time.time_ns())

    @staticmethod
    def fromDate(date: datetime, /) -> Timestamp:
        """Returns the time of a `datetime`, which must have a zone."""
        if not isinstance(date, datetime):
            raise wrong_type(date, "a datetime")
        try:
            return _at(dates.nanos_since_epoch(date))
        except ValueError as error:
            raise IllegalArgumentException(str(error)) from None

    @staticmethod
    def between(start: Timestamp, end: Timestamp, /) -> Duration:
        """Returns the time from `start` to `end`."""
        return duration_of(_since_epoch(end) - _since_epoch(start))

    @staticmethod
    def add(start: Timestamp, length: Duration, /) -> Timestamp:
        """Returns the time that is `length` later."""
        return _at(_since_epoch(start) + nanos_in(length))

    @staticmethod
    def subtract(start: Timestamp, length: Duration, /) -> Timestamp:
        """Returns the time that is `length` earlier."""
        return _at(_since_epoch(start) - nanos_in(length))

    @staticmethod
    def fromSeconds(count: int, /) -> Timestamp:
        """Returns the time so many seconds after 1970 began."""
        return _at(spans.scaled(count, SECOND))

    @staticmethod
    def toSeconds(timestamp: Timestamp, /) -> int:
        """Returns the seconds since 1970 began, rounded down."""
        return _since_epoch(timestamp) // SECOND

    @staticmethod
    def fromMillis(count: int, /) -> Timestamp:
        """Returns the time so many milliseconds after 1970 began."""
        return _at(spans.scaled(count, MILLISECOND))

    @staticmethod
    def toMillis(timestamp: Timestamp, /) -> int:
        """Returns the milliseconds since 1970 began, rounded down."""
        return _since_epoch(timestamp) // MILLISECOND

    @staticmethod
    def fromMicros(count: int, /) -> Timestamp:
        """Returns the time so many microseconds after 1970 began."""
        return _at(spans.scaled(count, MICROSECOND))

    @staticmethod
    def toMicros(timestamp: Timestamp, /) -> int:
        """Returns the microseconds since 1970 began, rounded down."""
        return _since_epoch(timestamp) // MICROSECOND

    @staticmethod
    def fromNanos(count: int, /) -> Timestamp:
        """Returns the time so many nanoseconds after 1970 began."""
        return _at(spans.scaled(count, 1))

    @staticmethod
    def toNanos(timestamp: Timestamp, /) -> int:
        """Returns the nanoseconds since 1970 began."""
        return spans.as_long(_since_epoch(timestamp))
