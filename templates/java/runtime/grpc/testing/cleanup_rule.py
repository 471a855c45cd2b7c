"""Shuts down the servers and channels of a test."""

from __future__ import annotations

from typing import TypeVar

from ...lang.arguments import wrong_type
from ...lang.exceptions import IllegalArgumentException
from ..client.channels import ManagedChannel
from ..common.context import Deadline
from ..server.servers import Server
from ..threads.concurrency import TimeUnit, seconds

Resource = TypeVar("Resource", bound=ManagedChannel | Server)


class GrpcCleanupRule:
    """Shuts down what was registered with it, at the end of its `with` block.

    Raises `AssertionError` if calls are still open after the timeout. After an
    exception in the block, it cancels them at once.
    """

    def __init__(self) -> None:
        self._resources: list[ManagedChannel | Server] = []
        self._seconds = 10.0

    def setTimeout(self, timeout: float, unit: TimeUnit, /) -> GrpcCleanupRule:
        """Sets how long all of them may take to end; 10 seconds by default."""
        if timeout <= 0:
            raise IllegalArgumentException("timeout should be positive")
        self._seconds = seconds(timeout, unit)
        return self

    def register(self, resource: Resource, /) -> Resource:
        """Takes a channel or a server, and returns it."""
        if not isinstance(resource, ManagedChannel | Server):
            raise wrong_type(resource, "a ManagedChannel or a Server")
        self._resources.append(resource)
        return resource

    def __enter__(self) -> GrpcCleanupRule:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        left, self._resources = self._resources[::-1], []
        try:
            if failure is None:
                for each in left:
                    each.shutdown()
                end = Deadline.after(self._seconds, TimeUnit.SECONDS)
                left = [
                    each
                    for each in left
                    if not each.awaitTermination(end._seconds_left(), TimeUnit.SECONDS)
                ]
        finally:
            for each in left:
                each.shutdownNow()
        if left and failure is None:
            raise AssertionError(
                f"Resources could not be released in time at the end of test: {left}"
            )
