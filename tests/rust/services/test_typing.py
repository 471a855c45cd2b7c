"""Services are typed, and a program without them needs no grpcio."""

import sys
import sysconfig
import venv
from pathlib import Path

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

WITHOUT_GRPCIO = """
import sys
from generated.rust.showcase import Parcel, Shelf, depot_client
from generated.rust.prost import Message
assert isinstance(Shelf(), Message)
assert "grpc" not in sys.modules and "asyncio" not in sys.modules
depot_client.DepotClient
assert "grpc" in sys.modules
"""


def test_checkers_refuse_the_wrong_lines(tmp_path):
    check_typing(PROGRAM, tmp_path)


def test_checkers_need_no_grpcio(tmp_path):
    """They see an environment with nothing but protobuf's stubs."""
    venv.create(tmp_path / "bare", symlinks=True)
    python = tmp_path / "bare/bin/python"
    (packages,) = tmp_path.glob("bare/lib/*/site-packages")
    (packages / "google-stubs").symlink_to(
        Path(sysconfig.get_path("purelib")) / "google-stubs"
    )
    tonic = "generated/rust/_runtime/tonic"
    mypy = [BIN / "mypy", "--config-file=", "--strict", f"--cache-dir={tmp_path}/cache"]
    for command in (
        [*mypy, "--python-executable", python, "-p", tonic.replace("/", ".")],
        [BIN / "pyright", "--pythonpath", python, tonic],
    ):
        result = run(*command, cwd=ROOT)
        assert result.returncode == 0, result.stdout + result.stderr


def test_only_a_service_imports_grpcio():
    result = run(sys.executable, "-c", WITHOUT_GRPCIO, cwd=ROOT)
    assert result.returncode == 0, result.stderr
