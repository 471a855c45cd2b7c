"""Services: their methods with handlers, and interceptors around them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from ...containers.read_only import ReadOnlyList
from ...lang.arguments import ABSENT, wrong_type
from ...lang.exceptions import (
    ClassCastException,
    IllegalArgumentException,
    IllegalStateException,
)
from ..common.descriptors import AnyMethod, ServiceDescriptor
from ..common.grpcio import grpc
from ..common.marshallers import Marshaller
from .handlers import ManyRequestsHandler, OneRequestHandler
from .handlers import unimplemented as unimplemented  # For generated services.
from .interceptors import ServerInterceptor, checked_interceptor
from .method_definitions import AnyHandler, ServerMethodDefinition
from .remarshalling import StreamMarshaller, remarshalled
from .server_call import Host

_PLAIN_GRPCIO = Host()


class ServerServiceDefinition(grpc.ServiceRpcHandler):  # type: ignore[misc, unused-ignore]
    """A service with its handlers, for `addService` or `add_generic_rpc_handlers`."""

    class Builder:
        """Collects the methods of a service."""

        def __init__(self, service: str | ServiceDescriptor) -> None:
            if not isinstance(service, str | ServiceDescriptor):
                raise wrong_type(service, "a name or a ServiceDescriptor")
            self._descriptor = None if isinstance(service, str) else service
            self._name = service if isinstance(service, str) else service.getName()
            self._methods: dict[str, ServerMethodDefinition] = {}

        def addMethod(
            self,
            method: AnyMethod | ServerMethodDefinition,
            handler: AnyHandler = ABSENT,
            /,
        ) -> ServerServiceDefinition.Builder:
            """Adds a method and its handler, or a definition that has both."""
            if not isinstance(method, ServerMethodDefinition):
                method = ServerMethodDefinition(method, handler)
            name = method._method.getFullMethodName()
            if method._method.getServiceName() != self._name:
                raise IllegalArgumentException(
                    "Method name should be prefixed with service name and separated "
                    f"with '/'. Expected service name: '{self._name}'. "
                    f"Actual fully qualifed method name: '{name}'."
                )
            if name in self._methods:
                text = f"Method by same name already registered: {name}"
                raise IllegalStateException(text)
            self._methods[name] = method
            return self

        def build(self) -> ServerServiceDefinition:
            """Returns the service, which must have just its descriptor's methods."""
            left = {name: each._method for name, each in self._methods.items()}
            service = self._descriptor or ServiceDescriptor(self._name, *left.values())
            for method in service.getMethods():
                name = method.getFullMethodName()
                if name not in left:
                    text = f"No method bound for descriptor entry {name}"
                    raise IllegalStateException(text)
                if left.pop(name) is not method:
                    raise IllegalStateException(
                        f"Bound method for {name} not same instance as method in "
                        "service descriptor"
                    )
            if left:
                text = f"No entry in descriptor matching bound method {min(left)}"
                raise IllegalStateException(text)
            return ServerServiceDefinition(service, methods=self._methods.values())

    def __init__(
        self,
        descriptor: ServiceDescriptor,
        *handlers: Callable[..., Any],
        methods: Iterable[ServerMethodDefinition] | None = None,
    ) -> None:
        """Takes a function for each method of `descriptor`, or else `methods`."""
        if methods is None:
            pairs = zip(descriptor.getMethods(), handlers, strict=True)
            methods = [_with_function(*each) for each in pairs]
        self._descriptor = descriptor
        self._methods = {each._method._full_name: each for each in methods}
        self._by_path: dict[str, Any] | None = None

    @staticmethod
    def builder(service: str | ServiceDescriptor, /) -> ServerServiceDefinition.Builder:
        """Returns a builder of the service with this name or descriptor."""
        return ServerServiceDefinition.Builder(service)

    def getServiceDescriptor(self) -> ServiceDescriptor:
        """Returns the descriptor of the service."""
        return self._descriptor

    def getMethods(self) -> ReadOnlyList[ServerMethodDefinition]:
        """Returns the methods with their handlers."""
        return ReadOnlyList(list(self._methods.values()))

    def getMethod(self, name: str, /) -> ServerMethodDefinition | None:
        """Returns the method `package.Service/Method`, or None."""
        return self._methods.get(name)

    def service_name(self) -> str:
        """Returns `package.Service`, for grpcio."""
        return self._descriptor.getName()

    def service(self, handler_call_details: Any) -> Any:
        """Returns what handles a call, for grpcio."""
        if self._by_path is None:
            self._by_path = self._for_grpcio(_PLAIN_GRPCIO)
        return self._by_path.get(handler_call_details.method)

    def _for_grpcio(self, host: Host) -> dict[str, Any]:
        methods = self._methods.items()
        return {f"/{name}": method._for_grpcio(host) for name, method in methods}


class BindableService(ABC):
    """What a server can serve, such as a subclass of an `ImplBase`."""

    @abstractmethod
    def bindService(self) -> ServerServiceDefinition:
        """Returns the service with this object's methods as its handlers."""


AnyService: TypeAlias = BindableService | ServerServiceDefinition
_Interceptors: TypeAlias = ServerInterceptor | Sequence[ServerInterceptor]


class ServerInterceptors:
    """Adds interceptors to one service. They are given one by one, or as a list."""

    @staticmethod
    def intercept(
        service: AnyService, /, *interceptors: _Interceptors
    ) -> ServerServiceDefinition:
        """Returns the service behind `interceptors`, of which the last runs first."""
        service, chain = bound(service), _flat(interceptors)
        if not chain:
            return service
        methods = [each._behind(chain) for each in service.getMethods()]
        return ServerServiceDefinition(service._descriptor, methods=methods)

    @staticmethod
    def interceptForward(
        service: AnyService, /, *interceptors: _Interceptors
    ) -> ServerServiceDefinition:
        """Returns the service behind `interceptors`, of which the first runs first."""
        return ServerInterceptors.intercept(service, _flat(interceptors)[::-1])

    @staticmethod
    def useMarshalledMessages(
        service: AnyService,
        requests: Marshaller[Any],
        responses: Marshaller[Any] | None = None,
        /,
    ) -> ServerServiceDefinition:
        """Returns the service, whose later interceptors see what these marshal."""
        service = bound(service)
        responses = requests if responses is None else responses
        methods = [remarshalled(m, requests, responses) for m in service.getMethods()]
        descriptor = ServiceDescriptor(
            service.service_name(), [each.getMethodDescriptor() for each in methods]
        )
        descriptor._schema = service._descriptor._schema
        return ServerServiceDefinition(descriptor, methods=methods)

    @staticmethod
    def useInputStreamMessages(service: AnyService, /) -> ServerServiceDefinition:
        """Returns the service, whose later interceptors see binary streams."""
        return ServerInterceptors.useMarshalledMessages(service, StreamMarshaller())


def bound(service: AnyService) -> ServerServiceDefinition:
    if isinstance(service, type) and issubclass(service, BindableService):
        name = service.__name__
        raise ClassCastException(
            f"expected an instance, got the class {name}: pass {name}()"
        )
    if isinstance(service, BindableService):
        # Final in Java, so a mock of the class is itself bound, and sees the calls.
        cls: Any = service.__class__
        service = cls.bindService(service)
    if not isinstance(service, ServerServiceDefinition):
        raise wrong_type(service, "an instance of an ImplBase, or a bound service")
    return service


def _flat(interceptors: Iterable[Any]) -> list[ServerInterceptor]:
    return [
        checked_interceptor(each)
        for group in interceptors
        for each in (group if isinstance(group, Sequence) else [group])
    ]


def _with_function(
    method: AnyMethod, function: Callable[..., Any]
) -> ServerMethodDefinition:
    kind = ManyRequestsHandler if method._streams_requests else OneRequestHandler
    return ServerMethodDefinition(method, kind(function))
