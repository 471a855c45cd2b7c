"""The extra methods of `google.protobuf.Duration`."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING

from ..._shared.scalars import dates
from ..lang import time_text
from ..lang.arguments import wrong_type
from ..lang.errors import DurationError
from .spans import Span

if TYPE_CHECKING:
    from typing_extensions import Self


class DurationHelpers(Span):
    """A length of time. Its errors are `DurationError`."""

    __slots__ = ()

    MIN_SECONDS = -dates.MAX_DURATION_SECONDS
    MAX_SECONDS = dates.MAX_DURATION_SECONDS
    MIN_NANOS = -Span.MAX_NANOS
    _Error = DurationError
    _Plain = timedelta

    @staticmethod
    def _whole_seconds(total: int) -> int:
        return dates.towards_zero(total, dates.SECOND)

    @classmethod
    def from_str(cls, text: str) -> Self:
        """Read a text such as `-1.5s`, as prost does."""
        return cls._of(time_text.prost_duration(text))

    @classmethod
    def try_from(cls, value: str | timedelta) -> Self:
        """Read a text as google-cloud-wkt does, within its range; or a `timedelta`."""
        if isinstance(value, str):
            return cls._of(time_text.wkt_duration(value))
        return cls.from_timedelta(value)

    @classmethod
    def from_timedelta(cls, length: timedelta) -> Self:
        """The duration of the same length."""
        if not isinstance(length, timedelta):
            raise wrong_type(length, "a timedelta", cls)
        return cls._of(dates.nanos_in(length))

    def to_timedelta(self) -> timedelta:
        """The length, without the nanoseconds that a `timedelta` cannot hold."""
        try:
            return timedelta(microseconds=dates.towards_zero(self._total(), 1000))
        except OverflowError:
            raise DurationError(f"{self} is out of range for a timedelta") from None

    def __str__(self) -> str:
        # prost takes the sign from either part, before it normalizes them.
        sign = "-" if self._pb.seconds < 0 or self._pb.nanos < 0 else ""
        return sign + dates.duration_text(abs(self.normalized()._total()))
