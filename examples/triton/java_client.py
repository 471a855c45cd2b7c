"""The client, as it is written with grpc-java."""

from concurrent.futures import Future

from generated.java.inference import GRPCInferenceServiceGrpc, GrpcService
from generated.java.io.grpc import ManagedChannelBuilder, StatusRuntimeException
from generated.java.io.grpc.stub import StreamObserver
from generated.java.java.util.concurrent import TimeUnit

# Java imports these nested classes.
InferTensorContents = GrpcService.InferTensorContents
ModelConfigRequest = GrpcService.ModelConfigRequest
ModelInferRequest = GrpcService.ModelInferRequest
ModelInferResponse = GrpcService.ModelInferResponse
ModelStreamInferResponse = GrpcService.ModelStreamInferResponse
ServerLiveRequest = GrpcService.ServerLiveRequest


def run(host: str, port: int) -> None:
    channel = ManagedChannelBuilder.forAddress(host, port).usePlaintext().build()
    stub = GRPCInferenceServiceGrpc.newBlockingStub(channel)

    print("live:", stub.serverLive(ServerLiveRequest.getDefaultInstance()).getLive())

    found = stub.modelConfig(ModelConfigRequest.newBuilder().setName("square").build())
    print("config:", found.getConfig().getName())

    request = requestFor("square", [1, 2, 3])
    show(stub.withDeadlineAfter(10, TimeUnit.SECONDS).modelInfer(request))

    try:
        stub.modelInfer(requestFor("cube", [1, 2, 3]))
    except StatusRuntimeException as error:
        print("refused:", error.getStatus().getDescription())

    outcomes = Outcomes()
    requests = GRPCInferenceServiceGrpc.newStub(channel).modelStreamInfer(outcomes)
    for model in ("relu", "cube", "square"):
        requests.onNext(requestFor(model, [-2, 0.5]))
    requests.onCompleted()
    outcomes.finished.result()

    channel.shutdown()


class Outcomes(StreamObserver[ModelStreamInferResponse]):
    def __init__(self) -> None:
        self.finished: Future[None] = Future()

    def onNext(self, value: ModelStreamInferResponse) -> None:
        if value.hasInferResponse():
            show(value.getInferResponse())
        else:
            print("skipped:", value.getErrorMessage())

    def onError(self, error: Exception) -> None:
        self.finished.set_exception(error)

    def onCompleted(self) -> None:
        self.finished.set_result(None)


def requestFor(model: str, values: list[float]) -> ModelInferRequest:
    tensor = (
        ModelInferRequest.InferInputTensor.newBuilder()
        .setName("x")
        .setDatatype("FP32")
        .addShape(len(values))
        .setContents(InferTensorContents.newBuilder().addAllFp32Contents(values))
    )
    return ModelInferRequest.newBuilder().setModelName(model).addInputs(tensor).build()


def show(response: ModelInferResponse) -> None:
    values = response.getOutputs(0).getContents().getFp32ContentsList()
    print(f"{response.getModelName()}:", list(values))
