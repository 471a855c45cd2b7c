"""Services on a base, which has gRPC or leaves it to the output with the service."""

import sys

import pytest

from tests.extern.workspace import MONEY, Workspace
from tests.support import BIN, read_tree, run

TILL = """syntax = "proto3"; package till; import "common/money.proto";
service Till { rpc Double(common.Money) returns (common.Money); }"""
BASES = {
    "without gRPC": [],
    "with google.rpc.Status alone": ["google/rpc/status.proto"],
    "with gRPC": ["grpc/health/v1/health.proto"],
}
JAVA = """
from common.gen.java.com.acme.common import Money
from till.gen.java.till import TillGrpc
from GRPC.gen.java.io.grpc import StatusRuntimeException
from GRPC.gen.java.io.grpc.health.v1 import HealthCheckRequest, HealthGrpc
from GRPC.gen.java.io.grpc.inprocess import InProcessChannelBuilder
from GRPC.gen.java.io.grpc.inprocess import InProcessServerBuilder
from GRPC.gen.java.io.grpc.protobuf import StatusProto
from GRPC.gen.java.io.grpc.protobuf.services import HealthStatusManager
from STATUS.gen.java.com.google.rpc import Status

class Till(TillGrpc.TillImplBase):
    def double_(self, money, out):
        if not money.hasCents():
            status = Status.newBuilder().setCode(3).setMessage("none").build()
            return out.onError(StatusProto.toStatusRuntimeException(status))
        out.onNext(money.toBuilder().setCents(2 * money.getCents()).build())
        out.onCompleted()

builder = InProcessServerBuilder.forName("till").addService(Till())
server = builder.addService(HealthStatusManager().getHealthService()).build().start()
channel = InProcessChannelBuilder.forName("till").build()
stub = TillGrpc.newBlockingStub(channel)
print(stub.double_(Money.newBuilder().setCents(4).build()).getCents())
try:
    stub.double_(Money.getDefaultInstance())
except StatusRuntimeException as error:
    print(StatusProto.fromThrowable(error).getMessage())
health = HealthGrpc.newBlockingStub(channel)
print(health.check(HealthCheckRequest.getDefaultInstance()).getStatus().name())
channel.shutdownNow()
server.shutdownNow().awaitTermination()
"""
RUST = """
import asyncio
import grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)
from common.gen.rust.common import Money
from till.gen.rust.till import till_client, till_server
from GRPC.gen.rust.tonic_reflection.server import Builder
from GRPC.gen.rust.tonic import Code, Response, Status, include_file_descriptor_set
from GRPC.gen.rust.tonic.transport import Server
from GRPC.gen.rust.tonic_types import ErrorDetails

class Till(till_server.Till):
    async def double(self, request):
        if (cents := request.get_ref().cents) is None:
            details = ErrorDetails.with_bad_request_violation("cents", "none")
            raise Status.with_error_details(Code.InvalidArgument, "", details)
        return Response.new(Money(cents=2 * cents))

def reflected(address):
    with grpc.insecure_channel(str(address)) as channel:
        find = ProtoReflectionDescriptorDatabase(channel).FindFileContainingSymbol
        return find("till.Till").name, find("common.Money").name

async def main():
    router = Server.builder().add_service(till_server.TillServer.new(Till()))
    schema = include_file_descriptor_set(till_server.TillServer)
    reflection = Builder.configure().register_encoded_file_descriptor_set(schema)
    router = router.add_service(reflection.build_v1alpha())
    async with await router.start("127.0.0.1:0") as server:
        client = await till_client.TillClient.connect(f"http://{server.local_addr()}")
        print((await client.double(Money(cents=4))).into_inner().cents)
        try:
            await client.double(Money())
        except Status as status:
            print(status.get_details_bad_request().field_violations[0].description)
        print(*await asyncio.to_thread(reflected, server.local_addr()))

asyncio.run(main())
"""


@pytest.fixture(scope="module", params=BASES)
def served(request, tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("served"))
    imports = "".join(f'import "{name}";' for name in BASES[request.param])
    files = {"common/money.proto": MONEY, "more.proto": f'syntax = "proto3"; {imports}'}
    workspace.generate("common", files)
    workspace.generate("till", {"till.proto": TILL}, on=["common"])
    return request.param, workspace


@pytest.mark.parametrize(
    ("program", "last"),
    [(JAVA, "SERVING"), (RUST, "till.proto common/money.proto")],
    ids=["java", "rust"],
)
def test_a_service_takes_the_bases_messages(served, program, last):
    kind, workspace = served
    program = program.replace("GRPC.", "common." if kind == "with gRPC" else "till.")
    program = program.replace("STATUS.", "common." if BASES[kind] else "till.")
    assert workspace.run(program) == f"8\nnone\n{last}\n"


def test_the_output_is_formatted_and_typed(served):
    kind, workspace = served
    if kind == "with gRPC":
        assert len(read_tree(workspace.out("till") / "java")) <= 15
    commands = [[BIN / "black", "--check", "--diff", "-t", "py310", "till"]]
    if kind == "with google.rpc.Status alone":  # Its imports are the most mixed.
        commands.append([BIN / "mypy", "--config-file=", "--strict", "-p", "till"])
        commands.append([BIN / "pyright", "--pythonpath", sys.executable, "till"])
    for command in commands:
        result = run(*command, cwd=workspace.folder)
        assert result.returncode == 0, result.stdout[:5000]
