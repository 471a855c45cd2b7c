"""The extra methods of `google.protobuf.Timestamp`."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from ..._shared.scalars import dates
from ..lang import time_text
from ..lang.arguments import wrong_type
from ..lang.errors import TimestampError
from .spans import Span

if TYPE_CHECKING:
    from typing_extensions import Self


class TimestampHelpers(Span):
    """A point in time, in UTC. Its errors are `TimestampError`."""

    __slots__ = ()

    MIN_SECONDS = dates.MIN_TIMESTAMP_SECONDS
    MAX_SECONDS = dates.MAX_TIMESTAMP_SECONDS
    MIN_NANOS = 0
    _Error = TimestampError
    _Plain = datetime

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
        return cls._of(
            time_text.since_epoch(year, month, day, hour, minute, second, nanos)
        )

    @classmethod
    def from_str(cls, text: str) -> Self:
        """Read RFC 3339 or a bare date, as prost does. No offset means UTC."""
        return cls._of(time_text.prost_timestamp(text))

    @classmethod
    def try_from(cls, value: str | datetime) -> Self:
        """Read RFC 3339 as google-cloud-wkt does, with an offset; or a `datetime`."""
        if isinstance(value, str):
            return cls._of(time_text.wkt_timestamp(value))
        return cls.from_datetime(value)

    @classmethod
    def from_datetime(cls, moment: datetime) -> Self:
        """The same point in time. The `datetime` must have a zone."""
        if not isinstance(moment, datetime):
            raise wrong_type(moment, "a datetime", cls)
        try:
            return cls._of(dates.nanos_since_epoch(moment))
        except ValueError as error:
            raise TimestampError(str(error)) from None

    from_ = from_datetime

    def try_normalize(self) -> Self:
        """As `normalized`, but raises if that moves `seconds` onto a limit of i64."""
        normal = self.normalized()
        seconds = normal._pb.seconds
        if seconds != self._pb.seconds and seconds in (-(2**63), 2**63 - 1):
            raise TimestampError(f"cannot be normalized: {self!r}")
        return normal

    def to_datetime(self) -> datetime:
        """The time in UTC, without the nanoseconds that a `datetime` cannot hold."""
        try:
            return dates.EPOCH + timedelta(microseconds=self._total() // 1000)
        except OverflowError:
            raise TimestampError(f"{self} is out of range for a datetime") from None

    def __str__(self) -> str:
        return dates.timestamp_text(self.normalized()._total())
