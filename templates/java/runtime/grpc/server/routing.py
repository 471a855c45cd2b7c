"""Finds the handler of each call of a server."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ...lang.arguments import wrong_type
from ..common.descriptors import ServiceDescriptor
from ..common.grpcio import grpc
from ..common.status import Code, Status
from ..threads.pool import LOG
from .interceptors import ServerInterceptor
from .method_definitions import ServerMethodDefinition
from .registries import HandlerRegistry
from .server_call import CRASHED, Host, abort, authority
from .services import ServerInterceptors, ServerServiceDefinition


class Router(grpc.GenericRpcHandler):  # type: ignore[misc, unused-ignore]
    """Asks the services, then grpcio's generic handlers, and then the registry.

    The server's interceptors come before whichever has the method.
    """

    def __init__(
        self,
        host: Host,
        interceptors: Sequence[ServerInterceptor],
        services: Sequence[ServerServiceDefinition],
        generic: Sequence[Any],
        registry: HandlerRegistry | None,
    ) -> None:
        self._host = host
        self._interceptors = interceptors
        self._generic = generic
        self._registry = registry
        self._by_path: dict[str, Any] = {}
        for service in services:
            intercepted = ServerInterceptors.intercept(service, interceptors)
            self._by_path |= intercepted._for_grpcio(host)
        named = {each.service_name(): each for each in services}
        for name in filter(None, map(name_of, generic)):
            named.setdefault(name, ServerServiceDefinition(ServiceDescriptor(name)))
        self.fixed_services = list(named.values())

    def changing_services(self) -> list[ServerServiceDefinition]:
        return [] if self._registry is None else list(self._registry.getServices())

    def service_names(self) -> list[str]:
        services = self.fixed_services + self.changing_services()
        return list(dict.fromkeys(each.service_name() for each in services))

    def service(self, handler_call_details: Any) -> Any:
        handler = self._by_path.get(handler_call_details.method)
        if handler is None and (self._generic or self._registry is not None):
            return self._found_later(handler_call_details)
        return handler

    def _found_later(self, details: Any) -> Any:
        """Looks on the call's thread: on grpcio's, a slow lookup would stall all."""
        found: Any = None

        def serve(requests: Iterator[Any], rpc: Any) -> Iterator[Any]:
            nonlocal found
            name = details.method.removeprefix("/")
            status = Status(Code.UNIMPLEMENTED, f"Method not found: {name}")
            try:
                found = self._look_up(name, details, rpc)
            except BaseException:
                LOG.exception("Exception while looking up a method")
                status = CRASHED
            if found is None:
                abort(rpc, status)
            assert found is not None
            intercepted: ServerMethodDefinition = found._behind(self._interceptors)
            return intercepted._open(requests, rpc, self._host).responses()

        return grpc.stream_stream_rpc_method_handler(
            serve,
            request_deserializer=lambda data: found._method._parse_request(data),
            response_serializer=lambda value: found._method._serialize_response(value),
        )

    def _look_up(
        self, name: str, details: Any, rpc: Any
    ) -> ServerMethodDefinition | None:
        for each in self._generic:
            if (handler := each.service(details)) is not None:
                from .servicers import definition_of

                return definition_of(name, handler)
        if self._registry is None:
            return None
        found = self._registry.lookupMethod(name, authority(rpc))
        if not isinstance(found, ServerMethodDefinition | None):
            raise wrong_type(found, "lookupMethod to return a ServerMethodDefinition")
        return found


def name_of(generic: Any) -> str | None:
    """The service of one of grpcio's generic handlers, if it tells."""
    name: str | None = getattr(generic, "service_name", lambda: None)()
    return name
