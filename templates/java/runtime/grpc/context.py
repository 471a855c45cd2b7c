"""Deadlines, and the context that passes them from a handler to its own calls."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeAlias, TypeVar

from .concurrency import TimeUnit, seconds

T = TypeVar("T")


@dataclass(frozen=True, order=True)
class Deadline:
    """A point in time by which a call must be over."""

    _at: float

    @staticmethod
    def after(duration: float, unit: TimeUnit, /) -> Deadline:
        """Returns the deadline that is this long from now."""
        return Deadline(time.monotonic() + seconds(duration, unit))

    def isExpired(self) -> bool:
        """Returns whether it has passed."""
        return self._seconds_left() <= 0

    def isBefore(self, other: Deadline, /) -> bool:
        """Returns whether it comes before `other`."""
        return self < other

    def minimum(self, other: Deadline, /) -> Deadline:
        """Returns the earlier of the two."""
        return min(self, other)

    def offset(self, duration: float, unit: TimeUnit, /) -> Deadline:
        """Returns the deadline that is this much later."""
        return Deadline(self._at + seconds(duration, unit))

    def timeRemaining(self, unit: TimeUnit, /) -> int:
        """Returns the whole units that are left; negative once it has passed."""
        return unit.convert(int(self._seconds_left() * 1e9), TimeUnit.NANOSECONDS)

    def _seconds_left(self) -> float:
        return self._at - time.monotonic()

    def __repr__(self) -> str:
        return f"{self._seconds_left():.9f}s from now"


class Cancellation:
    """Tells each watcher once. None may block, as grpcio's thread may run it."""

    is_cancelled = False
    cause: BaseException | None = None

    def __init__(self) -> None:
        self._watchers: set[Callable[[], object]] = set()

    def watch(self, watcher: Callable[[], object]) -> None:
        self._watchers.add(watcher)
        if self.is_cancelled:
            self._tell()

    def forget(self, watcher: Callable[[], object]) -> None:
        self._watchers.discard(watcher)

    def cancel(self, cause: BaseException | None = None) -> bool:
        if self.is_cancelled:
            return False
        self.cause, self.is_cancelled = cause, True
        self._tell()
        return True

    def _tell(self) -> None:
        while self._watchers:
            with contextlib.suppress(KeyError):  # Another thread took the last.
                self._watchers.pop()()


class Context:
    """The deadline, cancellation and values that calls made under it share.

    A handler's context is cancelled when its call ends, in whatever way.
    """

    class Key(Generic[T]):
        """Names a value that a context may hold."""

        def __init__(self, name: str, default: T | None = None) -> None:
            self._name = name
            self._default = default

        def get(self, context: Context | None = None, /) -> T | None:
            """Returns the value in `context` or the current one, or the default."""
            value: T | None = (context or CURRENT.get())._values.get(self)
            return self._default if value is None else value

        def __repr__(self) -> str:
            return self._name

    ROOT: ClassVar[Context]
    if TYPE_CHECKING:
        CancellableContext: TypeAlias = "_Cancellable"

    def __init__(
        self,
        values: dict[Any, Any],
        deadline: Deadline | None,
        cancellation: Cancellation | None,
    ) -> None:
        self._values = values
        self._deadline = deadline
        self._cancellation = cancellation

    @staticmethod
    def current() -> Context:
        """Returns the context of this thread."""
        return CURRENT.get()

    @staticmethod
    def key(name: str, /) -> Key[Any]:
        """Returns a new key. The name is only for display."""
        return Context.Key(name)

    @staticmethod
    def keyWithDefault(name: str, default: T, /) -> Key[T]:
        """Returns a new key that has `default` where it is not set."""
        return Context.Key(name, default)

    def withValue(self, key: Key[T], value: T | None, /) -> Context:
        """Returns a context that also has this value."""
        return Context({**self._values, key: value}, self._deadline, self._cancellation)

    def withCancellation(self) -> _Cancellable:
        """Returns a context that can be cancelled, and is when this one is."""
        return _Cancellable(self)

    def fork(self) -> Context:
        """Returns a context with these values, but no deadline or cancellation."""
        return Context(self._values, None, None)

    def getDeadline(self) -> Deadline | None:
        """Returns the deadline, or None."""
        return self._deadline

    def isCancelled(self) -> bool:
        """Returns whether work for this context should stop."""
        return self._cancellation is not None and self._cancellation.is_cancelled

    def cancellationCause(self) -> BaseException | None:
        """Returns why it was cancelled, or None."""
        return self._cancellation.cause if self._cancellation else None

    def addListener(
        self, listener: Callable[[Context], object], executor: Executor, /
    ) -> None:
        """Has `executor` call `listener` with this context once it is cancelled."""
        if self._cancellation:
            self._cancellation.watch(lambda: executor.submit(listener, self))

    def attach(self) -> Context:
        """Makes this the current context, and returns the one for `detach`."""
        previous = CURRENT.get()
        CURRENT.set(self)
        return previous

    def detach(self, previous: Context, /) -> None:
        """Makes `previous` the current context again."""
        CURRENT.set(previous)

    def call(self, task: Callable[[], T], /) -> T:
        """Returns the result of `task`, run with this as the current context."""
        token = CURRENT.set(self)
        try:
            return task()
        finally:
            CURRENT.reset(token)

    def run(self, task: Callable[[], object], /) -> None:
        """Runs `task` with this as the current context."""
        self.call(task)

    def wrap(self, task: Callable[[], T], /) -> Callable[[], T]:
        """Returns a function that runs `task` in this context, on any thread."""
        return lambda: self.call(task)


class _Cancellable(Context):
    """Cancels the calls that were made under it. A `with` block closes it."""

    def __init__(self, parent: Context) -> None:
        self._own = own = Cancellation()
        super().__init__(parent._values, parent._deadline, own)
        if above := parent._cancellation:

            def follow() -> None:
                own.cancel(parent.cancellationCause())

            above.watch(follow)
            own.watch(lambda: above.forget(follow))

    def cancel(self, cause: BaseException | None, /) -> bool:
        """Cancels it, and returns whether this was the first time."""
        return self._own.cancel(cause)

    def close(self) -> None:
        """Cancels it without a cause."""
        self.cancel(None)

    def __enter__(self) -> _Cancellable:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


Context.ROOT = Context({}, None, None)
if not TYPE_CHECKING:
    Context.CancellableContext = _Cancellable
CURRENT = ContextVar("io.grpc.Context", default=Context.ROOT)
