"""The extra methods of `google.protobuf.Duration`."""

from __future__ import annotations

import re
from datetime import timedelta
from typing import TYPE_CHECKING

from ..._shared import dates
from ..errors import DurationError
from .spans import Span

if TYPE_CHECKING:
    from typing_extensions import Self

_TEXT = re.compile(r"(-?)(\d{1,19})(?:\.(\d+))?s", re.ASCII)


class DurationHelpers(Span):
    """A length of time. Its errors are `DurationError`."""

    __slots__ = ()

    MIN_SECONDS = -dates.MAX_DURATION_SECONDS
    MAX_SECONDS = dates.MAX_DURATION_SECONDS
    MIN_NANOS = -Span.MAX_NANOS
    _Error = DurationError

    @staticmethod
    def _whole_seconds(total: int) -> int:
        return dates.towards_zero(total, dates.SECOND)

    @classmethod
    def from_str(cls, text: str) -> Self:
        """Read a text such as `-1.5s`."""
        if not (match := _TEXT.fullmatch(text)):
            raise DurationError(f"failed to parse duration: {text!r}")
        total = int(match[2]) * dates.SECOND + dates.fraction_nanos(match[3])
        return cls._of(-total if match[1] else total)

    @classmethod
    def try_from(cls, value: str | timedelta) -> Self:
        """`from_str` or `from_timedelta`."""
        return (
            cls.from_str(value) if isinstance(value, str) else cls.from_timedelta(value)
        )

    @classmethod
    def from_timedelta(cls, length: timedelta) -> Self:
        """The duration of the same length."""
        return cls._of(dates.nanos_in(length))

    def to_timedelta(self) -> timedelta:
        """The length, without the nanoseconds that a `timedelta` cannot hold."""
        try:
            return timedelta(microseconds=dates.towards_zero(self._total(), 1000))
        except OverflowError:
            raise DurationError(f"{self} is out of range for a timedelta") from None

    def __str__(self) -> str:
        return dates.duration_text(self.normalized()._total())
