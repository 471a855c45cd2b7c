"""Binds handlers to the methods of a service, in the form that grpcio serves."""

from __future__ import annotations

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from ..lang.arguments import wrong_type
from ..lang.exceptions import ClassCastException, IllegalArgumentException
from .descriptors import AnyMethod, ServiceDescriptor
from .grpcio import grpc
from .interceptors import ServerInterceptor, intercepted
from .observers import StreamObserver
from .server_call import Host, Responder
from .status import Code, Status
from .threads import POOL

_PLAIN_GRPCIO = Host()


class ServerServiceDefinition(grpc.ServiceRpcHandler):  # type: ignore[misc, unused-ignore]
    """A service with its handlers, for `addService` or `add_generic_rpc_handlers`."""

    def __init__(
        self,
        descriptor: ServiceDescriptor,
        *handlers: Callable[..., Any],
        host: Host = _PLAIN_GRPCIO,
    ) -> None:
        self._descriptor = descriptor
        self._handlers = handlers
        self._by_path = {
            f"/{method.getFullMethodName()}": _method_handler(method, handler, host)
            for method, handler in zip(descriptor.getMethods(), handlers, strict=True)
        }

    def _on(self, host: Host) -> ServerServiceDefinition:
        return ServerServiceDefinition(self._descriptor, *self._handlers, host=host)

    def getServiceDescriptor(self) -> ServiceDescriptor:
        """Returns the descriptor of the service."""
        return self._descriptor

    def service_name(self) -> str:
        """Returns `package.Service`, for grpcio."""
        return self._descriptor.getName()

    def service(self, handler_call_details: Any) -> Any:
        """Returns what handles a call, for grpcio."""
        return self._by_path.get(handler_call_details.method)


class BindableService(ABC):
    """What a server can serve, such as a subclass of an `ImplBase`."""

    @abstractmethod
    def bindService(self) -> ServerServiceDefinition:
        """Returns the service with this object's methods as its handlers."""


class ServerInterceptors:
    """Adds interceptors to one service."""

    @staticmethod
    def intercept(
        service: BindableService | ServerServiceDefinition,
        /,
        *interceptors: ServerInterceptor,
    ) -> ServerServiceDefinition:
        """Returns the service behind `interceptors`, of which the last runs first."""
        if isinstance(service, type) and issubclass(service, BindableService):
            name = service.__name__
            raise ClassCastException(
                f"expected an instance, got the class {name}: pass {name}()"
            )
        if isinstance(service, BindableService):
            service = service.bindService()
        if not isinstance(service, ServerServiceDefinition):
            raise wrong_type(service, "an instance of an ImplBase, or a bound service")
        if not interceptors:
            return service
        handlers = (intercepted(each, interceptors) for each in service._handlers)
        return ServerServiceDefinition(service._descriptor, *handlers)


class _Deaf:
    def onNext(self, value: Any, /) -> None: ...
    def onError(self, error: Exception, /) -> None: ...
    def onCompleted(self) -> None: ...


def unimplemented(
    method: AnyMethod, observer: StreamObserver[Any]
) -> StreamObserver[Any]:
    """Answers UNIMPLEMENTED, and returns an observer that ignores the requests."""
    text = f"Method {method.getFullMethodName()} is unimplemented"
    observer.onError(Status(Code.UNIMPLEMENTED, text).asRuntimeException())
    return _Deaf()


def _check_runs_when_called(method: AnyMethod, handler: Callable[..., Any]) -> None:
    """The body of a coroutine or generator would never run, and its client hang."""
    if inspect.iscoroutinefunction(handler) or inspect.isasyncgenfunction(handler):
        fault = "is `async def`, but handlers run on threads: use a plain `def`"
    elif inspect.isgeneratorfunction(handler):
        fault = "uses `yield`: pass each response to `responseObserver.onNext`"
    else:
        return
    name = method.getFullMethodName()
    raise IllegalArgumentException(f"The handler of {name} {fault}")


def _method_handler(method: AnyMethod, handler: Callable[..., Any], host: Host) -> Any:
    _check_runs_when_called(method, handler)

    def unary(request: Any, rpc: Any) -> Any:
        responder = Responder(method, rpc, host)
        responder.serve(handler, request)
        return responder.response()

    def streaming(request: Any, rpc: Any) -> Any:
        # grpcio pulls responses on this thread, so the handler pushes from another.
        responder = Responder(method, rpc, host)
        POOL.submit(responder.serve, handler, request)
        if method._streams_responses:
            return responder.responses()
        return responder.response()

    is_stream = method._streams_requests or method._streams_responses
    return getattr(grpc, f"{method.getType().value}_rpc_method_handler")(
        streaming if is_stream else unary,
        request_deserializer=method._parse_request,
        response_serializer=method._serialize_response,
    )
