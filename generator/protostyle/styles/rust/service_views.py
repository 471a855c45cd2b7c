"""The module of a file's services, and its public names."""

from collections.abc import Iterator, Mapping

from protostyle.python import literals
from protostyle.python.names import NameTable
from protostyle.python.scope import FIXED_NAMES, Scope
from protostyle.schema.model import File, Message, Method, Service
from protostyle.schema.normalize import WRAPPERS_FILE
from protostyle.styles.base import (
    Binding,
    Export,
    Module,
    Notify,
    code_module,
    documentation,
    service_module,
)
from protostyle.styles.rust import library
from protostyle.styles.rust.service_names import ServiceName, name_methods
from protostyle.styles.rust.type_names import TypeNames
from protostyle.styles.rust.views import MethodView, ServiceView, Signature

_KINDS = {
    (False, False): "unary",
    (True, False): "client_streaming",
    (False, True): "server_streaming",
    (True, True): "streaming",
}


class ServiceModule:
    """Settles every name of the module, and then spells its services."""

    def __init__(
        self,
        file: File,
        types: TypeNames,
        public: Mapping[Service, ServiceName],
        notify: Notify,
    ) -> None:
        self._types = types
        self._public = public
        self._calls: dict[Method, str] = {}
        self._handlers: dict[Method, str] = {}
        for service in file.services:
            self._calls |= name_methods(service, library.CLIENT_METHODS, notify)
            self._handlers |= name_methods(service, (), notify)

        wishes: dict[tuple[Service | Method, str], str] = {}
        for service in file.services:
            name = public[service]
            wishes[service, "client"] = name.client
            wishes[service, "base"] = name.base
            wishes[service, "server"] = name.server
            wishes[service, "name"] = f"{name.base}_SERVICE_NAME"
            for method in service.methods:
                wishes[method, "method"] = f"{name.base}_{self._handlers[method]}"
        self._top = NameTable({*FIXED_NAMES, "NAME"}).claim_all(
            wishes, lambda key: (key[0].full_name, key[1])
        )
        defined = [*self._top.values(), *self._calls.values(), *self._handlers.values()]
        # What the template defines in a class would hide the alias of a module.
        self._scope = Scope(service_module(file.name), [*defined, "_add_routes"])
        self._tonic = self._scope.internal("_runtime.tonic")
        self._services = file.services

    def module(self) -> Module:
        views = [self._service_view(each) for each in self._services]
        bindings = [
            Binding("name", cls, "", package, name)
            for service in self._services
            for package, name, cls in self._classes(service)
        ]
        context = {"services": views, "tonic": self._tonic}
        return Module(self._scope, "services.py.j2", context, bindings)

    def exports(self) -> Iterator[Export]:
        module = self._scope.module
        for service in self._services:
            for package, name, cls in self._classes(service):
                yield Export(package, name, module, cls)
            package = self._public[service].server_package
            yield Export(package, "SERVICE_NAME", module, self._top[service, "name"])

    def _classes(self, service: Service) -> Iterator[tuple[str, str, str]]:
        """The package, the public name and the name in the module of each class."""
        name = self._public[service]
        yield name.client_package, name.client, self._top[service, "client"]
        yield name.server_package, name.base, self._top[service, "base"]
        yield name.server_package, name.server, self._top[service, "server"]

    def _service_view(self, service: Service) -> ServiceView:
        declaration = f"`service {service.full_name}`"
        return ServiceView(
            full_name=literals.string(service.full_name),
            name_constant=self._top[service, "name"],
            client=self._top[service, "client"],
            client_doc=documentation(service, f"A client of {declaration}."),
            base=self._top[service, "base"],
            base_doc=documentation(
                service,
                f"Subclass this to implement {declaration}.\n"
                "A method that is left out answers `Unimplemented`.",
            ),
            server=self._top[service, "server"],
            server_doc=f"Serves an implementation of {declaration}.",
            methods=[self._method_view(service, each) for each in service.methods],
        )

    def _method_view(self, service: Service, method: Method) -> MethodView:
        tonic = self._tonic
        request, sent_request = self._value_types(method.input)
        response, sent_response = self._value_types(method.output)
        into = "IntoRequest"
        if method.client_streaming:
            into, request = "IntoStreamingRequest", f"{tonic}.Streaming[{request}]"
        if method.server_streaming:
            response = f"{tonic}.Streaming[{response}]"
            sent_response = f"{tonic}.BoxStream[{sent_response}]"
        return MethodView(
            constant=self._top[method, "method"],
            arguments=[
                literals.string(f"/{service.full_name}/{method.name}"),
                self._class(method.input),
                self._class(method.output),
            ],
            kind=_KINDS[method.client_streaming, method.server_streaming],
            doc=documentation(method, f"`{method.declaration}`"),
            call=Signature(
                self._calls[method],
                f"{tonic}.{into}[{sent_request}]",
                f"{tonic}.Response[{response}]",
            ),
            handler=Signature(
                self._handlers[method],
                f"{tonic}.Request[{request}]",
                f"{tonic}.Response[{sent_response}]",
            ),
        )

    def _class(self, message: Message) -> str:
        name = self._types.class_name(message)
        return self._scope.type(code_module(message.file_name), name, message)

    def _value_types(self, message: Message) -> tuple[str, str]:
        """The type of a message as it is received, and as it may be sent."""
        if message.file_name == WRAPPERS_FILE:
            scalar = self._scope.builtin(message.fields[0].kind.python_type)
            return scalar, scalar
        cls = self._class(message)
        if message.full_name == "google.protobuf.Empty":
            return cls, f"{cls} | {self._scope.builtin('tuple')}[()]"
        return cls, cls
