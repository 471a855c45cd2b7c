"""A channel that spreads its calls over several endpoints."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from .channel import Channel, Endpoint
from .grpcio import grpc
from .tls import checked_type

K = TypeVar("K", bound=Hashable)

_PATIENCE = 1
"""Seconds for any endpoint to connect. Then a call waits on one, under its deadline."""
_TICK = 0.005
"""grpcio cannot cancel a wait for a state, so the states are polled."""


class Change(Generic[K]):
    """`Change.Insert(key, endpoint)` or `Change.Remove(key)`."""

    Insert: ClassVar[type[Insert[Any]]]
    Remove: ClassVar[type[Remove[Any]]]


@dataclass(frozen=True)
class Insert(Change[K]):
    """Adds an endpoint, in the place of any other with this key."""

    key: K
    endpoint: Endpoint


@dataclass(frozen=True)
class Remove(Change[K]):
    """Sends no more calls to an endpoint. Its open ones go on."""

    key: K


Change.Insert, Change.Remove = Insert, Remove


class Balancer:
    """The endpoints of a balanced channel. Those that are connected take turns."""

    def __init__(self) -> None:
        self._members: dict[Hashable, Channel] = {}
        """The one that has waited longest for a call comes first."""
        self._has_members = asyncio.Event()

    def insert(self, key: Hashable, member: Channel) -> None:
        """Add a channel, or replace one."""
        self._members[key] = member
        self._has_members.set()

    def remove(self, key: Hashable) -> None:
        """Drop a channel, if it is there."""
        self._members.pop(key, None)
        if not self._members:
            self._has_members.clear()

    @contextlib.asynccontextmanager
    async def turn(self, receive_limit: int) -> AsyncIterator[Channel]:
        """The channel for one call. With no endpoint, it waits for one."""
        key = await self._next(receive_limit)
        member = self._members[key] = self._members.pop(key)
        async with member._turn(receive_limit):
            yield member

    async def _next(self, receive_limit: int) -> Hashable:
        states, end = grpc.ChannelConnectivity, time.monotonic() + _PATIENCE
        while True:
            while not self._members:
                await self._has_members.wait()
                end = time.monotonic() + _PATIENCE
            ready, connecting = [], []
            for key, member in self._members.items():
                state = member._receiving(receive_limit).get_state(try_to_connect=True)
                if state is states.READY:
                    ready.append(key)
                elif state is not states.TRANSIENT_FAILURE:
                    connecting.append(key)
            if ready:
                free = (key for key in ready if not self._members[key]._is_busy())
                return next(free, ready[0])
            if not connecting or time.monotonic() >= end:
                # On one that has failed, the call tells the cause.
                return next(iter(connecting or self._members))
            await asyncio.sleep(_TICK)


class Sender(Generic[K]):
    """Changes the endpoints of a balanced channel, from its next call on."""

    def __init__(self, balancer: Balancer) -> None:
        self._balancer = balancer

    def clone(self) -> Sender[K]:
        """Itself, as a clone changes the same channel."""
        return self

    async def send(self, value: Change[K]) -> None:
        """Make a change."""
        self.try_send(value)

    def try_send(self, message: Change[K]) -> None:
        """Make a change. There is no queue that could be full."""
        if isinstance(message, Insert):
            endpoint = checked_type(message.endpoint, Endpoint)
            self._balancer.insert(message.key, endpoint.connect_lazy())
        elif isinstance(message, Remove):
            self._balancer.remove(message.key)
        else:
            raise TypeError(f"expected Change, got {type(message).__name__}")


def balance_list(endpoints: Iterable[Endpoint]) -> Channel:
    """A channel to fixed endpoints. Of two with one URL, the last counts."""
    balancer = Balancer()
    for each in endpoints:
        balancer.insert(checked_type(each, Endpoint).uri(), each.connect_lazy())
    if not balancer._members:
        raise ValueError("with no endpoint, every call would wait forever")
    return Channel(balancer)
