"""Health and `google/rpc` come with a service, and give way to the user's own copy."""

import sys
from importlib import metadata

import pytest
from protostyle.doors import cli
from protostyle.errors import ProtostyleError
from protostyle.inputs.published import published_file

from tests.support import BIN, read_tree, run, write_files

TILL = 'syntax = "proto3"; package till; message Sale {} service Till {}'
OWN_HEALTH = """
syntax = "proto3";
package grpc.health.v1;
message HealthCheckRequest { string service = 1; string own = 2; }
message HealthCheckResponse {
  enum ServingStatus { UNKNOWN = 0; SERVING = 1; NOT_SERVING = 2; }
  ServingStatus status = 1;
}
service Health { rpc Check(HealthCheckRequest) returns (HealthCheckResponse); }
"""
OWN_STATUS = """
syntax = "proto3";
package google.rpc;
option java_package = "com.google.rpc";
option java_multiple_files = true;
message Status { int32 code = 1; string message = 2; string own = 9; }
"""
USES_OWN_COPIES = """
from out.java.com.google.rpc import BadRequest, Status
from out.java.grpc.health.v1 import HealthGrpc, HealthOuterClass
from out.java.io.grpc import ManagedChannelBuilder
from out.java.io.grpc.netty import NettyServerBuilder
from out.java.io.grpc.protobuf import StatusProto
from out.java.io.grpc.protobuf.services import HealthStatusManager
from out.java.java.net import InetSocketAddress

status = Status.newBuilder().setCode(3).setOwn("x").build()
assert StatusProto.fromThrowable(StatusProto.toStatusException(status)) == status
builder = NettyServerBuilder.forAddress(InetSocketAddress("127.0.0.1", 0))
server = builder.addService(HealthStatusManager().getHealthService()).build().start()
channel = ManagedChannelBuilder.forAddress("127.0.0.1", server.getPort())
stub = HealthGrpc.newBlockingStub(channel.usePlaintext().build())
request = HealthOuterClass.HealthCheckRequest.newBuilder().setOwn("x").build()
assert stub.check(request).getStatus().name() == "SERVING"
server.shutdownNow()
"""
COPIES = {
    "same paths": ["grpc/health/v1/health.proto", "google/rpc/status.proto"],
    "other paths": ["health.proto", "vendor/rich.proto"],
}


def command(*names, flags=()):
    files = [f"protos/{name}" for name in names]
    arguments = ["generate", *files, "-Iprotos", "--style=java", "--out=out", *flags]
    assert cli.main(arguments) == 0


def plugin(*names):
    flags = [f"--plugin=protoc-gen-protostyle={BIN / 'protoc-gen-protostyle'}"]
    flags += ["-Iprotos", "--protostyle_out=out", "--protostyle_opt=style=java"]
    run(sys.executable, "-m", "grpc_tools.protoc", *flags, *names, check=True)


def sources(output):
    return {p.stem for p in output.folder.glob("*/_protos/*") if "rpc_" in p.stem}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "out").mkdir()
    write_files(tmp_path / "protos", {"till.proto": TILL})
    return tmp_path


def test_a_service_brings_them_in_both_styles(generate):
    output = generate(TILL)
    assert output.module("java.com.google.rpc").Code.NOT_FOUND_VALUE == 5
    health = output.module("java.io.grpc.health.v1").HealthGrpc
    assert health.SERVICE_NAME == "grpc.health.v1.Health"
    assert (
        output.module("rust.google.rpc").Status(code=5).encode_to_vec() == b"\x08\x05"
    )
    assert output.module("rust.grpc.health.v1.health_client").HealthClient
    assert len(sources(output)) == 5


def test_a_schema_without_a_service_has_none(generate):
    assert sources(generate('syntax = "proto3"; message A {}')) == set()


@pytest.mark.parametrize(
    ("door", "paths", "order"),
    [
        *((command, p, o) for p in COPIES for o in ("together", "first", "last")),
        (plugin, "same paths", "last"),
        (plugin, "other paths", "first"),
        (plugin, "other paths", "last"),
    ],
)
def test_the_users_copy_wins(project, door, paths, order):
    own = COPIES[paths]
    write_files(
        project / "protos", dict(zip(own, [OWN_HEALTH, OWN_STATUS], strict=True))
    )
    runs = {
        "together": [[*own, "till.proto"]],
        "first": [own, ["till.proto"]],
        "last": [["till.proto"], own],
    }
    for names in runs[order]:
        door(*names)
    result = run(sys.executable, "-c", USES_OWN_COPIES, timeout=120)
    assert result.returncode == 0, result.stderr


def test_runs_add_up_to_what_one_run_gives(project):
    write_files(project / "protos", {"a.proto": 'syntax = "proto3"; message A {}'})
    command("till.proto")
    command("a.proto")
    command("till.proto", flags=["--check"])
    apart = read_tree(project / "out")
    command("till.proto", "a.proto", flags=["--clean"])
    assert read_tree(project / "out") == apart


def test_the_generator_leaves_the_default_pool_alone(project):
    program = """
import protostyle, pytest
from google.protobuf import descriptor_pool
protostyle.generate("protos", styles="rust", out="out")
for name in ("google.rpc.Status", "grpc.health.v1.HealthCheckRequest"):
    pytest.raises(KeyError, descriptor_pool.Default().FindMessageTypeByName, name)
"""
    result = run(sys.executable, "-c", program)
    assert result.returncode == 0, result.stderr


def test_a_missing_package_is_named(monkeypatch):
    def missing(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "distribution", missing)
    with pytest.raises(ProtostyleError, match="package googleapis-common-protos"):
        published_file.__wrapped__("google/rpc/status.proto")
