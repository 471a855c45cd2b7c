"""Services are typed, and a program without them needs no grpcio."""

import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support import BIN, ROOT, check_typing, run

PROGRAM = """
import asyncio
from collections.abc import AsyncIterator

import grpc

from generated.rust.showcase import Shelf, ShelfQuery, Tally, depot_client
from generated.rust.showcase.depot_server import Depot, DepotServer
from generated.rust.tonic import Request, Response, Status, Streaming
from generated.rust.tonic.codegen import BoxStream
from generated.rust.tonic.transport import Server

class Good(Depot):
    async def get_shelf(self, request: Request[ShelfQuery]) -> Response[Shelf]:
        return Response.new(Tally())  # wrong

    async def list_shelves(self, request: Request[ShelfQuery]) -> Response[BoxStream[Shelf]]:
        return Response.new([Shelf()])

    async def browse(self, request: Request[Streaming[ShelfQuery]]) -> Response[AsyncIterator[Shelf]]:
        return Response.new(Shelf(number=q.number) async for q in request.into_inner())

class Bad(Depot):
    async def get_shelf(self, request: Request[ShelfQuery]) -> Response[Tally]:  # wrong
        raise Status.not_found("x")

def sign(request: Request[None]) -> Request[None]:
    return request

async def main(channel: grpc.aio.Channel) -> None:
    service = DepotServer.new(Good()).max_decoding_message_size(1)
    await Server.builder().add_service(service).serve_with_shutdown("", asyncio.Event().wait())
    grpc.aio.server().add_generic_rpc_handlers([service])
    Server.builder().add_service(Good())  # wrong
    DepotServer.new(Shelf())  # wrong
    client = await depot_client.DepotClient.connect("")
    client = depot_client.DepotClient.with_interceptor(channel, sign)
    (await client.get_shelf(Request.new(ShelfQuery()))).into_inner().labels
    (await client.get_shelf(ShelfQuery())).into_inner().parcels  # wrong
    await client.get_shelf(Shelf())  # wrong
    await client.count_parcels(Request.new([Shelf()]))
    await client.count_parcels(Shelf())  # wrong
    stream = (await client.browse([ShelfQuery()])).into_inner()
    (await stream.message()).number  # wrong
    while (shelf := await stream.message()) is not None:
        shelf.labels
"""  # noqa: E501

BESIDE_TONIC = """
import grpc

from generated.rust.showcase import ShelfQuery
from generated.rust.showcase.depot_server import DepotServer
from generated.rust.tonic import Code, Request, Status, include_file_descriptor_set
from generated.rust.tonic.transport import Channel, Endpoint, Server
from generated.rust.tonic.transport.channel import Change
from generated.rust.tonic_health import ServingStatus
from generated.rust.tonic_health.pb import FILE_DESCRIPTOR_SET, HealthCheckRequest
from generated.rust.tonic_health.pb.health_client import HealthClient
from generated.rust.tonic_health.server import health_reporter
from generated.rust.tonic_reflection.server import Builder
from generated.rust.tonic_types import BadRequest, ErrorDetail, ErrorDetails, Help

async def serve(own: grpc.GenericRpcHandler) -> None:
    reporter, health = health_reporter()
    await reporter.set_serving(DepotServer)
    await reporter.set_serving("showcase.Depot")  # wrong
    await reporter.set_service_status("", ServingStatus.NotServing)
    builder = Builder.configure().register_encoded_file_descriptor_set(FILE_DESCRIPTOR_SET)
    builder.register_encoded_file_descriptor_set(include_file_descriptor_set(DepotServer))
    server = Server.builder().tcp_keepalive(60).concurrency_limit_per_connection(8)
    server.add_service(health).add_service(builder.build_v1()).add_service(own)
    server.add_service(builder)  # wrong

async def call(endpoint: Endpoint) -> None:
    client = HealthClient.new(Channel.balance_list([endpoint.tcp_keepalive(None).timeout(1)]))
    await client.check(HealthCheckRequest(service=""))
    Channel.balance_list(["http://127.0.0.1:1"])  # wrong
    channel, changes = Channel.balance_channel(1)
    await changes.send(Change.Insert("a", endpoint))
    await changes.send(Change.Remove("a"))
    await changes.send(endpoint)  # wrong

def fail(request: Request[ShelfQuery], error: OSError) -> Status:
    len(request.peer_certs())  # wrong
    details = ErrorDetails.new().add_bad_request_violation("a", "b").set_retry_info(5)
    Status.with_error_details(Code.Internal, "", [details])  # wrong
    Status.with_error_details_vec(Code.Internal, "", [Help.new([]).into(), BadRequest.new([])])
    status = Status.with_error_details(Code.Internal, "", details)
    status.get_details_help().links  # wrong
    if bad_request := status.get_error_details().bad_request():
        bad_request.field_violations[0].field.upper()
    for each in status.get_error_details_vec():
        match each:
            case ErrorDetail.Help(help):
                help.links[0].url.upper()
                help.field_violations  # wrong
    return Status.from_error(error)
"""  # noqa: E501

ANNOTATIONS = """
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.showcase.depot_server import Depot, DepotServer
from generated.rust.tonic import GrpcMethod, Request
from generated.rust.tonic.metadata import AsciiMetadataValue, KeyAndValueRef
from generated.rust.tonic.server import NamedService
from generated.rust.tonic.service import Routes
from generated.rust.tonic.service.interceptor import InterceptedService
from generated.rust.tonic.transport import Channel, Server
from generated.rust.tonic.transport.server import Router

class Auth:
    def call(self, request: Request[None]) -> Request[None]:
        request.extensions().get(GrpcMethod).method()  # wrong
        token: AsciiMetadataValue = request.metadata().entry("a").or_insert("b")
        request.metadata().entry_bin("a-bin").or_insert(token)  # wrong
        for pair in request.metadata().iter():
            match pair:
                case KeyAndValueRef.Ascii(key, text):
                    key.as_str() + text.to_str()
                case KeyAndValueRef.Binary(_, data):
                    data.to_str()  # wrong
        return request

def guarded() -> InterceptedService[DepotServer, Auth]:
    return DepotServer.with_interceptor(Depot(), Auth())

def name(service: type[NamedService]) -> str:
    return service.NAME

def router(channel: Channel) -> Router:
    signed: InterceptedService[Channel, Auth] = InterceptedService.new(channel, Auth())
    DepotClient.new(signed)
    InterceptedService.new(channel, "token")  # wrong
    name(DepotServer)
    name(Depot)  # wrong
    Server.builder().add_routes(Routes.builder())  # wrong
    return Server.builder().add_routes(Routes.new(guarded()))
"""

WITHOUT_GRPCIO = """
import sys
from generated.rust.showcase import Parcel, Shelf, depot_client
from generated.rust.prost import Message
assert isinstance(Shelf(), Message)
assert "grpc" not in sys.modules and "asyncio" not in sys.modules
depot_client.DepotClient
assert "grpc" in sys.modules
"""


@pytest.mark.parametrize(
    "program",
    [PROGRAM, BESIDE_TONIC, ANNOTATIONS],
    ids=["tonic", "beside it", "annotations"],
)
def test_checkers_refuse_the_wrong_lines(program, tmp_path):
    check_typing(program, tmp_path)


def test_checkers_need_no_grpcio(tmp_path):
    """They see an environment with nothing but protobuf's stubs."""
    venv.create(tmp_path / "bare", symlinks=True)
    python = tmp_path / "bare/bin/python"
    (packages,) = tmp_path.glob("bare/lib/*/site-packages")
    (packages / "google-stubs").symlink_to(
        Path(sysconfig.get_path("purelib")) / "google-stubs"
    )
    folders = [p.relative_to(ROOT) for p in ROOT.glob("generated/rust/_runtime/tonic*")]
    modules = [f"--package={'.'.join(each.parts)}" for each in folders]
    mypy = [BIN / "mypy", "--config-file=", "--strict", f"--cache-dir={tmp_path}/cache"]
    for command in (
        [*mypy, "--python-executable", python, *modules],
        [BIN / "pyright", "--pythonpath", python, *folders],
    ):
        result = run(*command, cwd=ROOT)
        assert result.returncode == 0, result.stdout + result.stderr


def test_only_a_service_imports_grpcio():
    result = run(sys.executable, "-c", WITHOUT_GRPCIO, cwd=ROOT)
    assert result.returncode == 0, result.stderr
