"""The parts of `java.util.concurrent` that calls to a service use."""

from __future__ import annotations

import builtins
import enum
import threading
from concurrent import futures
from typing import Generic, TypeVar

from ...lang.arguments import wrong_type
from ...lang.exceptions import (
    IllegalArgumentException,
    IllegalStateException,
    _Throwable,
)

T = TypeVar("T")

_LONGEST_WAIT = 100 * 365 * 86_400


class TimeUnit(enum.Enum):
    """A unit of time, for deadlines and waits."""

    NANOSECONDS = 1
    MICROSECONDS = 10**3
    MILLISECONDS = 10**6
    SECONDS = 10**9
    MINUTES = 60 * 10**9
    HOURS = 3_600 * 10**9
    DAYS = 86_400 * 10**9

    def convert(self, duration: int, unit: TimeUnit, /) -> int:
        """Returns `duration` of `unit` in this unit, rounded towards zero.

        A result that does not fit Java's `long` is the nearest one that does.
        """
        whole: int = abs(duration) * unit.value // self.value
        return min(whole, 2**63 - 1) if duration >= 0 else max(-whole, -(2**63))

    def toNanos(self, duration: int, /) -> int:
        """Returns `duration` in nanoseconds."""
        return TimeUnit.NANOSECONDS.convert(duration, self)

    def toMillis(self, duration: int, /) -> int:
        """Returns `duration` in whole milliseconds."""
        return TimeUnit.MILLISECONDS.convert(duration, self)

    def toSeconds(self, duration: int, /) -> int:
        """Returns `duration` in whole seconds."""
        return TimeUnit.SECONDS.convert(duration, self)


class ExecutionException(_Throwable):
    """A future failed. `getCause()` says why."""


class TimeoutException(_Throwable, builtins.TimeoutError):
    """A wait ended before its result came."""


class CancellationException(IllegalStateException, futures.CancelledError):
    """A future was cancelled."""


class AtomicReference(Generic[T]):
    """Holds a value that one thread sets and another reads."""

    def __init__(self, value: T | None = None, /) -> None:
        self._value = value

    def get(self) -> T | None:
        """Returns the value, or None if there is none yet."""
        return self._value

    def set(self, value: T | None, /) -> None:
        """Replaces the value."""
        self._value = value


class CountDownLatch:
    """Lets threads wait until something has happened `count` times."""

    def __init__(self, count: int, /) -> None:
        if count < 0:
            raise IllegalArgumentException("count < 0")
        self._count = count
        self._changed = threading.Condition()

    def countDown(self) -> None:
        """Lowers the count, unless it is zero."""
        with self._changed:
            self._count = max(self._count - 1, 0)
            self._changed.notify_all()

    def getCount(self) -> int:
        """Returns the count."""
        return self._count

    def await_(
        self, timeout: float | None = None, unit: TimeUnit | None = None, /
    ) -> bool:
        """Waits until the count is zero, and returns whether it is."""
        limit = wait_limit(timeout, unit)
        with self._changed:
            return self._changed.wait_for(lambda: self._count == 0, limit)


def seconds(duration: float, unit: TimeUnit | None) -> float:
    """At most a century, so that Java's `Long.MAX_VALUE` is a legal wait."""
    if not isinstance(unit, TimeUnit):
        raise wrong_type(unit, "a TimeUnit")
    exact: float = duration * unit.value / 1e9
    return min(exact, _LONGEST_WAIT)


def wait_limit(timeout: float | None, unit: TimeUnit | None) -> float | None:
    """The seconds of an optional timeout."""
    return None if timeout is None else max(seconds(timeout, unit), 0)
