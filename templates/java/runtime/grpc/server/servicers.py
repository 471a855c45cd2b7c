"""Runs the methods of grpcio's own servicers as handlers, behind any interceptors."""

from __future__ import annotations

import contextvars
import io
import queue
import threading
from collections.abc import Callable, Iterator
from typing import IO, Any, NamedTuple, NoReturn

from ...lang.exceptions import IllegalStateException
from ..common.descriptors import MethodDescriptor, MethodType
from ..common.grpcio import grpc
from ..common.metadata import Metadata, from_grpcio, to_grpcio
from ..common.status import Code, Status
from ..threads.pool import POOL
from .handlers import OneRequestHandler
from .interceptors import ServerCall
from .method_definitions import ServerMethodDefinition
from .server_call import OpenCall

_END = object()


def definition_of(name: str, handler: Any) -> ServerMethodDefinition:
    """`handler` is a `grpc.RpcMethodHandler` of `package.Service/Method`."""
    requests = "stream" if handler.request_streaming else "unary"
    responses = "stream" if handler.response_streaming else "unary"
    kind = MethodType(f"{requests}_{responses}")
    behavior = getattr(handler, kind.value)
    marshaller = _Marshaller(handler.request_deserializer, handler.response_serializer)
    builder = MethodDescriptor.newBuilder(marshaller, marshaller)
    method = builder.setFullMethodName(name).setType(kind).build()
    return ServerMethodDefinition(
        method, lambda call, headers: _Listener(behavior, call, headers)
    )


class _Marshaller(NamedTuple):
    """A servicer can only read its requests, and write its responses."""

    deserialize: Callable[[bytes], Any] | None
    serialize: Callable[[Any], bytes] | None

    def parse(self, stream: IO[bytes], /) -> Any:
        data = stream.read()
        return self.deserialize(data) if self.deserialize else data

    def stream(self, value: Any, /) -> IO[bytes]:
        return io.BytesIO(self.serialize(value) if self.serialize else value)


class _Listener(ServerCall.Listener[Any]):
    """A servicer waits for requests and for room, so it gets a thread of its own."""

    def __init__(self, behavior: Any, call: ServerCall, headers: Metadata) -> None:
        self._behavior = behavior
        self._call = call
        self._method = call.getMethodDescriptor()
        self._context = _ServicerContext(call, headers)
        self._requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._changed = threading.Condition()
        self._one_request = ServerCall.Listener()
        if self._method._streams_requests:
            self._start(self._read())
        else:
            handler = OneRequestHandler(lambda request, _: self._start(request))
            self._one_request = handler.startCall(call, headers)

    def onMessage(self, message: Any, /) -> None:
        if self._method._streams_requests:
            self._requests.put(message)
        self._one_request.onMessage(message)

    def onHalfClose(self) -> None:
        self._requests.put(_END)
        self._one_request.onHalfClose()

    def onReady(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def _start(self, argument: Any) -> None:
        if not self._context.open.outcome:
            # Not left to `onCancel`, which an interceptor may keep to itself.
            if not self._context.add_callback(self._wake):
                self._wake()
            POOL.submit(contextvars.copy_context().run, self._run, argument)

    def _wake(self) -> None:
        self._requests.put(None)
        self.onReady()

    def _read(self) -> Iterator[Any]:
        while True:
            self._call.request(1)
            if (request := self._requests.get()) is _END:
                return
            if request is None:
                raise grpc.RpcError()
            yield request

    def _run(self, argument: Any) -> None:
        context = self._context
        try:
            if not self._method._streams_responses:
                response = self._behavior(argument, context)
                if context.code() in (None, grpc.StatusCode.OK):
                    context.send(response)
            elif getattr(self._behavior, "experimental_non_blocking", False):
                self._behavior(argument, context, self._push)
                return
            else:
                for response in self._behavior(argument, context):
                    context.send(response)
                    if not self._wait_for_room():
                        return
            context.finish()
        except BaseException as error:
            context.fail(error)

    def _push(self, response: Any) -> None:
        if response is None:
            self._context.finish()
        else:
            self._context.send(response)

    def _wait_for_room(self) -> bool:
        call = self._context.open
        with self._changed:
            # The timeout is for an interceptor that does not pass `onReady` on.
            while not (call.isReady() or call.outcome):
                self._changed.wait(1)
        return not call.outcome


class _Aborted(Exception):
    pass


class _Header(NamedTuple):
    key: str
    value: Any


class _ServicerContext:
    """grpcio's `ServicerContext`, but all that it sends goes through the call."""

    _code: Any = None
    _details: str | None = None
    _trailers: Any = None
    _has_sent_headers = False
    _skips_compression = False

    def __init__(self, call: ServerCall, headers: Metadata) -> None:
        self._call = call
        self._headers = headers
        self.open: OpenCall = call._innermost()
        if self.open is None:
            raise IllegalStateException(
                "A grpcio servicer needs the server's call, or a ForwardingServerCall"
            )

    def __getattr__(self, name: str) -> Any:
        return getattr(self.open.rpc, name)

    def invocation_metadata(self) -> tuple[_Header, ...]:
        return tuple(_Header(*each) for each in to_grpcio(self._headers))

    def send_initial_metadata(self, initial_metadata: Any) -> None:
        self._has_sent_headers = True
        self._call.sendHeaders(from_grpcio(initial_metadata))

    def set_trailing_metadata(self, trailing_metadata: Any) -> None:
        self._trailers = trailing_metadata

    def trailing_metadata(self) -> Any:
        return self._trailers

    def set_code(self, code: Any) -> None:
        self._code = code

    def code(self) -> Any:
        return self._code

    def set_details(self, details: str | bytes) -> None:
        if isinstance(details, bytes):
            details = details.decode(errors="replace")
        self._details = details

    def details(self) -> bytes | None:
        return None if self._details is None else self._details.encode()

    def abort(self, code: Any, details: str) -> NoReturn:
        self.set_code(code)
        self.set_details(details)
        raise _Aborted()

    def abort_with_status(self, status: Any) -> NoReturn:
        self._trailers = status.trailing_metadata
        self.abort(status.code, status.details)

    def set_compression(self, compression: Any) -> None:
        self._call.setCompression("gzip" if compression else "identity")

    def disable_next_message_compression(self) -> None:
        self._skips_compression = True
        self._call.setMessageCompression(False)

    def send(self, response: Any) -> None:
        if self.open.outcome:
            return
        if not self._has_sent_headers:
            self.send_initial_metadata(())
        self._call.sendMessage(response)
        if self._skips_compression:
            self._skips_compression = False
            self._call.setMessageCompression(True)

    def finish(self) -> None:
        if not self.open.outcome:
            code = Code.OK if self._code is None else Code[self._code.name]
            self._call.close(Status(code, self._details), from_grpcio(self._trailers))

    def fail(self, error: BaseException) -> None:
        """Ends the call for an exception, with the code that was set if it is one."""
        if self.open.outcome and isinstance(error, grpc.RpcError):
            return
        try:
            if self._code not in (None, grpc.StatusCode.OK):
                self.finish()
                if isinstance(error, _Aborted):
                    return
        except BaseException as second:
            error = second
        self.open.crash(error)
