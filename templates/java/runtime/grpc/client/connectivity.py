"""The state of a channel's connection."""

from __future__ import annotations

import enum
import time
from collections.abc import Callable

from ...lang.java_enum import JavaEnum
from ..threads.executors import execute
from ..threads.pool import POOL
from .link import Link

_WATCH_SECONDS = 0.2
"""grpcio cannot close a channel before a watch on it has ended."""


class ConnectivityState(JavaEnum):
    """Whether a channel can take calls."""

    CONNECTING = enum.auto()
    READY = enum.auto()
    TRANSIENT_FAILURE = enum.auto()
    IDLE = enum.auto()
    SHUTDOWN = enum.auto()


_BY_CORE_NUMBER = (
    ConnectivityState.IDLE,
    ConnectivityState.CONNECTING,
    ConnectivityState.READY,
    ConnectivityState.TRANSIENT_FAILURE,
    ConnectivityState.SHUTDOWN,
)


def state_of(link: Link, connect: bool) -> ConnectivityState:
    if not link.is_shut_down:
        try:
            number: int = link.core_channel().check_connectivity_state(connect)
            return _BY_CORE_NUMBER[number]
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
                core, number = link.core_channel(), _BY_CORE_NUMBER.index(source)
                if core.watch_connectivity_state(number, until).success:
                    break
            except ValueError:
                if not link.is_shut_down:
                    raise
        execute(link.executor or POOL, task)

    if state_of(link, False) is source:
        POOL.submit(wait)
    else:
        execute(link.executor or POOL, task)
