"""The server, as it is written with grpc-java."""

from examples.triton.models import MODELS
from generated.java.inference import (
    GRPCInferenceServiceGrpc,
    GrpcService,
    ModelConfigOuterClass,
)
from generated.java.io.grpc import Server, Status, StatusRuntimeException
from generated.java.io.grpc.netty import NettyServerBuilder
from generated.java.io.grpc.stub import StreamObserver
from generated.java.java.net import InetSocketAddress

# Java imports these nested classes.
InferTensorContents = GrpcService.InferTensorContents
ModelConfig = ModelConfigOuterClass.ModelConfig
ModelConfigRequest = GrpcService.ModelConfigRequest
ModelConfigResponse = GrpcService.ModelConfigResponse
ModelInferRequest = GrpcService.ModelInferRequest
ModelInferResponse = GrpcService.ModelInferResponse
ModelStreamInferResponse = GrpcService.ModelStreamInferResponse
ServerLiveRequest = GrpcService.ServerLiveRequest
ServerLiveResponse = GrpcService.ServerLiveResponse


def start(host: str, port: int) -> Server:
    builder = NettyServerBuilder.forAddress(InetSocketAddress(host, port))
    return builder.addService(Inference()).build().start()


class Inference(GRPCInferenceServiceGrpc.GRPCInferenceServiceImplBase):
    def serverLive(
        self,
        request: ServerLiveRequest,
        responseObserver: StreamObserver[ServerLiveResponse],
    ) -> None:
        responseObserver.onNext(ServerLiveResponse.newBuilder().setLive(True).build())
        responseObserver.onCompleted()

    def modelConfig(
        self,
        request: ModelConfigRequest,
        responseObserver: StreamObserver[ModelConfigResponse],
    ) -> None:
        try:
            checkModel(request.getName())
        except StatusRuntimeException as error:
            responseObserver.onError(error)
            return
        config = ModelConfig.newBuilder().setName(request.getName())
        response = ModelConfigResponse.newBuilder().setConfig(config).build()
        responseObserver.onNext(response)
        responseObserver.onCompleted()

    def modelInfer(
        self,
        request: ModelInferRequest,
        responseObserver: StreamObserver[ModelInferResponse],
    ) -> None:
        try:
            responseObserver.onNext(infer(request))
            responseObserver.onCompleted()
        except StatusRuntimeException as error:
            responseObserver.onError(error)

    def modelStreamInfer(
        self, responseObserver: StreamObserver[ModelStreamInferResponse]
    ) -> StreamObserver[ModelInferRequest]:
        class Requests(StreamObserver[ModelInferRequest]):
            def onNext(self, value: ModelInferRequest) -> None:
                outcome = ModelStreamInferResponse.newBuilder()
                try:
                    outcome.setInferResponse(infer(value))
                except StatusRuntimeException as error:
                    outcome.setErrorMessage(error.getStatus().getDescription() or "")
                responseObserver.onNext(outcome.build())

            def onError(self, error: Exception) -> None:
                """The client is gone, and nothing needs cleaning up."""

            def onCompleted(self) -> None:
                responseObserver.onCompleted()

        return Requests()


def checkModel(name: str) -> None:
    if name not in MODELS:
        status = Status.NOT_FOUND.withDescription(f"no model named {name}")
        raise status.asRuntimeException()


def infer(request: ModelInferRequest) -> ModelInferResponse:
    model = request.getModelName()
    checkModel(model)
    response = ModelInferResponse.newBuilder().setModelName(model)
    for tensor in request.getInputsList():
        if tensor.getDatatype() != "FP32":
            problem = f"{tensor.getName()} is not FP32"
            raise Status.INVALID_ARGUMENT.withDescription(problem).asRuntimeException()
        values = MODELS[model](tensor.getContents().getFp32ContentsList())
        response.addOutputs(
            ModelInferResponse.InferOutputTensor.newBuilder()
            .setName(tensor.getName())
            .setDatatype("FP32")
            .addAllShape(tensor.getShapeList())
            .setContents(InferTensorContents.newBuilder().addAllFp32Contents(values))
        )
    return response.setId(request.getId()).build()
