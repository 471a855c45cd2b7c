"""The tests of flow control and endings again, with every call behind wrappers."""

import inspect

import pytest

from generated.java.io.grpc import (
    Context,
    Contexts,
    ForwardingServerCall,
    ForwardingServerCallListener,
    ServerInterceptor,
)
from tests.java.services import test_endings, test_load
from tests.java.services.depot import Depot, loopback

little_patience = test_load.little_patience


class Wrapping(ServerInterceptor):
    def interceptCall(self, call, headers, next):
        call = ForwardingServerCall.SimpleForwardingServerCall(call)
        listener = Contexts.interceptCall(Context.current(), call, headers, next)
        return ForwardingServerCallListener.SimpleForwardingServerCallListener(listener)


@pytest.fixture
def serve(owned, connect):
    def run(service=None, **handlers):
        service = service or Depot()
        vars(service).update(handlers)
        builder = loopback().addService(service).intercept(Wrapping())
        return connect(owned(builder.build().start()).getPort())

    return run


globals().update(
    (name, test)
    for module in (test_endings, test_load)
    for name, test in vars(module).items()
    if name.startswith("test_")
    and {"serve", "blocking"} & set(inspect.signature(test).parameters)
)
