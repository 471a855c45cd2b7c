"""A unary call made of grpc core's own operations, through grpcio's private binding.

Core holds a status back until each response is read, so `unary_unary` hangs on a second
one. `unary_stream` does not, but costs a fifth more.
"""

from __future__ import annotations

import asyncio
import contextlib
import time
from importlib import import_module
from typing import Any

from .calls import too_many_responses
from .grpcio import grpc
from .status import Status
from .tasks import spawn

_RELEASE = tuple(map(int, import_module("grpc").__version__.split(".")[:2]))
IS_SUPPORTED = (1, 81) <= _RELEASE <= (1, 86)
"""Whether the binding is a known one. If not, a client reads a stream instead."""

_core: Any = import_module("grpc._cython.cygrpc")
_COMPRESSION_KEY = "grpc-internal-encoding-request"
_NO_FLAGS = 0


class UnaryCall:
    """One request and its response. `headers` and `trailers` are set by `exchange`."""

    def __init__(self, channel: Any, path: str, timeout: float | None) -> None:
        deadline = None if timeout is None else time.time() + timeout
        self._call = channel._channel.call(path.encode(), deadline, None, None)
        self._loop = asyncio.get_running_loop()
        self._has_status = False
        self.headers: Any = ()
        self.trailers: Any = ()

    async def exchange(
        self, request: bytes, metadata: Any, compression: grpc.Compression | None
    ) -> bytes | None:
        """The response, if there is one; raises `Status`."""
        if compression:
            metadata = (*metadata, (_COMPRESSION_KEY, compression.name.lower()))
        # With the status in it, a batch succeeds though the server stopped reading.
        status = _core.ReceiveStatusOnClientOperation(_NO_FLAGS)
        batch = (
            _core.SendInitialMetadataOperation(metadata, _NO_FLAGS),
            _core.SendMessageOperation(request, _NO_FLAGS),
            _core.SendCloseFromClientOperation(_NO_FLAGS),
            status,
        )
        reading = spawn(self._loop, self._responses())
        try:
            await _core.execute_batch(self._call, batch, self._loop)
        except BaseException:
            self._call.cancel("the call was cancelled")
            raise
        finally:
            self._has_status = True
        responses = await reading
        if len(responses) > 1:
            raise too_many_responses()
        self.trailers = status.trailing_metadata()
        if status.code():
            raise Status._of_trailers(status.code(), status.details(), self.trailers)
        return responses[0] if responses else None

    async def _responses(self) -> list[bytes]:
        """At most two. The second cancels the call."""
        responses = []
        headers = _core.ReceiveInitialMetadataOperation(_NO_FLAGS)
        first = _core.ReceiveMessageOperation(_NO_FLAGS)
        # The status tells why a batch failed.
        with contextlib.suppress(_core.ExecuteBatchError):
            await _core.execute_batch(self._call, (headers, first), self._loop)
            self.headers = headers.initial_metadata()
            if first.message() is None:
                return []
            responses.append(first.message())
            # The status is usually right behind, which spares the second read.
            await asyncio.sleep(0)
            if not self._has_status:
                second = _core.ReceiveMessageOperation(_NO_FLAGS)
                await _core.execute_batch(self._call, (second,), self._loop)
                if second.message() is not None:
                    responses.append(second.message())
                    self._call.cancel("more than one response")
        return responses
