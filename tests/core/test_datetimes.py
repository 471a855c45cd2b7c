"""Python's dates, on their way into a `Timestamp` or `Duration` of either style."""

from datetime import datetime, timedelta, timezone

import pandas
import pytest

from generated.java.com.google.protobuf.util import Timestamps
from generated.rust.wkt import Duration, Timestamp


def in_java(moment):
    timestamp = Timestamps.fromDate(moment)
    return timestamp.getSeconds(), timestamp.getNanos()


def in_rust(convert):
    return lambda moment: (convert(moment).seconds, convert(moment).nanos)


WAYS_IN = [
    in_java,
    *map(in_rust, (Timestamp.from_datetime, Timestamp.from_, Timestamp.try_from)),
]


@pytest.mark.parametrize("way_in", WAYS_IN)
@pytest.mark.parametrize("moment", [datetime(2024, 1, 1), pandas.Timestamp(0)])
def test_a_datetime_without_a_zone_is_refused_with_both_fixes(way_in, moment):
    with pytest.raises(ValueError, match=r"tzinfo=timezone\.utc.*astimezone\(\)"):
        way_in(moment)


@pytest.mark.parametrize("way_in", WAYS_IN)
@pytest.mark.parametrize(
    ("moment", "parts"),
    [
        (datetime(1970, 1, 1, 0, 0, 0, 5, timezone(timedelta(hours=1))), (-3600, 5000)),
        (pandas.Timestamp("1970-01-01T02:00:01.123456789+02:00"), (1, 123_456_789)),
        (pandas.Timestamp(-1, tz="UTC"), (-1, 999_999_999)),
        (pandas.Timestamp("9999-12-31T23:59:59Z"), (253_402_300_799, 0)),
    ],
)
def test_the_exact_time_is_kept(way_in, moment, parts):
    assert way_in(moment) == parts


@pytest.mark.parametrize("nanos", [1_000_000_001, -1, -1_500_000_999])
def test_a_pandas_timedelta_keeps_its_nanoseconds(nanos):
    duration = Duration.from_timedelta(pandas.Timedelta(nanos))
    assert duration.seconds * 10**9 + duration.nanos == nanos
