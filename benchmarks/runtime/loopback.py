"""A server and its client in each contender's spelling, closed with the given stack.

The client builds a small `ModelInferRequest`, the server answers with the request's
model and id, and the client reads them. On a stream, the server builds such an
answer as many times as the request's `model_version` says.
"""

# The base classes are generated during the run.
# mypy: allow-subclassing-any, disable-error-code="name-defined"

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache
from importlib import import_module
from types import SimpleNamespace
from typing import Any, NamedTuple

import grpc

Answer = tuple[str, str]
# Gets so many answers, one after the other, and returns the last.
Calls = Callable[[int], Answer]

ANSWER = MODEL, ID = "densenet", "7"
_HOST = "127.0.0.1"


class Client(NamedTuple):
    unary: Calls
    stream: Calls


def pb2_sync(stack: ExitStack) -> Client:
    pb2, stubs = map(import_module, ("grpc_service_pb2", "grpc_service_pb2_grpc"))

    class Service(stubs.GRPCInferenceServiceServicer):
        def ModelInfer(self, request: Any, context: Any) -> Any:
            return pb2.ModelInferResponse(model_name=request.model_name, id=request.id)

        def ModelStreamInfer(self, requests: Any, context: Any) -> Iterator[Any]:
            for request in requests:
                for _ in range(int(request.model_version)):
                    answer = pb2.ModelInferResponse(
                        model_name=request.model_name, id=request.id
                    )
                    yield pb2.ModelStreamInferResponse(infer_response=answer)

    server = grpc.server(stack.enter_context(ThreadPoolExecutor()))
    stubs.add_GRPCInferenceServiceServicer_to_server(Service(), server)
    port = server.add_insecure_port(f"{_HOST}:0")
    server.start()
    stack.callback(lambda: server.stop(None).wait())
    channel = stack.enter_context(grpc.insecure_channel(f"{_HOST}:{port}"))
    stub = stubs.GRPCInferenceServiceStub(channel)

    def calls(count: int) -> Answer:
        for _ in range(count):
            response = stub.ModelInfer(pb2.ModelInferRequest(model_name=MODEL, id=ID))
            answer = response.model_name, response.id
        return answer

    def stream(count: int) -> Answer:
        request = pb2.ModelInferRequest(
            model_name=MODEL, id=ID, model_version=f"{count}"
        )
        for each in stub.ModelStreamInfer(iter([request])):
            response = each.infer_response
            answer = response.model_name, response.id
        return answer

    return Client(calls, stream)


def java(stack: ExitStack) -> Client:
    io, inference = map(import_module, ("java.io.grpc", "java.inference"))
    stubs = inference.GRPCInferenceServiceGrpc
    Request = inference.GrpcService.ModelInferRequest
    Response = inference.GrpcService.ModelInferResponse
    Streamed = inference.GrpcService.ModelStreamInferResponse

    class Service(stubs.GRPCInferenceServiceImplBase):
        def modelInfer(self, request: Any, responseObserver: Any) -> None:
            response = Response.newBuilder().setModelName(request.getModelName())
            responseObserver.onNext(response.setId(request.getId()).build())
            responseObserver.onCompleted()

        def modelStreamInfer(self, responseObserver: Any) -> Any:
            def answer(request: Any) -> None:
                for _ in range(int(request.getModelVersion())):
                    response = Response.newBuilder().setModelName(
                        request.getModelName()
                    )
                    response.setId(request.getId())
                    each = Streamed.newBuilder().setInferResponse(response).build()
                    responseObserver.onNext(each)

            return SimpleNamespace(
                onNext=answer, onCompleted=responseObserver.onCompleted
            )

    address = import_module("java.java.net").InetSocketAddress(_HOST, 0)
    builder = io.netty.NettyServerBuilder.forAddress(address)
    server = builder.addService(Service()).build().start()
    stack.callback(lambda: server.shutdownNow().awaitTermination())
    builder = io.ManagedChannelBuilder.forAddress(_HOST, server.getPort())
    channel = builder.usePlaintext().build()
    stack.callback(channel.shutdownNow)
    stub = stubs.newBlockingStub(channel)

    def calls(count: int) -> Answer:
        for _ in range(count):
            request = Request.newBuilder().setModelName(MODEL).setId(ID).build()
            response = stub.modelInfer(request)
            answer = response.getModelName(), response.getId()
        return answer

    def stream(count: int) -> Answer:
        request = Request.newBuilder().setModelName(MODEL).setId(ID)
        outcome: Future[Answer] = Future()

        class Reader:
            def onNext(self, each: Any) -> None:
                response = each.getInferResponse()
                self.answer = response.getModelName(), response.getId()

            def onCompleted(self) -> None:
                outcome.set_result(self.answer)

            onError = outcome.set_exception

        requests = stubs.newStub(channel).modelStreamInfer(Reader())
        requests.onNext(request.setModelVersion(f"{count}").build())
        requests.onCompleted()
        return outcome.result()

    return Client(calls, stream)


def pb2_aio(stack: ExitStack) -> Client:
    pb2, stubs = map(import_module, ("grpc_service_pb2", "grpc_service_pb2_grpc"))

    class Service(stubs.GRPCInferenceServiceServicer):
        async def ModelInfer(self, request: Any, context: Any) -> Any:
            return pb2.ModelInferResponse(model_name=request.model_name, id=request.id)

        async def ModelStreamInfer(
            self, requests: Any, context: Any
        ) -> AsyncIterator[Any]:
            async for request in requests:
                for _ in range(int(request.model_version)):
                    answer = pb2.ModelInferResponse(
                        model_name=request.model_name, id=request.id
                    )
                    yield pb2.ModelStreamInferResponse(infer_response=answer)

    async def start() -> Any:
        server = grpc.aio.server()
        stubs.add_GRPCInferenceServiceServicer_to_server(Service(), server)
        port = server.add_insecure_port(f"{_HOST}:0")
        await server.start()
        stack.callback(lambda: wait(server.stop(None)))
        channel = grpc.aio.insecure_channel(f"{_HOST}:{port}")
        stack.callback(lambda: wait(channel.close(None)))
        return stubs.GRPCInferenceServiceStub(channel)

    async def calls(count: int) -> Answer:
        for _ in range(count):
            request = pb2.ModelInferRequest(model_name=MODEL, id=ID)
            response = await stub.ModelInfer(request)
            answer = response.model_name, response.id
        return answer

    async def stream(count: int) -> Answer:
        request = pb2.ModelInferRequest(
            model_name=MODEL, id=ID, model_version=f"{count}"
        )
        async for each in stub.ModelStreamInfer(iter([request])):
            response = each.infer_response
            answer = response.model_name, response.id
        return answer

    wait = _event_loop().run_until_complete
    stub = wait(start())
    return Client(lambda count: wait(calls(count)), lambda count: wait(stream(count)))


def rust(stack: ExitStack) -> Client:
    tonic, inference = map(import_module, ("rust.tonic", "rust.inference"))
    clients = inference.grpc_inference_service_client
    servers = inference.grpc_inference_service_server
    Request, Response = inference.ModelInferRequest, inference.ModelInferResponse
    Streamed = inference.ModelStreamInferResponse

    class Service(servers.GrpcInferenceService):
        async def model_infer(self, request: Any) -> Any:
            asked = request.into_inner()
            response = Response(model_name=asked.model_name, id=asked.id)
            return tonic.Response.new(response)

        async def model_stream_infer(self, request: Any) -> Any:
            return tonic.Response.new(
                Streamed(
                    infer_response=Response(model_name=asked.model_name, id=asked.id)
                )
                async for asked in request.into_inner()
                for _ in range(int(asked.model_version))
            )

    async def start() -> Any:
        service = servers.GrpcInferenceServiceServer.new(Service())
        builder = tonic.transport.Server.builder().add_service(service)
        server = await builder.start(f"{_HOST}:0")
        stack.callback(lambda: wait(server.abort()))
        url = f"http://{server.local_addr()}"
        return await clients.GrpcInferenceServiceClient.connect(url)

    async def calls(count: int) -> Answer:
        for _ in range(count):
            request = Request(model_name=MODEL, id=ID)
            response = (await client.model_infer(request)).into_inner()
            answer = response.model_name, response.id
        return answer

    async def stream(count: int) -> Answer:
        request = Request(model_name=MODEL, id=ID, model_version=f"{count}")
        async for each in (await client.model_stream_infer([request])).into_inner():
            response = each.infer_response
            answer = response.model_name, response.id
        return answer

    wait = _event_loop().run_until_complete
    client = wait(start())
    return Client(lambda count: wait(calls(count)), lambda count: wait(stream(count)))


@cache
def _event_loop() -> asyncio.AbstractEventLoop:
    """Both contenders share it, so that their calls meet the same conditions."""
    return asyncio.new_event_loop()
