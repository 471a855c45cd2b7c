"""Interceptors and listeners that the tests of clients watch calls with."""

import queue

from generated.java.io.grpc import (
    ClientCall,
    ClientInterceptor,
    ForwardingClientCall,
    ForwardingClientCallListener,
)
from tests.java.services.depot import USER, WAIT, Depot, shelf

SimpleCall = ForwardingClientCall.SimpleForwardingClientCall
SimpleListener = ForwardingClientCallListener.SimpleForwardingClientCallListener


class Wrapping(ClientInterceptor):
    """Wraps each call and its listener, which has these methods of its own."""

    def __init__(self, **overrides):
        self.listener = type("Listener", (SimpleListener,), overrides)

    def interceptCall(self, method, callOptions, next):
        wrap = self.listener

        class Call(SimpleCall):
            def start(self, listener, headers):
                super().start(wrap(listener), headers)

        return Call(next.newCall(method, callOptions))


class Intercepting(ClientInterceptor):
    def __init__(self, intercept):
        self.intercept = intercept

    def interceptCall(self, method, callOptions, next):
        return self.intercept(method, callOptions, next)


class Heard(ClientCall.Listener):
    """Queues "headers", each message, and then the status."""

    def __init__(self):
        self.events = queue.SimpleQueue()

    def onHeaders(self, headers):
        self.events.put("headers")

    def onMessage(self, message):
        self.events.put(message)

    def onClose(self, status, trailers):
        self.events.put(status)

    def take(self):
        return self.events.get(timeout=WAIT)

    def code(self):
        return self.take().getCode().name()


class Greeting(Depot):
    """Answers with the `user` headers as labels."""

    def getShelf(self, request, out):
        out.onNext(shelf(0, *out.getRequestHeaders().getAll(USER) or ()))
        out.onCompleted()
