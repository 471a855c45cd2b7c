"""Reflection, as grpcio's own client sees it. protoc says what was declared."""

import sys

import grpc
import pytest
from google.protobuf import descriptor_pool, message_factory
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)
from grpc_reflection.v1alpha.reflection_pb2 import (
    ServerReflectionRequest,
    ServerReflectionResponse,
)
from protostyle.schema.walk import all_fields

from tests.java.services.depot import WAIT
from tests.support import ROOT, run, write_files

SCHEMA = {
    "shop/Till-2.proto": """
        syntax = "proto2";
        package shop;
        import "shop/options.proto";
        option java_package = "com.example.shop";
        message Sale {
          optional int32 Clear = 1 [(unit) = "cents"];
          optional string note = 2 [json_name = "remark", default = "none"];
          enum Kind { CASH = 0; }
          extensions 100 to 199;
        }
        service Till { rpc Ring(Sale) returns (Sale) { option deprecated = true; } }
    """,
    "shop/options.proto": """
        syntax = "proto2";
        package shop;
        import "google/protobuf/descriptor.proto";
        extend google.protobuf.FieldOptions { optional string unit = 50000; }
        enum Colour { RED = 0; }
    """,
    "tips.proto": """
        syntax = "proto2";
        import "shop/Till-2.proto";
        extend shop.Sale { optional int32 tip = 101; }
        message Tips { extend shop.Sale { optional int32 cover = 100; } }
    """,
}
HEALTH = "grpc.health.v1.Health"
V1, V1ALPHA = (f"grpc.reflection.{v}.ServerReflection" for v in ("v1", "v1alpha"))
NOT_FOUND = 5


@pytest.fixture(scope="module")
def java(generate):
    return generate(SCHEMA, "java").module("java")


@pytest.fixture(scope="module")
def channel(java):
    services = java.io.grpc.protobuf.services
    address = java.java.net.InetSocketAddress("127.0.0.1", 0)
    builder = java.io.grpc.netty.NettyServerBuilder.forAddress(address)
    builder.addService(services.ProtoReflectionService.newInstance())
    builder.addService(services.ProtoReflectionServiceV1.newInstance())
    builder.addService(services.HealthStatusManager().getHealthService())
    builder.addService(java.com.example.shop.TillGrpc.TillImplBase())
    server = builder.build().start()
    direct = [("grpc.enable_http_proxy", 0)]
    with grpc.insecure_channel(f"127.0.0.1:{server.getPort()}", direct) as opened:
        yield opened
    server.shutdownNow().awaitTermination(
        WAIT, java.java.util.concurrent.TimeUnit.SECONDS
    )


@pytest.fixture(params=[V1, V1ALPHA])
def exchange(request, channel):
    call = channel.stream_stream(f"/{request.param}/ServerReflectionInfo")
    parse = ServerReflectionResponse.FromString
    return lambda *requests: list(map(parse, call(iter(requests), timeout=WAIT)))


@pytest.fixture
def ask(exchange):
    def one(**fields):
        request = ServerReflectionRequest(host="here", **fields)
        (response,) = exchange(request.SerializeToString())
        assert (response.valid_host, response.original_request) == ("here", request)
        return response

    return one


def files_in(response):
    files = response.file_descriptor_response.file_descriptor_proto
    return list(map(FileDescriptorProto.FromString, files))


def test_grpcios_client_lists_and_resolves_every_service(channel):
    database = ProtoReflectionDescriptorDatabase(channel)
    pool = descriptor_pool.DescriptorPool(database)
    files = {n: pool.FindServiceByName(n).file.name for n in database.get_services()}
    assert files == {
        HEALTH: "grpc/health/v1/health.proto",
        V1: "grpc/reflection/v1/reflection.proto",
        V1ALPHA: "grpc/reflection/v1alpha/reflection.proto",
        "shop.Till": "shop/Till-2.proto",
    }
    request = pool.FindServiceByName(V1).methods[0].input_type
    assert request.full_name == "grpc.reflection.v1.ServerReflectionRequest"
    assert message_factory.GetMessageClass(request)(host="a").ByteSize() == 3


def test_files_are_as_declared_and_come_with_their_imports(ask, tmp_path):
    write_files(tmp_path, SCHEMA)
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "-I.", "-oset", *SCHEMA]
    run(*protoc, cwd=tmp_path, check=True)
    compiled = FileDescriptorSet.FromString((tmp_path / "set").read_bytes()).file
    for field in (field for file in compiled for field in all_fields(file)):
        if field.json_name == field.name:
            field.ClearField("json_name")
    *own, last = files_in(ask(file_by_filename="tips.proto"))
    assert own == list(reversed(compiled))
    assert last.name == "google/protobuf/descriptor.proto"


@pytest.mark.parametrize(
    ("symbol", "file"),
    [
        ("shop.Till.Ring", "shop/Till-2.proto"),
        ("shop.Sale.Clear", "shop/Till-2.proto"),
        ("shop.Sale.Kind", "shop/Till-2.proto"),
        ("shop.Colour", "shop/options.proto"),
        ("shop.unit", "shop/options.proto"),
        ("Tips.cover", "tips.proto"),
        ("google.rpc.BadRequest", "google/rpc/error_details.proto"),
        (f"{V1}.ServerReflectionInfo", "grpc/reflection/v1/reflection.proto"),
    ],
)
def test_a_symbol_leads_to_its_file(ask, symbol, file):
    assert files_in(ask(file_containing_symbol=symbol))[0].name == file


def test_extensions(ask):
    found = ask(all_extension_numbers_of_type="shop.Sale")
    assert found.all_extension_numbers_response.base_type_name == "shop.Sale"
    assert found.all_extension_numbers_response.extension_number == [100, 101]
    tip = {"containing_type": "shop.Sale", "extension_number": 101}
    assert files_in(ask(file_containing_extension=tip))[0].name == "tips.proto"


@pytest.mark.parametrize(
    "fields",
    [
        {"file_by_filename": ""},
        {"file_by_filename": "the gRPC library"},
        {"file_containing_symbol": ""},
        {"file_containing_symbol": "shop"},
        {"file_containing_symbol": "shop.Till.Absent"},
        {"file_containing_extension": {"containing_type": "shop.Sale"}},
        {"all_extension_numbers_of_type": "shop.Absent"},
    ],
)
def test_what_is_absent_is_not_found(ask, fields):
    assert ask(**fields).error_response.error_code == NOT_FOUND


def test_a_stream_outlives_bad_requests(exchange):
    listing = ServerReflectionRequest(list_services="").SerializeToString()
    responses = exchange(b"", b"\xff", listing)
    assert [each.error_response.error_code for each in responses] == [12, 3, 0]


def test_the_default_pool_shows_only_what_a_service_needs(generate):
    from grpc_health.v1 import health_pb2

    old_health = (
        'syntax = "proto3"; package grpc.health.v1; message HealthListRequest {}'
    )
    output = generate({"a.proto": "service A {}", "b.proto": old_health}, "java")
    reflection = output.module("java._shared.transport.reflection").Reflection()
    request = ServerReflectionRequest(file_containing_symbol=HEALTH).SerializeToString()

    def files(services):
        response = reflection.answer(request, services)
        return [f.name for f in files_in(ServerReflectionResponse.FromString(response))]

    assert files([HEALTH]) == [health_pb2.DESCRIPTOR.name]
    assert files(["A"]) == []


def test_without_the_package_the_error_names_it():
    program = """
import sys
sys.modules["grpc_reflection"] = None
from generated.java.io.grpc.protobuf.services import *
HealthStatusManager()
ProtoReflectionServiceV1.newInstance()
"""
    error = run(sys.executable, "-c", program, cwd=ROOT).stderr.splitlines()[-1]
    assert error.startswith("ImportError") and "pip install grpcio-reflection" in error
