"""Times and field masks as strings, which JSON and the utility classes share."""

from __future__ import annotations

import re
import string
from collections.abc import Iterable

from ..._shared.scalars import dates, long_text
from ..._shared.scalars.dates import SECOND
from .exceptions import ParseException

_TIMESTAMP = re.compile(
    r"(\d{1,5})-(\d\d?)-(\d\d?)T(\d\d?):(\d\d?):(\d\d?)(?:\.(\d*))?"
    r"(?:Z|([-+])(\d\d?):(\d\d?))",
    re.ASCII,
)
_DURATION = re.compile(r"(-?)\+?0*([0-9]{1,19})(?:\.([0-9]*))?s")
_BEFORE_CAPITALS = {ord(each): f"_{each}" for each in string.ascii_uppercase}
_LATER_WORD = re.compile("_([^_]*)")


def _days_since_epoch(year: int, month: int, day: int) -> int:
    """As in Java's lenient calendar, a 13th month or a 32nd day runs over."""
    years, month = divmod(month - 1, 12)
    return dates.days_since_epoch(year + years, month + 1, 1) + day - 1


def timestamp_nanos(text: str) -> int:
    """`Timestamps.parse`, as nanoseconds since 1970."""
    match = _TIMESTAMP.fullmatch(text)
    if not match:
        raise ParseException(f'Failed to parse timestamp: invalid timestamp "{text}"')
    year, month, day, hour, minute, second = map(int, match.groups()[:6])
    minute += (_days_since_epoch(year, month, day) * 24 + hour) * 60
    if sign := match[8]:
        minute -= int(f"{sign}1") * (int(match[9]) * 60 + int(match[10]))
    seconds = minute * 60 + second
    if not dates.MIN_TIMESTAMP_SECONDS <= seconds <= dates.MAX_TIMESTAMP_SECONDS:
        raise ParseException(f"Failed to parse timestamp {text}: it is out of range.")
    return seconds * SECOND + dates.fraction_nanos(match[7])


def duration_nanos(text: str) -> int:
    """`Durations.parse`, as nanoseconds."""
    match = _DURATION.fullmatch(text)
    if not match:
        raise ParseException(f"Invalid duration string: {text}")
    if int(match[2]) > dates.MAX_DURATION_SECONDS:
        raise ParseException("Duration value is out of range.")
    total = int(match[2]) * SECOND + dates.fraction_nanos(match[3])
    return -total if match[1] else total


def mask_paths(text: str) -> list[str]:
    """The paths in the JSON form of a mask."""
    return list(filter(None, text.translate(_BEFORE_CAPITALS).lower().split(",")))


def mask_text(paths: Iterable[str]) -> str:
    """Java spells every path, even one that would not read back."""
    spelled = (
        long_text.sub(_LATER_WORD, lambda word: word[1].capitalize(), path.lower())
        for path in paths
        if path
    )
    return long_text.join(",", spelled)
