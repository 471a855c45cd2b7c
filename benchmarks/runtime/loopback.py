"""A server and its client in each contender's spelling, closed with the given stack.

The client builds a small `ModelInferRequest`, the server answers with the request's
model and id, and the client reads them.
"""

# The base classes are generated during the run.
# mypy: allow-subclassing-any, disable-error-code="name-defined"

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache
from importlib import import_module
from typing import Any

import grpc

Answer = tuple[str, str]
# Makes so many calls, one after the other, and returns the last answer.
Calls = Callable[[int], Answer]

ANSWER = MODEL, ID = "densenet", "7"
_HOST = "127.0.0.1"


def pb2_sync(stack: ExitStack) -> Calls:
    pb2, stubs = map(import_module, ("grpc_service_pb2", "grpc_service_pb2_grpc"))

    class Service(stubs.GRPCInferenceServiceServicer):
        def ModelInfer(self, request: Any, context: Any) -> Any:
            return pb2.ModelInferResponse(model_name=request.model_name, id=request.id)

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

    return calls


def java(stack: ExitStack) -> Calls:
    io, inference = map(import_module, ("java.io.grpc", "java.inference"))
    stubs = inference.GRPCInferenceServiceGrpc
    Request = inference.GrpcService.ModelInferRequest
    Response = inference.GrpcService.ModelInferResponse

    class Service(stubs.GRPCInferenceServiceImplBase):
        def modelInfer(self, request: Any, responseObserver: Any) -> None:
            response = Response.newBuilder().setModelName(request.getModelName())
            responseObserver.onNext(response.setId(request.getId()).build())
            responseObserver.onCompleted()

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

    return calls


def pb2_aio(stack: ExitStack) -> Calls:
    pb2, stubs = map(import_module, ("grpc_service_pb2", "grpc_service_pb2_grpc"))

    class Service(stubs.GRPCInferenceServiceServicer):
        async def ModelInfer(self, request: Any, context: Any) -> Any:
            return pb2.ModelInferResponse(model_name=request.model_name, id=request.id)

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

    wait = _event_loop().run_until_complete
    stub = wait(start())
    return lambda count: wait(calls(count))


def rust(stack: ExitStack) -> Calls:
    tonic, inference = map(import_module, ("rust.tonic", "rust.inference"))
    clients = inference.grpc_inference_service_client
    servers = inference.grpc_inference_service_server
    Request, Response = inference.ModelInferRequest, inference.ModelInferResponse

    class Service(servers.GrpcInferenceService):
        async def model_infer(self, request: Any) -> Any:
            asked = request.into_inner()
            response = Response(model_name=asked.model_name, id=asked.id)
            return tonic.Response.new(response)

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

    wait = _event_loop().run_until_complete
    client = wait(start())
    return lambda count: wait(calls(count))


@cache
def _event_loop() -> asyncio.AbstractEventLoop:
    """Both contenders share it, so that their calls meet the same conditions."""
    return asyncio.new_event_loop()
