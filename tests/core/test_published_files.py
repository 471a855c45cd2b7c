"""Google's common files and gRPC's health service need not be on disk."""

import sys
from importlib import metadata

import protostyle
import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet
from protostyle.doors import cli
from protostyle.inputs import sources

from tests.core.trees import names, proto, refusal
from tests.support import read_tree, run, write_files

HEALTH = "grpc/health/v1/health.proto"
JOBS = """
syntax = "proto3";
package jobs;
import "google/api/annotations.proto";
import "google/longrunning/operations.proto";
import "google/rpc/status.proto";
import "google/type/money.proto";
import "grpc/health/v1/health.proto";
option java_multiple_files = true;
message Job {
  google.type.Money price = 1;
  google.rpc.Status status = 2;
  grpc.health.v1.HealthCheckRequest probe = 3;
}
service Jobs {
  rpc Run(Job) returns (google.longrunning.Operation) {
    option (google.api.http) = { post: "/v1/jobs" };
  }
}
"""
USES_JOBS = """
from out.java.com.google.api import AnnotationsProto
from out.java.com.google.longrunning import Operation
from out.java.com.google.type import Money
from out.java.jobs import Job
from out.rust import jobs

job = Job.newBuilder().setPrice(Money.newBuilder().setUnits(3)).build()
assert jobs.Job.decode(job.toByteArray()).price.units == 3
name = Operation.getDescriptor().getFile().getName()
assert name == "google/longrunning/operations.proto"
(method,) = Job.getDescriptor().getFile().getServices()[0].getMethods()
assert method.getOptions().getExtension(AnnotationsProto.http).getPost() == "/v1/jobs"
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_they_are_imported_and_give_the_code_that_a_service_brings(project):
    till = 'syntax = "proto3"; service Till {}'
    write_files(project, {"protos/jobs.proto": JOBS, "till/till.proto": till})
    assert protostyle.generate("protos", out="out").notes == ()
    result = run(sys.executable, "-c", USES_JOBS)
    assert result.returncode == 0, result.stderr

    protostyle.generate("till", out="brought")
    imported, brought = read_tree(project / "out"), read_tree(project / "brought")
    shared = [path for path in brought if "/_protos/g" in path]
    assert {"rust/_protos/google__rpc__status_proto.py"} < {*shared}
    assert [path for path in shared if brought[path] != imported[path]] == []


def test_all_of_the_package_is_found():
    files = map(str, metadata.files("googleapis-common-protos"))
    wanted = [f.replace("_proto.", ".") for f in files if f.endswith(".proto")]
    assert len(wanted) > 50
    assert names(wanted) == sorted(wanted)


@pytest.mark.parametrize(
    "name",
    [
        "google/api/gone.proto",
        "google/longrunning/operations_grpc.proto",
        "google/api/http",
    ],
)
def test_what_it_lacks_is_not_found(project, name):
    write_files(project, {"a.proto": proto("a", "A", {name: None})})
    assert f"{name}: File not found" in refusal(".")


def test_the_users_copy_wins_even_inside_a_published_file(project):
    own = 'syntax = "proto3"; package google.api; message HttpRule { int32 own = 1; }'
    uses = proto("a", "A", {"google/api/annotations.proto": None})
    write_files(project, {"p/a.proto": uses, "lib/google/api/http.proto": own})
    files = {file.name: file for file in sources.load(["p"], ["lib"])}
    assert files["google/api/http.proto"].message_type[0].field[0].name == "own"


def test_a_vendored_well_known_file_is_passed_over(project):
    copy = proto("google.protobuf", "Empty")
    write_files(project, {"vendor/google/protobuf/empty.proto": copy})
    assert names(["."]) == []


def test_a_descriptor_set_may_lack_them(project):
    file = FileDescriptorProto(name="a.proto", dependency=["google/type/date.proto"])
    write_files(project, {"set": FileDescriptorSet(file=[file]).SerializeToString()})
    assert names(["set"]) == ["a.proto", "google/type/date.proto"]


@pytest.mark.parametrize(
    ("name", "package", "has_grpc"),
    [
        ("google/protobuf/empty.proto", "google/protobuf", False),
        ("google/protobuf/compiler/plugin.proto", "google/protobuf/compiler", False),
        (HEALTH, "grpc/health/v1", True),
    ],
)
def test_one_may_be_the_input(project, name, package, has_grpc):
    assert protostyle.generate(name, styles="rust", out="out").notes == ()
    assert (project / "out/rust" / package / "__init__.pyi").exists()
    assert (project / "out/rust/_runtime/tonic").exists() == has_grpc


@pytest.mark.parametrize("name", ["type/money", "protobuf/empty"])
def test_show_takes_one(capsys, name):
    type_ = name.rpartition("/")[2].title()
    assert cli.main(["show", type_, f"google/{name}.proto", "--style=rust"]) == 0
    assert f"class {type_}" in capsys.readouterr().out


def test_the_settings_name_one_from_any_folder(project, monkeypatch):
    settings = f'[tool.protostyle]\ninputs = ["{HEALTH}"]'
    write_files(project, {"pyproject.toml": settings, "sub/.keep": ""})
    monkeypatch.chdir("sub")
    assert names(None) == [HEALTH]


def test_the_fallback_comes_after_the_roots_and_before_them(project):
    def file(name, *imports):
        return FileDescriptorProto(name=name, package="base", dependency=imports)

    known = [
        file("base.proto", "google/type/date.proto", "google/type/money.proto"),
        file("google/type/date.proto", "own.proto"),
        file("own.proto"),
    ]
    uses = proto("a", "A", {"base.proto": None})
    write_files(project, {"a.proto": uses, "own.proto": proto("own", "Own")})
    files = sources.load(["a.proto"], [], fallback={f.name: f for f in known}.get)
    assert {each.name: each.package for each in files} == {
        "a.proto": "a",
        "base.proto": "base",
        "google/type/date.proto": "base",
        "google/type/money.proto": "google.type",
        "own.proto": "own",
    }
    assert sources.without_comments(files) == []
