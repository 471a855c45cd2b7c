"""The state of a channel's connection."""

from __future__ import annotations

import enum
import time
from collections.abc import Callable

from .executors import execute
from .link import Link
from .threads import POOL

_WATCH_SECONDS = 0.2
"""grpcio cannot close a channel before a watch on it has ended."""


class ConnectivityState(enum.Enum):
    """Whether a channel can take calls. Each value is grpc core's."""

    CONNECTING = 1
    READY = 2
    TRANSIENT_FAILURE = 3
    IDLE = 0
    SHUTDOWN = 4

    def name(self) -> str:  # type: ignore[override]
        """Returns the name of the constant."""
        return self._name_

    def toString(self) -> str:
        """Returns the name of the constant."""
        return self._name_

    __str__ = toString


def state_of(link: Link, connect: bool) -> ConnectivityState:
    if not link.is_shut_down:
        try:
            number = link.core_channel().check_connectivity_state(connect)
            return ConnectivityState(number)
        except ValueError:
            if not link.is_shut_down:
                raise
    return ConnectivityState.SHUTDOWN


def watch(link: Link, source: ConnectivityState, task: Callable[[], object]) -> None:
    """Has the channel's executor run `task` once the state is not `source`."""

    def wait() -> None:
        while state_of(link, False) is source:
            if source is ConnectivityState.SHUTDOWN:
                return
            try:
                until = time.time() + _WATCH_SECONDS
                core = link.core_channel()
                if core.watch_connectivity_state(source.value, until).success:
                    break
            except ValueError:
                if not link.is_shut_down:
                    raise
        execute(link.executor or POOL, task)

    if state_of(link, False) is source:
        POOL.submit(wait)
    else:
        execute(link.executor or POOL, task)
