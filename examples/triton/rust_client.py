"""The client, as it is written with tonic."""

from datetime import timedelta

from generated.rust.inference import (
    InferTensorContents,
    ModelConfigRequest,
    ModelInferRequest,
    ModelInferResponse,
    ServerLiveRequest,
)
from generated.rust.inference.grpc_inference_service_client import (
    GrpcInferenceServiceClient,
)
from generated.rust.inference.model_infer_request import InferInputTensor
from generated.rust.tonic import Request, Status


async def run(url: str) -> None:
    client = await GrpcInferenceServiceClient.connect(url)

    health = await client.server_live(ServerLiveRequest())
    print("live:", health.get_ref().live)

    found = await client.model_config(ModelConfigRequest(name="square"))
    if config := found.into_inner().config:
        print("config:", config.name)

    request = Request.new(request_for("square", [1, 2, 3]))
    request.set_timeout(timedelta(seconds=10))
    show((await client.model_infer(request)).into_inner())

    try:
        await client.model_infer(request_for("cube", [1, 2, 3]))
    except Status as status:
        print("refused:", status.message())

    requests = [request_for(model, [-2, 0.5]) for model in ("relu", "cube", "square")]
    outcomes = (await client.model_stream_infer(requests)).into_inner()
    async for outcome in outcomes:
        if outcome.infer_response is None:
            print("skipped:", outcome.error_message)
        else:
            show(outcome.infer_response)


def request_for(model: str, values: list[float]) -> ModelInferRequest:
    tensor = InferInputTensor(
        name="x",
        datatype="FP32",
        shape=[len(values)],
        contents=InferTensorContents(fp32_contents=values),
    )
    return ModelInferRequest(model_name=model, inputs=[tensor])


def show(response: ModelInferResponse) -> None:
    if contents := response.outputs[0].contents:
        print(f"{response.model_name}:", list(contents.fp32_contents))
