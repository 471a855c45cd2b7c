"""The server, as it is written with tonic."""

from collections.abc import AsyncIterator

from examples.triton.models import MODELS
from generated.rust.inference import (
    InferTensorContents,
    ModelConfig,
    ModelConfigRequest,
    ModelConfigResponse,
    ModelInferRequest,
    ModelInferResponse,
    ModelStreamInferResponse,
    ServerLiveRequest,
    ServerLiveResponse,
)
from generated.rust.inference.grpc_inference_service_server import (
    GrpcInferenceService,
    GrpcInferenceServiceServer,
)
from generated.rust.inference.model_infer_response import InferOutputTensor
from generated.rust.tonic import Request, Response, Status, Streaming
from generated.rust.tonic.codegen import BoxStream
from generated.rust.tonic.transport import RunningServer, Server


async def start(address: str) -> RunningServer:
    service = GrpcInferenceServiceServer.new(Inference())
    return await Server.builder().add_service(service).start(address)


class Inference(GrpcInferenceService):
    async def server_live(
        self, request: Request[ServerLiveRequest]
    ) -> Response[ServerLiveResponse]:
        return Response.new(ServerLiveResponse(live=True))

    async def model_config(
        self, request: Request[ModelConfigRequest]
    ) -> Response[ModelConfigResponse]:
        name = request.get_ref().name
        check_model(name)
        return Response.new(ModelConfigResponse(config=ModelConfig(name=name)))

    async def model_infer(
        self, request: Request[ModelInferRequest]
    ) -> Response[ModelInferResponse]:
        return Response.new(infer(request.into_inner()))

    async def model_stream_infer(
        self, request: Request[Streaming[ModelInferRequest]]
    ) -> Response[BoxStream[ModelStreamInferResponse]]:
        async def outcomes() -> AsyncIterator[ModelStreamInferResponse]:
            async for each in request.into_inner():
                try:
                    yield ModelStreamInferResponse(infer_response=infer(each))
                except Status as status:
                    yield ModelStreamInferResponse(error_message=status.message())

        return Response.new(outcomes())


def check_model(name: str) -> None:
    if name not in MODELS:
        raise Status.not_found(f"no model named {name}")


def infer(request: ModelInferRequest) -> ModelInferResponse:
    check_model(request.model_name)
    response = ModelInferResponse(model_name=request.model_name, id=request.id)
    for tensor in request.inputs:
        if tensor.datatype != "FP32":
            raise Status.invalid_argument(f"{tensor.name} is not FP32")
        contents = tensor.contents or InferTensorContents.default()
        values = MODELS[request.model_name](contents.fp32_contents)
        response.outputs.push(
            InferOutputTensor(
                name=tensor.name,
                datatype="FP32",
                shape=tensor.shape,
                contents=InferTensorContents(fp32_contents=values),
            )
        )
    return response
