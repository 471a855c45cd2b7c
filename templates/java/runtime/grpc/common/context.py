"""Deadlines, and the context that passes them from a handler to its own calls."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    Protocol,
    TypeAlias,
    TypeVar,
    overload,
)

from ...lang.arguments import wrong_type
from ..threads.callbacks import Runnable, as_function
from ..threads.concurrency import TimeoutException, TimeUnit, seconds
from ..threads.executors import AnyExecutor, checked_executor, execute
from ..threads.pool import LOG, JavaExecutor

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

    def compareTo(self, other: Deadline, /) -> int:
        """Returns -1, 0 or 1, as it comes before, with or after `other`."""
        return (self > other) - (self < other)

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


def timed_out() -> TimeoutException:
    """The cause of a context's cancellation at its deadline."""
    return TimeoutException("context timed out")


_Listener: TypeAlias = "Callable[[Context], object] | Context.CancellationListener"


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

    class CancellationListener(Protocol):
        """What `addListener` takes besides a function."""

        def cancelled(self, context: Context, /) -> None:
            """Learns that `context` is cancelled."""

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
        self._listeners: list[tuple[_Listener, Callable[[], None]]] = []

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

    def withValues(self, *keys_and_values: Any) -> Context:
        """Returns a context that also has these: a key, its value, a key and so on."""
        added = dict(zip(keys_and_values[::2], keys_and_values[1::2], strict=True))
        return Context(self._values | added, self._deadline, self._cancellation)

    def withCancellation(self) -> _Cancellable:
        """Returns a context that can be cancelled, and is when this one is."""
        return _Cancellable(self, self._deadline)

    def withDeadline(
        self, deadline: Deadline, scheduler: object = None, /
    ) -> _Cancellable:
        """Returns a context that is cancelled at `deadline`, or when this one is.

        Close it once its work is done. It has a timer, and does not use `scheduler`.
        """
        if not isinstance(deadline, Deadline):
            raise wrong_type(deadline, "a Deadline")
        if self._deadline and self._deadline <= deadline:
            return self.withCancellation()
        context = _Cancellable(self, deadline)
        if deadline.isExpired():
            context.cancel(timed_out())
        else:
            from ..threads.alarms import ALARMS

            withdraw = ALARMS.set(deadline._at, lambda: context.cancel(timed_out()))
            context._own.watch(withdraw)
        return context

    def withDeadlineAfter(
        self, duration: float, unit: TimeUnit, scheduler: object = None, /
    ) -> _Cancellable:
        """As `withDeadline`, for the deadline that is this long from now."""
        return self.withDeadline(Deadline.after(duration, unit))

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

    def addListener(self, listener: _Listener, executor: AnyExecutor, /) -> None:
        """Has `executor` call `listener` with this context once it is cancelled."""
        cancelled = as_function(listener, "cancelled")
        checked_executor(executor)

        def tell() -> None:
            self._listeners.clear()
            try:
                execute(executor, partial(cancelled, self))
            except Exception:  # The other listeners must still be told.
                LOG.exception("Exception notifying context listener")

        if self._cancellation:
            self._listeners.append((listener, tell))
            self._cancellation.watch(tell)

    def removeListener(self, listener: _Listener, /) -> None:
        """Undoes one `addListener` of this listener on this context."""
        for entry in self._listeners[::-1]:
            if entry[0] == listener and self._cancellation:
                self._cancellation.forget(entry[1])
                with contextlib.suppress(ValueError):  # It has just been cancelled.
                    self._listeners.remove(entry)
                return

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

    def run(self, task: Runnable, /) -> None:
        """Runs `task` with this as the current context."""
        self.call(as_function(task))

    @overload
    def wrap(self, task: Callable[[], T], /) -> Callable[[], T]: ...
    @overload
    def wrap(self, task: Runnable, /) -> Callable[[], object]: ...
    def wrap(self, task: Runnable, /) -> Callable[[], object]:
        """Returns a function that runs `task` in this context, on any thread."""
        return partial(self.call, as_function(task))

    def fixedContextExecutor(self, executor: AnyExecutor, /) -> JavaExecutor:
        """Returns an executor that has `executor` run each task in this context."""
        return _ContextExecutor(executor, lambda: self)

    @staticmethod
    def currentContextExecutor(executor: AnyExecutor, /) -> JavaExecutor:
        """Returns an executor that runs each task in the context that submits it."""
        return _ContextExecutor(executor, CURRENT.get)


class _Cancellable(Context):
    """Cancels the calls that were made under it. A `with` block closes it."""

    def __init__(self, parent: Context, deadline: Deadline | None) -> None:
        self._own = own = Cancellation()
        super().__init__(parent._values, deadline, own)
        if above := parent._cancellation:

            def follow() -> None:
                own.cancel(parent.cancellationCause())

            above.watch(follow)
            own.watch(lambda: above.forget(follow))

    def cancel(self, cause: BaseException | None, /) -> bool:
        """Cancels it, and returns whether this was the first time."""
        return self._own.cancel(cause)

    def detachAndCancel(
        self, previous: Context, cause: BaseException | None, /
    ) -> None:
        """Makes `previous` the current context again, and cancels this one."""
        self.detach(previous)
        self.cancel(cause)

    def close(self) -> None:
        """Cancels it without a cause."""
        self.cancel(None)

    def __enter__(self) -> _Cancellable:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _ContextExecutor(JavaExecutor):
    def __init__(self, executor: AnyExecutor, context: Callable[[], Context]) -> None:
        self._executor = checked_executor(executor)
        self._context = context

    def execute(self, task: Runnable, /) -> None:
        execute(self._executor, self._context().wrap(task))


Context.ROOT = Context({}, None, None)
if not TYPE_CHECKING:
    Context.CancellableContext = _Cancellable
CURRENT = ContextVar("io.grpc.Context", default=Context.ROOT)
