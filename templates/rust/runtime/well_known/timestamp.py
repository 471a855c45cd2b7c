"""The extra methods of `google.protobuf.Timestamp`."""

from __future__ import annotations

import re
from datetime import datetime, time, timedelta
from typing import TYPE_CHECKING

from ..._shared import dates
from ..errors import TimestampError
from .spans import Span

if TYPE_CHECKING:
    from typing_extensions import Self

_TEXT = re.compile(
    r"(\d{4}|-\d{4,12}|\+\d{5,12})-(\d\d)-(\d\d)"
    r"(?:[Tt ](\d\d):(\d\d):(\d\d)(?:\.(\d+))?"
    r"(?: ?(?:[Zz]|([-+])([01]\d|2[0-3])(?::?([0-5]\d))?))?)?",
    re.ASCII,
)


class TimestampHelpers(Span):
    """A point in time, in UTC. Its errors are `TimestampError`."""

    __slots__ = ()

    MIN_SECONDS = dates.MIN_TIMESTAMP_SECONDS
    MAX_SECONDS = dates.MAX_TIMESTAMP_SECONDS
    MIN_NANOS = 0
    _Error = TimestampError

    @staticmethod
    def _whole_seconds(total: int) -> int:
        return total // dates.SECOND

    @classmethod
    def date(cls, year: int, month: int, day: int) -> Self:
        """The start of a day."""
        return cls.date_time_nanos(year, month, day, 0, 0, 0, 0)

    @classmethod
    def date_time(
        cls, year: int, month: int, day: int, hour: int, minute: int, second: int
    ) -> Self:
        """The start of a second."""
        return cls.date_time_nanos(year, month, day, hour, minute, second, 0)

    @classmethod
    def date_time_nanos(
        cls,
        year: int,
        month: int,
        day: int,
        hour: int,
        minute: int,
        second: int,
        nanos: int,
    ) -> Self:
        """The point so many nanoseconds into a second."""
        try:
            time(hour, minute, second, nanos // 1000)
            days = dates.days_since_epoch(year, month, day)
        except (ValueError, OverflowError) as error:
            raise TimestampError(f"invalid date or time: {error}") from None
        seconds = ((days * 24 + hour) * 60 + minute) * 60 + second
        return cls._of(seconds * dates.SECOND + nanos)

    @classmethod
    def from_str(cls, text: str) -> Self:
        """Read the form of RFC 3339, or a bare date. No offset means UTC."""
        if not (match := _TEXT.fullmatch(text)):
            raise TimestampError(f"failed to parse RFC-3339 timestamp: {text!r}")
        *parts, fraction, sign, hours, minutes = match.groups("0")
        year, month, day, hour, minute, second = map(int, parts)
        second -= second == 60  # A leap second counts as the one before it.
        nanos = dates.fraction_nanos(fraction)
        local = cls.date_time_nanos(year, month, day, hour, minute, second, nanos)
        offset = (int(hours) * 60 + int(minutes)) * 60 * dates.SECOND
        return cls._of(local._total() + (offset if sign == "-" else -offset))

    @classmethod
    def try_from(cls, value: str | datetime) -> Self:
        """`from_str` or `from_datetime`."""
        return (
            cls.from_str(value) if isinstance(value, str) else cls.from_datetime(value)
        )

    @classmethod
    def from_datetime(cls, moment: datetime) -> Self:
        """The same point in time. A `datetime` without a zone is in local time."""
        return cls._of(dates.nanos_since_epoch(moment))

    from_ = from_datetime

    def to_datetime(self) -> datetime:
        """The time in UTC, without the nanoseconds that a `datetime` cannot hold."""
        try:
            return dates.EPOCH + timedelta(microseconds=self._total() // 1000)
        except OverflowError:
            raise TimestampError(f"{self} is out of range for a datetime") from None

    def __str__(self) -> str:
        return dates.timestamp_text(self.normalized()._total())
