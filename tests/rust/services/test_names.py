"""Any name of a service or a method works, and so do prost's special types."""

import shutil
import sys
from operator import attrgetter

import grpc
import pytest

from tests.rust.services.support import ANY_PORT, run_async
from tests.support import BIN, ROOT, run, write_files

CLASHES = {
    "clash.proto": """
        syntax = "proto3";
        package clash;
        import "google/protobuf/wrappers.proto";
        message M { string text = 1; }
        message DoorClient { message Key {} }
        service Door {
          rpc Connect(M) returns (M);
          rpc WithInterceptor(M) returns (M);
          rpc Service(M) returns (M);
          rpc _unary(M) returns (M);
          rpc Str(google.protobuf.StringValue) returns (google.protobuf.StringValue);
        }
        service door { rpc Open(M) returns (M); }
        service DoorServer { rpc Open(M) returns (M); }
        service GRPCInference2Service { rpc Open(M) returns (M); }
        service None { rpc Open(M) returns (M); }
        service Self {}
        service _1 { rpc _2(M) returns (M); }
        service TheNameOfThisServiceIsSoLongThatNoLineOfItsModuleFitsInTheWidthOfBlack {
          rpc AndTheNameOfThisMethodIsAlsoFarTooLong(stream M) returns (stream M);
        }
    """,
    "below.proto": 'syntax = "proto3"; package clash.none_server; message None {}',
    "tonic.proto": """
        syntax = "proto3";
        package tonic;
        message Request { string text = 1; }
        service Status { rpc Response(Request) returns (Request); }
    """,
    "root.proto": """
        syntax = "proto3";
        message Top { string text = 1; }
        service Root { rpc Go(Top) returns (Top); }
    """,
}


@pytest.fixture(scope="module")
def output(generate, tmp_path_factory):
    protos = write_files(tmp_path_factory.mktemp("services"), CLASHES)
    for case in ("keyword-services", "streaming-services", "case-only-names"):
        shutil.copytree(
            ROOT / "tests/hard_schemas/cases" / case, protos, dirs_exist_ok=True
        )
    return generate(protos, "rust")


async def start(output, service):
    builder = output.module("rust.tonic.transport").Server.builder()
    return await builder.add_service(service).start(ANY_PORT)


def same(**rpcs):
    return {rpc: (name, name) for rpc, name in rpcs.items()}


DESK = same(Import="import_", Return="return_", Yield="yield_", Continue="continue_")
DESK |= same(Self="self_", Close="close", Channel="channel", Builder="builder")
DESK |= {"None": ("none", "none"), "New": ("new_", "new"), "Clone": ("clone_", "clone")}
LAMBDA = same(**{"from": "from_", "await": "await_"}, cls="cls", __init__="init")
LAMBDA |= same(self="self_")
DOOR = same(Service="service", _unary="unary") | {
    "Connect": ("connect_", "connect"),
    "WithInterceptor": ("with_interceptor_", "with_interceptor"),
}
OPEN = same(Open="open")


@pytest.mark.parametrize(
    ("service", "client", "base", "message", "methods"),
    [
        ("calls.Desk", "desk_client.DeskClient", "desk_server.Desk", "Note", DESK),
        (
            "calls.lambda",
            "lambda_client.LambdaClient",
            "lambda_server.Lambda",
            "Note",
            LAMBDA,
        ),
        ("clash.Door", "door_client_.DoorClient", "door_server.Door", "M", DOOR),
        ("clash.door", "door_client__.DoorClient", "door_server_.Door", "M", OPEN),
        (
            "clash.DoorServer",
            "door_server_client.DoorServerClient",
            "door_server_server.DoorServer",
            "M",
            OPEN,
        ),
        (
            "clash.GRPCInference2Service",
            "grpc_inference2_service_client.GrpcInference2ServiceClient",
            "grpc_inference2_service_server.GrpcInference2Service",
            "M",
            OPEN,
        ),
        ("clash.None", "none_client.NoneClient", "none_server_.None_", "M", OPEN),
        ("clash._1", "_1_client._1Client", "_1_server._1", "M", same(_2="_2")),
        (
            "tonic.Status",
            "status_client.StatusClient",
            "status_server.Status",
            "Request",
            same(Response="response"),
        ),
        ("Root", "root_client.RootClient", "root_server.Root", "Top", same(Go="go")),
    ],
)
@run_async
async def test_each_rpc_reaches_its_handler(
    output, service, client, base, message, methods
):
    folder = service.rpartition(".")[0].replace("tonic", "tonic_")
    package = output.module(f"rust.{folder}".rstrip("."))
    tonic, cls = output.module("rust.tonic"), getattr(package, message)
    server_module, base_name = base.split(".")
    server_module = getattr(package, server_module)
    assert service == server_module.SERVICE_NAME

    def answering(rpc):
        async def handler(self, request):
            return tonic.Response.new(cls(text=rpc))

        return handler

    base = getattr(server_module, base_name)
    handlers = {name: answering(rpc) for rpc, (_, name) in methods.items()}
    assert handlers.keys() <= vars(base).keys()
    inner = type("Inner", (base,), handlers)()
    served = getattr(server_module, f"{base_name.rstrip('_')}Server").new(inner)
    async with (
        await start(output, served) as server,
        grpc.aio.insecure_channel(str(server.local_addr())) as channel,
    ):
        caller = attrgetter(client)(package).new(channel)
        for rpc, (name, _) in methods.items():
            assert (await getattr(caller, name)(cls())).get_ref().text == rpc
            data = await channel.unary_unary(f"/{service}/{rpc}")(b"")
            assert cls.decode(data).text == rpc


@run_async
async def test_methods_that_differ_by_case(output):
    twins, tonic = output.module("rust.twins"), output.module("rust.tonic")

    async def echo(self, request):
        return tonic.Response.new(request.into_inner())

    messages = {
        "get_url": twins.Ports(first=twins.HttpPort(number=1)),
        "get_url_": twins.Fields(line1="a"),
        "get_url__": twins.HttpPort(number=2),
    }
    inner = type("Inner", (twins.lookup_server.Lookup,), dict.fromkeys(messages, echo))
    async with await start(output, twins.lookup_server.LookupServer(inner())) as server:
        url = f"http://{server.local_addr()}"
        client = await twins.lookup_client.LookupClient.connect(url)
        for name, message in messages.items():
            assert (await getattr(client, name)(message)).into_inner() == message


@run_async
async def test_streams_and_well_known_types(output):
    radio, Response = output.module("rust.radio"), output.module("rust.tonic").Response
    Signal, Empty = radio.Signal, output.module("rust.prost_types").Empty

    class Station(radio.station_server.Station):
        async def ask(self, request):
            return Response.new(request.into_inner())

        async def listen(self, request):
            return Response.new([request.into_inner()] * 2)

        async def report(self, request):
            texts = [each.text async for each in request.into_inner()]
            return Response.new(Signal(text="".join(texts)))

        async def chat(self, request):
            return Response.new(request.into_inner())

        async def probe(self, request):
            return Response.new(Signal.Echo(delay=int(request.get_ref() == Empty())))

        async def name(self, request):
            return Response.new(["a", "", "b"])

    async def all_of(call):
        return [each async for each in (await call).into_inner()]

    a, b = Signal(text="a"), Signal(text="b")
    service = radio.station_server.StationServer.new(Station())
    async with await start(output, service) as server:
        url = f"http://{server.local_addr()}"
        client = await radio.station_client.StationClient.connect(url)
        assert (await client.ask(a)).into_inner() == a
        assert await all_of(client.listen(a)) == [a, a]
        assert (await client.report([a, b])).into_inner().text == "ab"
        assert await all_of(client.chat([a, b])) == [a, b]
        for nothing in ((), Empty()):
            assert (await client.probe(nothing)).into_inner().delay == 1
        assert await all_of(client.name(Signal.Echo())) == ["a", "", "b"]


def test_types_keep_their_modules(output):
    assert output.module("rust.clash.door_client").Key.NAME == "Key"
    assert output.module("rust.clash.none_server").None_.NAME == "None"


def test_black_mypy_and_pyright_accept_it(output):
    """Only the services, as other tests check the rest of an output."""
    files = list(output.folder.glob("rust/_protos/*_grpc.py"))
    assert len(files) == 7  # One is the health service.
    for command in (
        [BIN / "black", "--check", "--diff", "--fast", "-t", "py310"],
        [BIN / "mypy", "--config-file=", "--strict", "--explicit-package-bases"],
        [BIN / "pyright", "--pythonpath", sys.executable],
    ):
        result = run(*command, *files, cwd=output.folder.parent)
        assert result.returncode == 0, result.stdout + result.stderr
