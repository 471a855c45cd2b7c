"""Java's `com.google.protobuf.util.Durations`."""

from __future__ import annotations

from typing import Final, overload

from ..._protos.google__protobuf__duration_proto import Duration
from ..._shared.scalars import dates
from ..._shared.scalars.dates import SECOND
from ..lang.arguments import ABSENT
from ..lang.exceptions import IllegalArgumentException
from ..lang.well_known_text import duration_nanos, invalid_duration
from . import spans
from .spans import MICROSECOND, MILLISECOND

_MINUTE, _HOUR, _DAY = 60 * SECOND, 3600 * SECOND, 86400 * SECOND
_MAX_SECONDS = dates.MAX_DURATION_SECONDS


def _is_valid(seconds: int, nanos: int) -> bool:
    return abs(seconds) <= _MAX_SECONDS and abs(nanos) < SECOND and seconds * nanos >= 0


def _checked(seconds: int, nanos: int) -> tuple[int, int]:
    if not _is_valid(seconds, nanos):
        raise invalid_duration(seconds, nanos)
    return seconds, nanos


def nanos_in(duration: Duration | Duration.Builder) -> int:
    """The length of a duration, which must be valid."""
    seconds, nanos = _checked(*spans.parts_of(Duration, duration))
    return seconds * SECOND + nanos


def duration_of(total: int) -> Duration:
    """The duration of so many nanoseconds, which must be in range."""
    seconds = dates.towards_zero(total, SECOND)
    seconds, nanos = _checked(seconds, total - seconds * SECOND)
    return Duration.newBuilder().setSeconds(seconds).setNanos(nanos).build()


class Durations:
    """Makes, converts and compares `Duration` messages.

    A duration that is not valid raises `IllegalArgumentException`.
    """

    MAX_VALUE: Final = duration_of((_MAX_SECONDS + 1) * SECOND - 1)
    MIN_VALUE: Final = duration_of(1 - (_MAX_SECONDS + 1) * SECOND)
    ZERO: Final = duration_of(0)

    @staticmethod
    def comparator() -> spans.Comparator[Duration]:
        """Returns what orders durations from negative to positive."""
        return spans.Comparator(nanos_in)

    @staticmethod
    def compare(one: Duration, other: Duration, /) -> int:
        """Returns -1, 0 or 1 as `one` is less than, equal to or more than `other`."""
        return Durations.comparator().compare(one, other)

    @overload
    @staticmethod
    def isValid(duration: Duration, /) -> bool: ...
    @overload
    @staticmethod
    def isValid(seconds: int, nanos: int, /) -> bool: ...
    @staticmethod
    def isValid(first: Duration | int, nanos: int = ABSENT, /) -> bool:
        """Returns whether both parts are in range, and agree in sign."""
        if isinstance(first, int) and nanos is not ABSENT:
            return _is_valid(first, nanos)
        return _is_valid(*spans.parts_of(Duration, first))

    @staticmethod
    def checkValid(duration: Duration | Duration.Builder, /) -> Duration:
        """Returns the duration, if it is valid."""
        nanos_in(duration)
        return duration if isinstance(duration, Duration) else duration.build()

    @staticmethod
    def isNegative(duration: Duration, /) -> bool:
        """Returns whether it is less than zero."""
        return nanos_in(duration) < 0

    @staticmethod
    def isPositive(duration: Duration, /) -> bool:
        """Returns whether it is more than zero."""
        return nanos_in(duration) > 0

    @staticmethod
    def checkNotNegative(duration: Duration, /) -> Duration:
        """Returns the duration, if it is zero or more."""
        if Durations.isNegative(duration):
            shown = Durations.toString(duration)
            raise IllegalArgumentException(f"duration ({shown}) must not be negative")
        return duration

    @staticmethod
    def checkPositive(duration: Duration, /) -> Duration:
        """Returns the duration, if it is more than zero."""
        if not Durations.isPositive(duration):
            shown = Durations.toString(duration)
            raise IllegalArgumentException(f"duration ({shown}) must be positive")
        return duration

    @staticmethod
    def toString(duration: Duration, /) -> str:
        """Returns the form that JSON has: `-1.500s`."""
        return dates.duration_text(nanos_in(duration))

    @staticmethod
    def parse(text: str, /) -> Duration:
        """Reads the form that JSON has, or raises `ParseException`."""
        return duration_of(duration_nanos(text))

    @staticmethod
    def parseUnchecked(text: str, /) -> Duration:
        """As `parse`, but raises `IllegalArgumentException`."""
        return spans.unchecked(Durations.parse, text)

    @staticmethod
    def add(one: Duration, other: Duration, /) -> Duration:
        """Returns the sum."""
        return duration_of(nanos_in(one) + nanos_in(other))

    @staticmethod
    def subtract(one: Duration, other: Duration, /) -> Duration:
        """Returns `one` less `other`."""
        return duration_of(nanos_in(one) - nanos_in(other))

    @staticmethod
    def toSecondsAsDouble(duration: Duration, /) -> float:
        """Returns the seconds, with their fraction."""
        nanos_in(duration)
        return duration.getSeconds() + duration.getNanos() / SECOND

    @staticmethod
    def fromDays(count: int, /) -> Duration:
        """Returns the duration of so many days."""
        return duration_of(spans.scaled(count, _DAY))

    @staticmethod
    def toDays(duration: Duration, /) -> int:
        """Returns the whole days in it."""
        return dates.towards_zero(nanos_in(duration), _DAY)

    @staticmethod
    def fromHours(count: int, /) -> Duration:
        """Returns the duration of so many hours."""
        return duration_of(spans.scaled(count, _HOUR))

    @staticmethod
    def toHours(duration: Duration, /) -> int:
        """Returns the whole hours in it."""
        return dates.towards_zero(nanos_in(duration), _HOUR)

    @staticmethod
    def fromMinutes(count: int, /) -> Duration:
        """Returns the duration of so many minutes."""
        return duration_of(spans.scaled(count, _MINUTE))

    @staticmethod
    def toMinutes(duration: Duration, /) -> int:
        """Returns the whole minutes in it."""
        return dates.towards_zero(nanos_in(duration), _MINUTE)

    @staticmethod
    def fromSeconds(count: int, /) -> Duration:
        """Returns the duration of so many seconds."""
        return duration_of(spans.scaled(count, SECOND))

    @staticmethod
    def toSeconds(duration: Duration, /) -> int:
        """Returns the whole seconds in it."""
        return dates.towards_zero(nanos_in(duration), SECOND)

    @staticmethod
    def fromMillis(count: int, /) -> Duration:
        """Returns the duration of so many milliseconds."""
        return duration_of(spans.scaled(count, MILLISECOND))

    @staticmethod
    def toMillis(duration: Duration, /) -> int:
        """Returns the whole milliseconds in it."""
        return dates.towards_zero(nanos_in(duration), MILLISECOND)

    @staticmethod
    def fromMicros(count: int, /) -> Duration:
        """Returns the duration of so many microseconds."""
        return duration_of(spans.scaled(count, MICROSECOND))

    @staticmethod
    def toMicros(duration: Duration, /) -> int:
        """Returns the whole microseconds in it."""
        return dates.towards_zero(nanos_in(duration), MICROSECOND)

    @staticmethod
    def fromNanos(count: int, /) -> Duration:
        """Returns the duration of so many nanoseconds."""
        return duration_of(spans.scaled(count, 1))

    @staticmethod
    def toNanos(duration: Duration, /) -> int:
        """Returns the whole nanoseconds in it."""
        return spans.as_long(nanos_in(duration))
