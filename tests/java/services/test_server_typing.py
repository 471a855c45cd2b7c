"""mypy and pyright accept what users write for a server, and find their mistakes."""

from tests.support import check_typing

PROGRAM = """
from generated.java.com.example.showcase import DepotGrpc, Shelf, ShelfQuery
from generated.java.com.google.common.util.concurrent import MoreExecutors
from generated.java.io.grpc import (
    Context, Contexts, ForwardingServerCall, ForwardingServerCallListener,
    HandlerRegistry, Metadata, ServerCall, ServerCallHandler, ServerInterceptor,
    ServerInterceptors, ServerMethodDefinition, ServerServiceDefinition, Status,
)
from generated.java.io.grpc.inprocess import InProcessChannelBuilder
from generated.java.io.grpc.inprocess import InProcessServerBuilder
from generated.java.io.grpc.stub import ServerCalls, StreamObserver
from generated.java.io.grpc.testing import GrpcCleanupRule
from generated.java.io.grpc.util import MutableHandlerRegistry
from generated.java.java.util.concurrent import TimeUnit

class Logged(ForwardingServerCallListener.SimpleForwardingServerCallListener):
    def onMessage(self, message: object) -> None:
        super().onMessage(message)

class Typed(ForwardingServerCallListener.SimpleForwardingServerCallListener[Shelf]):
    def onMessage(self, message: Shelf) -> None:
        super().onMessage(3)  # wrong

class Sent(ForwardingServerCall.SimpleForwardingServerCall[ShelfQuery, Shelf]):
    def sendMessage(self, message: Shelf) -> None:
        super().sendMessage(ShelfQuery.getDefaultInstance())  # wrong

class Login(ServerInterceptor):
    def interceptCall(
        self, call: ServerCall, headers: Metadata, next: ServerCallHandler
    ) -> ServerCall.Listener:
        if call.getAuthority() is None:
            call.close(Status.UNAUTHENTICATED)  # wrong
            return ServerCall.Listener()
        Logged(call)  # wrong
        return Logged(Contexts.interceptCall(Context.current(), call, headers, next))

class Handler(ServerCallHandler):
    def startCall(
        self, call: ServerCall[ShelfQuery, Shelf], headers: Metadata
    ) -> ServerCall.Listener[ShelfQuery]:
        call.request(1)
        return ServerCall.Listener()

class Registry(HandlerRegistry):
    def lookupMethod(self, name: str, authority: str | None) -> ServerMethodDefinition:
        return ServerMethodDefinition.create(DepotGrpc.getBrowseMethod(), Handler())

def get(request: ShelfQuery, out: StreamObserver[Shelf]) -> None: ...

class Task:
    def run(self) -> None: ...

class Stop(Context.CancellationListener):
    def cancelled(self, context: Context) -> None: ...

parts = ServerServiceDefinition.builder("showcase.Depot")
parts.addMethod(DepotGrpc.getGetShelfMethod(), ServerCalls.asyncUnaryCall(get))
parts.addMethod(DepotGrpc.getBrowseMethod(), get)  # wrong
ServerCalls.asyncBidiStreamingCall(get)  # wrong
service = ServerInterceptors.interceptForward(parts.build(), [Login()])
ServerInterceptors.intercept(service, Handler())  # wrong
MutableHandlerRegistry().addService(service)

with GrpcCleanupRule() as rule:
    builder = InProcessServerBuilder.forName("a").fallbackHandlerRegistry(Registry())
    rule.register(builder.addService(service).directExecutor().build()).getPort()
    DepotGrpc.newStub(rule.register(InProcessChannelBuilder.forName("a").build()))
    rule.register(builder)  # wrong
    builder.addService(Handler())  # wrong

with Context.current().withDeadlineAfter(1, TimeUnit.SECONDS) as context:
    context.addListener(Stop(), MoreExecutors.directExecutor())
    context.run(Task())
    context.run(Stop())  # wrong
    number: int = context.wrap(lambda: 1)()
    Contexts.statusFromCancelled(context).getCode()  # wrong
codes: list[Status.Code] = [Status.Code.valueOf("OK"), *Status.Code.values()]
"""


def test_checkers_accept_a_server_and_its_test(tmp_path):
    check_typing(PROGRAM, tmp_path)
