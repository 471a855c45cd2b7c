"""What users write around a client passes mypy and pyright."""

from tests.support import check_typing

PROGRAM = """
import io
from typing import BinaryIO, TypeVar
from concurrent.futures import Executor, ThreadPoolExecutor

from generated.java.com.example.showcase import DepotGrpc, Shelf, ShelfQuery
from generated.java.io.grpc import (
    CallCredentials, CallOptions, Channel, ClientCall, ClientInterceptor,
    ClientInterceptors, ConnectivityState, ForwardingClientCall,
    ForwardingClientCallListener, ManagedChannelBuilder, Metadata, MethodDescriptor,
    ServiceDescriptor, Status,
)
from generated.java.io.grpc.stub import AbstractStub, ClientCalls

Q = TypeVar("Q")
R = TypeVar("R")

class Listener(ForwardingClientCallListener.SimpleForwardingClientCallListener[R]):
    def onClose(self, status: Status, trailers: Metadata) -> None:
        super().onClose(status, trailers)
        super().onClose(trailers, trailers)  # wrong

class Call(ForwardingClientCall.SimpleForwardingClientCall[Q, R]):
    def start(self, listener: ClientCall.Listener[R], headers: Metadata) -> None:
        super().start(Listener(listener), headers)

class Checked(ClientInterceptors.CheckedForwardingClientCall[Q, R]):
    def checkedStart(self, listener: ClientCall.Listener[R], headers: Metadata) -> None:
        self.delegate().start(listener, headers)

class Logging(ClientInterceptor):
    def interceptCall(
        self, method: MethodDescriptor[Q, R], options: CallOptions, next: Channel
    ) -> ClientCall[Q, R]:
        return Checked(Call(next.newCall(method, options.withWaitForReady())))

class Token(CallCredentials):
    def applyRequestMetadata(
        self,
        info: CallCredentials.RequestInfo,
        executor: Executor,
        applier: CallCredentials.MetadataApplier,
    ) -> None:
        executor.submit(applier.apply, Metadata())
        applier.fail("no")  # wrong

class Text(MethodDescriptor.Marshaller[str]):
    def stream(self, value: str) -> BinaryIO:
        return io.BytesIO(value.encode())

    def parse(self, stream: BinaryIO) -> str:
        return stream.read().decode()

class Task:
    def run(self) -> None: ...

SAY = MethodDescriptor.newBuilder(Text(), Text()).setFullMethodName("a.B/Say").setType(
    MethodDescriptor.MethodType.UNARY
).build()
service: ServiceDescriptor = ServiceDescriptor.newBuilder("a.B").addMethod(SAY).build()

class SayStub(AbstractStub):
    def say(self, text: str) -> str:
        channel: Channel = self.getChannel()
        return ClientCalls.blockingUnaryCall(channel, SAY, self.getCallOptions(), text)

TRIES: CallOptions.Key[int] = CallOptions.Key.create("tries")
builder = ManagedChannelBuilder.forTarget("a").executor(ThreadPoolExecutor())
channel = builder.intercept(Logging()).intercept([Logging()]).build()
channel.notifyWhenStateChanged(ConnectivityState.IDLE, Task())
channel.notifyWhenStateChanged(channel.getState(True), lambda: None)
stub = DepotGrpc.newBlockingStub(ClientInterceptors.intercept(channel, Logging()))
stub = stub.withCallCredentials(Token()).withOption(TRIES, 3)
stub = stub.withInterceptors(Logging())
tries: int | None = stub.getCallOptions().getOption(TRIES)
query = ShelfQuery.getDefaultInstance()
call = channel.newCall(DepotGrpc.getGetShelfMethod(), CallOptions.DEFAULT)
shelf: Shelf = ClientCalls.futureUnaryCall(call, query).get()
said: str = SayStub(channel).withWaitForReady().say("a")

call.sendMessage(shelf)  # wrong
stub.withOption(TRIES, "3")  # wrong
stub.withInterceptors(Token())  # wrong
stub.getChannel().shutdown()  # wrong
number: int = ClientCalls.blockingUnaryCall(call, query)  # wrong
channel.notifyWhenStateChanged(ConnectivityState.IDLE, 3)  # wrong
"""


def test_checkers_accept_interceptors_credentials_and_marshallers(tmp_path):
    check_typing(PROGRAM, tmp_path)
