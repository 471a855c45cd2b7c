"""How each kind of stub gets its call, and starts it."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

from ...lang.arguments import ABSENT, wrong_type
from ..common.descriptors import AnyMethod
from ..common.metadata import Metadata
from ..threads.executors import AnyExecutor
from .call_options import CallOptions
from .channels import BuiltChannel, Channel, LinkedChannel
from .client_call import ClientCall, StubListener
from .link import Link
from .network_call import NetworkCall

AnyCall: TypeAlias = ClientCall[Any, Any]


class Plan(NamedTuple):
    """A call that has yet to be made."""

    channel: Channel
    method: AnyMethod
    options: CallOptions
    bare_link: Link | None
    """The way past the channel, if no user's code would see the call."""


CallSource: TypeAlias = Plan | AnyCall


def bare_link(channel: Channel, options: CallOptions) -> Link | None:
    if type(channel) is BuiltChannel:
        channel = channel._next
    if type(channel) is LinkedChannel and options._credentials is None:
        return channel._link
    return None


def opened(
    source: CallSource,
    listener: StubListener,
    request: object = ABSENT,
    executor: AnyExecutor | None = None,
) -> AnyCall:
    """The call for `listener`. It raises first for a `request` of the wrong type."""
    if not isinstance(source, Plan):
        if not hasattr(source, "halfClose"):
            raise wrong_type(source, "a ClientCall")
        return source
    channel, method, options, link = source
    expected = method._request_class
    if request is not ABSENT and expected and type(request) is not expected:
        raise wrong_type(request, expected.__qualname__)
    if executor:
        options = options._with(_executor=executor)
    if link:
        return NetworkCall(link, method, options, is_prompt=request is not ABSENT)
    return channel.newCall(method, options._with(_stub=listener))


def start_with(
    call: AnyCall, listener: StubListener, count: int, request: object = ABSENT
) -> None:
    """Starts a call, asks for `count` responses, and sends its only `request`."""
    try:
        call.start(listener, Metadata())
        if count:
            call.request(count)
        if request is not ABSENT:
            call.sendMessage(request)
            call.halfClose()
    except BaseException as error:
        call.cancel(None, error)
        raise
