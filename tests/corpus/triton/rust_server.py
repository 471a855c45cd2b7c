"""Serves Triton's API in Rust style. Each model in configs/ returns its input."""

import asyncio
from pathlib import Path

from gen.java.com.google.protobuf import TextFormat
from gen.java.inference import ModelConfigOuterClass
from gen.rust import inference
from gen.rust.inference.grpc_inference_service_server import (
    GrpcInferenceService,
    GrpcInferenceServiceServer,
)
from gen.rust.inference.model_infer_response import InferOutputTensor
from gen.rust.tonic import Response, Status
from gen.rust.tonic.transport import Server

CONFIGS = {path.stem: path for path in Path("configs").iterdir()}


def config_of(name):
    if name not in CONFIGS:
        raise Status.not_found(f"no model {name}")
    # prost reads no text format.
    text = CONFIGS[name].read_text()
    parsed = TextFormat.parse(text, ModelConfigOuterClass.ModelConfig)
    return inference.ModelConfig.decode(parsed.toByteArray())


def infer(request):
    output = InferOutputTensor(
        name=config_of(request.model_name).output[0].name,
        datatype=request.inputs[0].datatype,
        shape=request.inputs[0].shape,
    )
    return inference.ModelInferResponse(
        id=request.id, outputs=[output], raw_output_contents=request.raw_input_contents
    )


class Identity(GrpcInferenceService):
    async def server_live(self, request):
        return Response.new(inference.ServerLiveResponse(live=True))

    async def server_ready(self, request):
        return Response.new(inference.ServerReadyResponse(ready=True))

    async def model_ready(self, request):
        ready = request.get_ref().name in CONFIGS
        return Response.new(inference.ModelReadyResponse(ready=ready))

    async def model_config(self, request):
        config = config_of(request.get_ref().name)
        return Response.new(inference.ModelConfigResponse(config=config))

    async def model_infer(self, request):
        return Response.new(infer(request.into_inner()))

    async def model_stream_infer(self, request):
        async def outcomes():
            async for each in request.into_inner():
                outcome = inference.ModelStreamInferResponse.new()
                try:
                    yield outcome.set_infer_response(infer(each))
                except Status as status:
                    yield outcome.set_error_message(status.message())

        return Response.new(outcomes())


def serve_during(use):
    async def serve():
        server = Server.builder().add_service(GrpcInferenceServiceServer(Identity()))
        async with await server.start("127.0.0.1:0") as running:
            await asyncio.to_thread(use, running.local_addr().port())

    asyncio.run(serve())


if __name__ == "__main__":
    # Tells its port, and stops at the next line of input.
    serve_during(lambda port: input(f"{port}\n"))
