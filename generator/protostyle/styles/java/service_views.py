"""The module of a file's services: a `<Service>Grpc` for each."""

import re
from collections.abc import Callable, Iterator, Mapping

from protostyle.python import literals
from protostyle.python.methods import Signature
from protostyle.python.names import NameTable
from protostyle.python.scope import FIXED_NAMES, Scope
from protostyle.schema.model import File, Message, Method, Service
from protostyle.styles.base import (
    Binding,
    Export,
    Module,
    Notify,
    code_module,
    documentation,
    service_module,
)
from protostyle.styles.java.file_names import FileNames
from protostyle.styles.java.service_names import ServiceNames
from protostyle.styles.java.symbols import Symbol
from protostyle.styles.java.views import (
    Attribute,
    ClassView,
    MethodView,
    ServiceView,
)

_PARAMETERS = frozenset({"channel", "request", "responseObserver", "self", "service"})
_KINDS = {
    (False, False): "UNARY",
    (False, True): "SERVER_STREAMING",
    (True, False): "CLIENT_STREAMING",
    (True, True): "BIDI_STREAMING",
}
_STUBS = {
    "Stub": ("AsyncStub", "answers to observers"),
    "BlockingStub": ("BlockingStub", "waits for each response"),
    "BlockingV2Stub": ("BlockingV2Stub", "waits, in all four kinds of call"),
    "FutureStub": ("FutureStub", "returns futures"),
}


def plan_services(
    file: File,
    package: str,
    public_names: Mapping[Symbol, str],
    names_of: Callable[[File], FileNames],
    notify: Notify,
) -> tuple[Module, list[Export]]:
    """The module of a file that has services, and its public names."""
    members = {each: ServiceNames(each, notify) for each in file.services}
    defined = set(_PARAMETERS).union(*(each.defined for each in members.values()))
    wishes = {Symbol(s, "service"): f"{s.name}Grpc" for s in file.services}
    for service in file.services:
        wishes[Symbol(service, "constant")] = _constant(service.name)
        for method in service.methods:
            wishes[Symbol(method, "constant")] = _constant(service.name, method.name)
    top = NameTable(defined | FIXED_NAMES).claim_all(wishes, Symbol.rank)
    scope = Scope(service_module(file.name), {*defined, *top.values()})

    views, bindings, exports = [], [], []
    for service, names in members.items():
        symbol = Symbol(service, "service")
        cls, public = top[symbol], public_names[symbol]
        views.append(_Speller(service, names, top, scope, names_of).view())
        exports.append(Export(package, public, scope.module, cls))
        for path in ("", ".AsyncService", *(f".{n}" for n in names.nested.values())):
            bindings.append(Binding("name", cls + path, "", package, public + path))
    return Module(scope, "services.py.j2", {"services": views}, bindings), exports


def _constant(*names: str) -> str:
    words = re.findall(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+", "_".join(names))
    return f"_{'_'.join(words).upper()}"


class _Speller:
    """Spells the class of one service."""

    def __init__(
        self,
        service: Service,
        names: ServiceNames,
        top: Mapping[Symbol, str],
        scope: Scope,
        names_of: Callable[[File], FileNames],
    ) -> None:
        self._service = service
        self._names = names
        self._top = top
        self._scope = scope
        self._names_of = names_of
        self._cls = top[Symbol(service, "service")]
        self._rpc = scope.internal("_runtime.grpc.stub_api", "rpc")

    def view(self) -> ServiceView:
        service = self._service
        doc = documentation(
            service, f"The stubs and the base of `{service.full_name}`."
        )
        cls = ClassView(
            self._cls, (), doc, self._marks(service), methods=list(self._statics())
        )
        nested = [*self._server_classes(), *map(self._stub, _STUBS)]
        return ServiceView(service.full_name, list(self._constants()), cls, nested)

    def _constants(self) -> Iterator[Attribute]:
        service = self._service
        for method in service.methods:
            name = literals.string(f"{service.full_name}/{method.name}")
            kind = _KINDS[method.client_streaming, method.server_streaming]
            value = f'{name}, "{kind}", {self._both_types(method)}'
            value = f"{self._rpc}.MethodDescriptor({value})"
            yield Attribute(self._descriptor(method), "", value)
        methods = map(self._descriptor, service.methods)
        value = ", ".join([literals.string(service.full_name), *methods])
        value = f"{self._rpc}.declared_service({value})"
        yield Attribute(self._descriptor(service), "", value)

    def _statics(self) -> Iterator[MethodView]:
        rpc, service, names = self._rpc, self._service, self._names

        def static(name: str, takes: str, gives: str, doc: str, of: str) -> MethodView:
            signature = Signature(takes, gives, [self._scope.builtin("staticmethod")])
            return MethodView(name, signature, doc, [f"return {of}"])

        for kind, (_, purpose) in _STUBS.items():
            stub = f"{self._cls}.{names.nested[kind]}"
            takes = f"channel: {rpc}.AnyChannel, /"
            doc = f"Returns a client that {purpose}."
            yield static(f"new{kind}", takes, stub, doc, f"{stub}(channel)")
        handlers = (f"service.{name}" for name in names.methods.values())
        arguments = ", ".join([self._descriptor(service), *handlers])
        yield static(
            "bindService",
            f"service: {self._cls}.AsyncService, /",
            f"{rpc}.ServerServiceDefinition",
            "Returns the service with the methods of `service` as its handlers.",
            f"{rpc}.ServerServiceDefinition({arguments})",
        )
        yield static(
            "getServiceDescriptor",
            "",
            f"{rpc}.ServiceDescriptor",
            "Returns the descriptor of the service.",
            self._descriptor(service),
        )
        for method, getter in names.getters.items():
            gives = f"{rpc}.MethodDescriptor[{self._both_types(method)}]"
            doc = f"Returns the descriptor of `{method.name}`."
            yield static(getter, "", gives, doc, self._descriptor(method))

    def _server_classes(self) -> Iterator[ClassView]:
        rpc = self._rpc
        handlers = [
            self._observing(
                each,
                "StreamObserver",
                f"{rpc}.unimplemented({self._descriptor(each)}, responseObserver)",
            )
            for each in self._service.methods
        ]
        doc = "The handlers. Each answers UNIMPLEMENTED until it is overridden."
        yield ClassView("AsyncService", (), doc, methods=handlers)
        bind = MethodView(
            "bindService",
            Signature("self", f"{rpc}.ServerServiceDefinition"),
            "Returns the service with this object's methods as its handlers.",
            [f"return {self._cls}.bindService(self)"],
        )
        yield ClassView(
            self._names.nested["ImplBase"],
            ["AsyncService", f"{rpc}.BindableService"],
            documentation(self._service, "The base of a server's implementation."),
            methods=[bind],
        )

    def _stub(self, kind: str) -> ClassView:
        base, purpose = _STUBS[kind]
        bases = [f"{self._rpc}.{base}"]
        if "getChannel" not in self._names.methods.values():
            bases.insert(0, f"{self._rpc}.ChannelGetter")
        calls = (self._call(kind, each) for each in self._service.methods)
        doc = documentation(self._service, f"A client that {purpose}.")
        methods = [each for each in calls if each]
        return ClassView(self._names.nested[kind], bases, doc, methods=methods)

    def _call(self, kind: str, method: Method) -> MethodView | None:
        """A method of a stub, if that kind of stub has this kind of call."""
        rpc, arguments = self._rpc, self._descriptor(method)
        request = "" if method.client_streaming else ", request"
        if kind == "Stub":
            call = f"self._call_async({arguments}, responseObserver{request})"
            return self._observing(method, "ClientCallStreamObserver", call)
        name, gives = self._names.methods[method], self._type(method.output)
        is_stream = method.client_streaming or method.server_streaming
        if not is_stream:
            if kind == "FutureStub":
                gives = f"{rpc}.ListenableFuture[{gives}]"
        elif kind == "BlockingV2Stub":
            name = self._names.v2_methods[method]
            gives = f"{rpc}.BlockingClientCall[{self._both_types(method)}]"
        elif kind == "BlockingStub" and not method.client_streaming:
            gives = f"{rpc}.ResponseIterator[{gives}]"
        else:
            return None
        takes = f"self, request: {self._type(method.input)}, /" if request else "self"
        helper = "_call_streaming" if is_stream else "_call_unary"
        body = f"return self.{helper}({arguments}{request})"
        return self._method(method, name, takes, gives, body)

    def _observing(self, method: Method, returned: str, call: str) -> MethodView:
        """A method that answers to an observer, as handlers and async stubs do."""
        rpc, request = self._rpc, self._type(method.input)
        takes = f"responseObserver: {rpc}.StreamObserver[{self._type(method.output)}]"
        if method.client_streaming:
            gives, call = f"{rpc}.{returned}[{request}]", f"return {call}"
        else:
            gives, takes = "None", f"request: {request}, {takes}"
        name = self._names.methods[method]
        return self._method(method, name, f"self, {takes}, /", gives, call)

    def _method(
        self, method: Method, name: str, takes: str, gives: str, body: str
    ) -> MethodView:
        doc = documentation(method, f"`{method.declaration}`")
        signature = Signature(takes, gives, self._marks(method))
        return MethodView(name, signature, doc, [body])

    def _marks(self, element: Service | Method) -> list[str]:
        mark = f'{self._rpc}.deprecated("Deprecated in the schema.")'
        return [mark] if element.deprecated else []

    def _descriptor(self, element: Service | Method) -> str:
        return self._top[Symbol(element, "constant")]

    def _both_types(self, method: Method) -> str:
        return f"{self._type(method.input)}, {self._type(method.output)}"

    def _type(self, message: Message) -> str:
        name = self._names_of(message.file).classes[Symbol(message, "type")]
        return self._scope.type(code_module(message.file_name), name, message)
