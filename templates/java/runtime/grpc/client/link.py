"""What a channel is made of: grpcio's channels, and the calls that are open on them."""

from __future__ import annotations

import copy
import threading
from collections.abc import Callable, Mapping
from typing import Any

from ...._shared.transport.options import receive_ceiling
from ..common.context import Cancellation
from ..common.descriptors import AnyMethod
from ..common.grpcio import grpc
from ..common.status import Code, Status
from ..threads.executors import AnyExecutor
from ..threads.pool import POOL


class Link:
    """A grpcio channel and its open calls, which a graceful shutdown waits for."""

    authority = ""
    has_tls = False
    executor: AnyExecutor | None = None

    def __init__(
        self,
        channel: grpc.Channel,
        inbound_limit: int = 0,
        reopen: Callable[[int], grpc.Channel] | None = None,
        timeouts: Mapping[str, float | None] | None = None,
    ) -> None:
        """`reopen` gives a like channel with another limit. A user's own has none."""
        self._channel = channel
        self._inbound_limit = inbound_limit
        self._reopen = reopen
        self._timeouts = timeouts
        self._by_limit: dict[int, grpc.Channel] = {}
        self._blocking: dict[object, Any] = {}
        self._open_calls = 0
        self._lock = threading.RLock()
        self.is_ours = reopen is not None
        self.is_shut_down = False
        self.is_forced = False
        self.forcing = Cancellation()
        """Tells of `shutdownNow`."""
        self.closed = threading.Event()

    def timeout(self, method: AnyMethod) -> float | None:
        """The seconds that the service config's closest entry gives a call, if any."""
        if self._timeouts:
            service = method._full_name.rpartition("/")[0]
            for name in (method._full_name, f"{service}/", "/"):
                if name in self._timeouts:
                    return self._timeouts[name]
        return None

    def callable(self, method: AnyMethod, limit: int | None, as_stream: bool) -> Any:
        """What starts a call, whose response is read `as_stream` or from a future.

        With a `limit`, a `Status` takes the place of a response that is larger. The
        messages of a user's marshaller pass as bytes.
        """
        channel = self._channel
        parse = method._response_class and method._parse_response
        if limit is not None:
            channel, parse = self._allowing(limit), _limited(parse, limit)
        begin = _callable(channel, method, parse, as_stream)
        return begin if as_stream else begin.future

    def blocking_callable(self, method: AnyMethod) -> Any:
        """What starts a unary call: as a stream if it `is_ours`, on the same thread."""
        key = method._full_name, method._request_class, method._response_class
        if (begin := self._blocking.get(key)) is None:
            channel: Any = self._channel
            if self.is_ours:
                # grpcio's option for this would hold for every stream of the channel.
                # Should the name change, the call is only slower.
                channel = copy.copy(channel)
                channel._single_threaded_unary_stream = True
            begin = _callable(channel, method, method._parse_response, self.is_ours)
            self._blocking[key] = begin
        return begin

    def core_channel(self) -> Any:
        """What knows the state of the connection.

        grpcio's `subscribe` polls, and its thread raises if the channel closes.
        """
        channel: Any = self._channel
        return channel._channel

    def _allowing(self, limit: int) -> grpc.Channel:
        ceiling = receive_ceiling(limit)
        with self._lock:
            if not self._reopen or limit <= self._inbound_limit <= ceiling:
                return self._channel
            if ceiling not in self._by_limit:
                self._by_limit[ceiling] = self._reopen(ceiling)
            return self._by_limit[ceiling]

    def enter(self) -> bool:
        """Whether a call may start. If so, it must `leave`."""
        with self._lock:
            if self.is_shut_down:
                return False
            self._open_calls += 1
            return True

    def leave(self) -> None:
        with self._lock:
            self._open_calls -= 1
            if self.is_shut_down and not self._open_calls:
                POOL.submit(self._close)

    def shut_down(self, *, force: bool) -> None:
        with self._lock:
            self.is_shut_down = True
            self.is_forced |= force
            if force or not self._open_calls:
                POOL.submit(self._close)
        if force:
            self.forcing.cancel()

    def _close(self) -> None:
        with self._lock:
            self._reopen = None
        for channel in (*self._by_limit.values(), self._channel):
            channel.close()
        self.closed.set()


def authority_of(target: str) -> str:
    """The name that is sent for `host:port` or a URI."""
    scheme, _, rest = target.partition(":")
    if scheme in ("unix", "unix-abstract"):
        return "localhost"
    if rest.startswith("//"):
        return rest[2:].partition("/")[2]
    return rest.lstrip("/") if scheme in ("dns", "ipv4", "ipv6") else target


def _callable(channel: Any, method: AnyMethod, parse: Any, as_stream: bool) -> Any:
    requests = "stream" if method._streams_requests else "unary"
    responses = "stream" if as_stream else "unary"
    return getattr(channel, f"{requests}_{responses}")(
        f"/{method._full_name}",
        request_serializer=method._request_class and method._serialize_request,
        response_deserializer=parse,
    )


def _limited(parse: Any, limit: int) -> Callable[[bytes], Any]:
    def parse_if_small(data: bytes) -> Any:
        if len(data) <= limit:
            return parse(data) if parse else data
        # If this raised, grpcio would report INTERNAL and leave the call open.
        text = f"gRPC message exceeds maximum size {limit}: {len(data)}"
        return Status(Code.RESOURCE_EXHAUSTED, text)

    return parse_if_small
