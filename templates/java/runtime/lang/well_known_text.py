"""Times and field masks as strings, which JSON and the utility classes share."""

from __future__ import annotations

import re
import string
from collections.abc import Iterable
from typing import NoReturn

from ..._shared.scalars import dates, long_text
from ..._shared.scalars.dates import SECOND
from .exceptions import IllegalArgumentException, ParseException

_DATE_AND_TIME = r"(\d{1,5})-(\d\d?)-(\d\d?)T(\d\d?):(\d\d?):(\d\d?)"
_TIMESTAMP = re.compile(
    _DATE_AND_TIME + r"(?:\.(\d*))?(?:Z|([-+])(\d\d?):(\d\d?))", re.ASCII
)
_LONG = r"[-+]?[0-9]{1,19}"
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
        _refuse_timestamp(text)
    year, month, day, hour, minute, second = map(int, match.groups()[:6])
    minute += (_days_since_epoch(year, month, day) * 24 + hour) * 60
    if sign := match[8]:
        minute -= int(f"{sign}1") * (int(match[9]) * 60 + int(match[10]))
    seconds = minute * 60 + second
    if not dates.MIN_TIMESTAMP_SECONDS <= seconds <= dates.MAX_TIMESTAMP_SECONDS:
        raise ParseException(
            f"Failed to parse timestamp {text} Timestamp is out of range."
        ) from IllegalArgumentException(
            f"Timestamp is not valid. Input seconds is too large. Seconds ({seconds})"
            " must be in range [-62,135,596,800, +253,402,300,799]. "
        )
    return seconds * SECOND + dates.fraction_nanos(match[7])


def _refuse_timestamp(text: str) -> NoReturn:
    """Names the part at which Java would stop."""
    invalid = ParseException(f'Failed to parse timestamp: invalid timestamp "{text}"')
    if "T" not in text:
        raise invalid
    places = (text.find(mark, text.index("T")) for mark in "Z+-")
    zone = next((place for place in places if place >= 0), None)
    if zone is None:
        raise ParseException(
            "Failed to parse timestamp: missing valid timezone offset."
        )
    time, _, fraction = text[:zone].partition(".")
    if not re.match(_DATE_AND_TIME, time, re.ASCII):
        raise ParseException(f'Unparseable date: "{time}"')
    _check_fraction(fraction)
    if text[zone] != "Z":
        _check_offset(text[zone + 1 :])
    elif text[zone:] != "Z":
        rest = text[zone:]
        raise ParseException(
            f'Failed to parse timestamp: invalid trailing data "{rest}"'
        )
    raise invalid


def _check_offset(offset: str) -> None:
    error = ParseException(f"Invalid offset value: {offset}")
    if ":" not in offset:
        raise error
    for part in offset.split(":", 1):
        if not re.fullmatch(_LONG, part):
            raise error from IllegalArgumentException(f'For input string: "{part}"')


def _check_fraction(digits: str) -> None:
    if re.search("[^0-9]", digits):
        raise ParseException("Invalid nanoseconds.")


def duration_nanos(text: str) -> int:
    """`Durations.parse`, as nanoseconds."""
    match = _DURATION.fullmatch(text)
    if not match:
        _refuse_duration(text)
    seconds, nanos = int(match[2]), dates.fraction_nanos(match[3])
    if match[1]:
        seconds, nanos = -seconds, -nanos
    if abs(seconds) > dates.MAX_DURATION_SECONDS:
        cause = invalid_duration(seconds, nanos)
        raise ParseException("Duration value is out of range.") from cause
    return seconds * SECOND + nanos


def invalid_duration(seconds: int, nanos: int) -> IllegalArgumentException:
    """The exception of `Durations.checkValid`."""
    return IllegalArgumentException(
        "Duration is not valid. See proto definition for valid values. Seconds"
        f" ({seconds}) must be in range [-315,576,000,000, +315,576,000,000]. Nanos"
        f" ({nanos}) must be in range [-999,999,999, +999,999,999]. Nanos must have"
        " the same sign as seconds"
    )


def _refuse_duration(text: str) -> NoReturn:
    if text.endswith("s"):
        text = text.removeprefix("-")
        seconds, _, fraction = text[:-1].partition(".")
        if re.fullmatch(_LONG, seconds):
            _check_fraction(fraction)
    raise ParseException(f"Invalid duration string: {text}")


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
