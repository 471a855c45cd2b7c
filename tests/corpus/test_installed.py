"""Installs protostyle as a user would, and uses it on real schemas and data."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, check_quality, read_tree, run

HERE = Path(__file__).parent
SERVICES = re.compile(
    r"(_grpc:|Grpc)$|_(client|server):"
    r"|\.((io|_runtime)\.grpc|tonic(_health|_reflection|_types)?|google\.common)\b"
)
SCHEMAS = ["tensorflow", "triton", "googleapis"]


def succeed(*command, **options):
    result = run(*command, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def new_venv(folder, requirement):
    succeed(sys.executable, "-m", "venv", "--without-pip", folder)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python", "install"]
    succeed(*pip, "--no-compile", "-c", ROOT / "constraints.txt", requirement)
    return folder / "bin"


def generate_all(requirement, corpus, folder):
    protostyle = new_venv(folder / "venv", requirement) / "protostyle"
    for schema in SCHEMAS:
        succeed(protostyle, "generate", corpus / schema, "--out", "gen", cwd=folder)
    return folder / "gen"


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The working tree as a repository of its own, uncommitted changes included."""
    folder = tmp_path_factory.mktemp("clone")
    listing = succeed("git", "ls-files", "-coz", "--exclude-standard", cwd=ROOT)
    for name in (name for name in listing.split("\0") if (ROOT / name).is_file()):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Snapshot"]):
        succeed(*git, *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def output(clone, corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("from_wheel")
    succeed(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, clone)
    (wheel,) = folder.glob("*.whl")
    return generate_all(wheel, corpus, folder)


@pytest.fixture(scope="module")
def bare_python(tmp_path_factory):
    """A Python that has protobuf and nothing else."""
    return new_venv(tmp_path_factory.mktemp("bare"), "protobuf") / "python"


def test_a_git_url_gives_what_a_wheel_gives(output, clone, corpus, tmp_path):
    from_git = generate_all(f"git+{clone.as_uri()}", corpus, tmp_path)
    assert read_tree(from_git) == read_tree(output)


def test_all_but_services_import_with_only_protobuf(output, bare_python):
    count, *refused = succeed(
        bare_python, HERE / "import_everything.py", output
    ).split()
    assert int(count) > 2000
    # Only pydantic's own call loads these two.
    assert {
        name.partition("._")[2] for name in refused if not SERVICES.search(name)
    } == {
        "shared.bridges.json_shape:",
        "shared.bridges.pydantic_field:",
    }


def test_everything_imports_with_grpcio(output):
    assert int(succeed(sys.executable, HERE / "import_everything.py", output)) > 2000


def test_payloads_read_and_write_as_pb2_does(output, bare_python, corpus, tmp_path):
    schema = corpus / "tensorflow"
    protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{schema}"]
    succeed(*protoc, f"--python_out={tmp_path}", *schema.rglob("*.proto"))
    path = {"PYTHONPATH": f"{tmp_path}:{output.parent}"}
    succeed(bare_python, HERE / "use_payloads.py", corpus / "payloads", env=path)


def test_black_and_the_type_checkers_accept_the_output(output):
    check_quality(output)
