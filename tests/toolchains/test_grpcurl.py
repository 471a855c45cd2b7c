"""grpcurl, which knows only what reflection tells it, uses a server of each style."""

import json
import sys

import pytest

from tests.interop.calls import serving
from tests.support import ROOT, run
from tests.toolchains import installs

JAVA = """
import sys
from generated.java.com.example.showcase import DepotGrpc, Shelf
from generated.java.com.google.protobuf import Any
from generated.java.com.google.rpc import Code, ErrorInfo, Status
from generated.java.io.grpc.netty import NettyServerBuilder
from generated.java.io.grpc.protobuf import StatusProto, services
from generated.java.java.net import InetSocketAddress

class Depot(DepotGrpc.DepotImplBase):
    def getShelf(self, request, responses):
        if request.getNumber() > 3:
            info = ErrorInfo.newBuilder().setReason("TOO_HIGH").build()
            status = Status.newBuilder().setCode(Code.NOT_FOUND_VALUE).setMessage("no")
            status.addDetails(Any.pack(info))
            responses.onError(StatusProto.toStatusException(status.build()))
        else:
            responses.onNext(Shelf.newBuilder().setNumber(request.getNumber()).build())
            responses.onCompleted()

reflection = {
    "v1": services.ProtoReflectionServiceV1,
    "v1alpha": services.ProtoReflectionService,
}
builder = NettyServerBuilder.forAddress(InetSocketAddress("127.0.0.1", 0))
builder.addService(Depot())
builder.addService(services.HealthStatusManager().getHealthService())
builder.addService(reflection[sys.argv[1]].newInstance())
server = builder.build().start()
print(server.getPort(), flush=True)
sys.stdin.read()
"""
RUST = """
import asyncio, sys
from generated.rust import tonic, tonic_health, tonic_reflection, tonic_types
from generated.rust.showcase import Shelf
from generated.rust.showcase.depot_server import Depot, DepotServer

class MyDepot(Depot):
    async def get_shelf(self, request):
        if request.get_ref().number > 3:
            details = tonic_types.ErrorDetails.with_error_info("TOO_HIGH", "", {})
            raise tonic.Status.with_error_details(tonic.Code.NotFound, "no", details)
        return tonic.Response.new(Shelf(number=request.get_ref().number))

async def main():
    _, health = tonic_health.server.health_reporter()
    files = tonic.include_file_descriptor_set(
        DepotServer, "grpc.health.v1.Health", "google.rpc.ErrorInfo"
    )
    builder = tonic_reflection.server.Builder.configure()
    builder.register_encoded_file_descriptor_set(files)
    router = tonic.transport.Server.builder().add_service(DepotServer.new(MyDepot()))
    router = router.add_service(health)
    router = router.add_service(getattr(builder, f"build_{sys.argv[1]}")())
    async with await router.start("127.0.0.1:0") as server:
        print(server.local_addr().port(), flush=True)
        await asyncio.to_thread(sys.stdin.read)

asyncio.run(main())
"""
SERVERS = {"java": JAVA, "rust": RUST}


@pytest.fixture(scope="module", params=["v1", "v1alpha"])
def version(request):
    return request.param


@pytest.fixture(scope="module", params=SERVERS)
def grpcurl(request, version):
    program = installs.grpcurl()
    python = ["env", f"PYTHONPATH={ROOT}", sys.executable]
    with serving([*python, "-c", SERVERS[request.param], version]) as (port,):

        def call(*arguments, data="{}"):
            flags = ["-plaintext", "-max-time", 60, "-d", data]
            return run(program, *flags, f"127.0.0.1:{port}", *arguments)

        yield call


def test_list(grpcurl, version):
    reflection = f"grpc.reflection.{version}.ServerReflection"
    listed = grpcurl("list").stdout.split()
    assert listed == ["grpc.health.v1.Health", reflection, "showcase.Depot"]


def test_describe(grpcurl):
    result = grpcurl("describe")
    assert result.returncode == 0, result.stderr
    assert "rpc GetShelf ( .showcase.ShelfQuery )" in result.stdout
    assert "rpc ServerReflectionInfo" in result.stdout


def test_call(grpcurl):
    result = grpcurl("showcase.Depot/GetShelf", data='{"number": 2}')
    assert json.loads(result.stdout) == {"number": 2}


def test_health(grpcurl):
    result = grpcurl("grpc.health.v1.Health/Check")
    assert json.loads(result.stdout) == {"status": "SERVING"}


def test_error_details(grpcurl):
    printed = grpcurl("showcase.Depot/GetShelf", data='{"number": 9}').stderr
    assert "Code: NotFound" in printed and '"reason": "TOO_HIGH"' in printed
