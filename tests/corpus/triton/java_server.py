"""Serves Triton's API in Java style. Each model in configs/ returns its input."""

from pathlib import Path

from gen.java.com.google.protobuf import TextFormat
from gen.java.inference import (
    GRPCInferenceServiceGrpc,
    GrpcService,
    ModelConfigOuterClass,
)
from gen.java.io.grpc import Status
from gen.java.io.grpc.netty import NettyServerBuilder
from gen.java.io.grpc.stub import StreamObserver
from gen.java.java.net import InetSocketAddress

CONFIGS = {path.stem: path for path in Path("configs").iterdir()}


def configOf(name):
    text = CONFIGS[name].read_text()
    return TextFormat.parse(text, ModelConfigOuterClass.ModelConfig)


def infer(request):
    output = (
        GrpcService.ModelInferResponse.InferOutputTensor.newBuilder()
        .setName(configOf(request.getModelName()).getOutput(0).getName())
        .setDatatype(request.getInputs(0).getDatatype())
        .addAllShape(request.getInputs(0).getShapeList())
    )
    return (
        GrpcService.ModelInferResponse.newBuilder()
        .setId(request.getId())
        .addOutputs(output)
        .addAllRawOutputContents(request.getRawInputContentsList())
    )


def answer(responses, builder):
    responses.onNext(builder.build())
    responses.onCompleted()


class Identity(GRPCInferenceServiceGrpc.GRPCInferenceServiceImplBase):
    def serverLive(self, request, responses):
        answer(responses, GrpcService.ServerLiveResponse.newBuilder().setLive(True))

    def serverReady(self, request, responses):
        answer(responses, GrpcService.ServerReadyResponse.newBuilder().setReady(True))

    def modelReady(self, request, responses):
        ready = request.getName() in CONFIGS
        answer(responses, GrpcService.ModelReadyResponse.newBuilder().setReady(ready))

    def modelConfig(self, request, responses):
        if request.getName() in CONFIGS:
            response = GrpcService.ModelConfigResponse.newBuilder()
            answer(responses, response.setConfig(configOf(request.getName())))
        else:
            status = Status.NOT_FOUND.withDescription(f"no model {request.getName()}")
            responses.onError(status.asRuntimeException())

    def modelInfer(self, request, responses):
        answer(responses, infer(request))

    def modelStreamInfer(self, responses):
        return Requests(responses)


class Requests(StreamObserver):
    def __init__(self, responses):
        self.responses = responses

    def onNext(self, request):
        outcome = GrpcService.ModelStreamInferResponse.newBuilder()
        if request.getModelName() in CONFIGS:
            outcome.setInferResponse(infer(request))
        else:
            outcome.setErrorMessage(f"no model {request.getModelName()}")
        self.responses.onNext(outcome.build())

    def onError(self, error):
        raise error

    def onCompleted(self):
        self.responses.onCompleted()


def serve_during(use):
    builder = NettyServerBuilder.forAddress(InetSocketAddress("127.0.0.1", 0))
    server = builder.addService(Identity()).build().start()
    try:
        use(server.getPort())
    finally:
        server.shutdownNow().awaitTermination()


if __name__ == "__main__":
    # Tells its port, and stops at the next line of input.
    serve_during(lambda port: input(f"{port}\n"))
