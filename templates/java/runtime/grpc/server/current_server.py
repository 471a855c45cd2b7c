"""The server of the running handler, for services that describe their server."""

from __future__ import annotations

from collections.abc import Callable

from ...lang.exceptions import IllegalStateException
from ..common.context import Context

SERVICE_NAMES: Context.Key[Callable[[], list[str]]] = Context.Key("service names")
"""A server puts this in the context of each of its calls."""


def current_service_names() -> list[str]:
    """Returns the names of all services on the server of the running handler."""
    names = SERVICE_NAMES.get()
    if names is None:
        raise IllegalStateException(
            "Only a handler on a server from a ServerBuilder can list its services"
        )
    return names()
