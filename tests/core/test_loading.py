"""Neither threads nor the order of imports change a result. Each case is a process."""

import json
import sys

import pytest

from tests.support import ROOT, Output, read_tree, run, write_files

AT_ONCE = """
import gc, importlib, pickle, sys, threading
sys.setswitchinterval(1e-6)
names, errors = sys.argv[1:], []
start = threading.Barrier(len(names))

def load(name):
    package, _, attribute = f"generated.{name}".rpartition(".")
    start.wait()
    try:
        found = getattr(importlib.import_module(package), attribute)
        if hasattr(found, "getDefaultInstance"):
            str(found.getDefaultInstance()), hash(found.getDefaultInstance())
        if hasattr(found, "getDescriptor"):
            found.getDescriptor().toProto()
        if hasattr(found, "to_json"):
            found().to_json()
    except BaseException as error:
        errors.append(f"{name}: {error!r}")

threads = [threading.Thread(target=load, args=[name]) for name in names]
[each.start() for each in threads]
[each.join() for each in threads]
assert gc.isenabled()
sys.exit("\\n".join(errors) or None)
"""
PROTOBUF = "java.com.google.protobuf"


@pytest.mark.parametrize(
    "names",
    [
        ["java.com.example.showcase.Parcel", f"{PROTOBUF}.TextFormat"],
        ["rust.tonic.Status", "rust.tonic.transport.Server"],
        [
            *(f"{PROTOBUF}.{n}" for n in ("ByteString", "Descriptors", "Any")),
            *(f"{PROTOBUF}.util.{n}" for n in ("JsonFormat", "Timestamps")),
            *("java.java.lang.IllegalStateException", "java.io.grpc.Status"),
            *("java.com.example.showcase.DepotGrpc", "rust.showcase.Waybill"),
            *("rust.prost.DecodeError", "rust.prost.Vec", "rust.wkt.Timestamp"),
        ],
    ],
)
def test_first_imports_from_several_threads(names):
    for _ in range(8):
        result = run(sys.executable, "-c", AT_ONCE, *names, cwd=ROOT, timeout=120)
        assert (result.returncode, result.stderr) == (0, "")


SCHEMA = {
    "host.proto": "package host; message Event { extensions 10 to 99; }",
    "trace.proto": """package trace; import "host.proto";
        message Trace { optional host.Event event = 1; }""",
    "addon.proto": """package addon; import "host.proto";
        message Note { extensions 10 to 99; }
        extend host.Event { optional string label = 10; optional Note note = 11; }""",
    "deeper.proto": """package deeper; import "addon.proto";
        message Scope { extend addon.Note { optional int32 level = 10; } }""",
    # These claim one number, so no process can have both.
    "left.proto": """package left; import "host.proto";
        extend host.Event { optional int32 side = 20; }""",
    "right.proto": """package right; import "host.proto";
        extend host.Event { optional int32 side = 20; }""",
    "plain.proto": "package plain; message Plain {}",
}
TRACE = "0a07520178" + "5a025007"
PRINTED = {
    "event": {"[addon.label]": "x", "[addon.note]": {"[deeper.Scope.level]": 7}},
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Each file is generated in a run of its own, the extensions last."""
    folder = tmp_path_factory.mktemp("loading")
    prefix = 'syntax = "proto2"; option java_multiple_files = true; '
    write_files(folder / "protos", {n: prefix + text for n, text in SCHEMA.items()})
    for name in SCHEMA:
        Output(folder / "out").generate(
            folder / "protos" / name, "-I", folder / "protos"
        )
    return folder


def printed(project, script):
    result = run(sys.executable, "-c", script, cwd=project)
    assert result.returncode == 0, result.stderr
    return result.stdout


JAVA_JSON = "from out.java.com.google.protobuf.util import JsonFormat\n"
ANY = f'type_url="x/trace.Trace", value=bytes.fromhex("{TRACE}")'


@pytest.mark.parametrize(
    "script",
    [
        f"""from out.rust.trace import Trace
print(Trace.decode(bytes.fromhex("{TRACE}")).to_json())""",
        f"""from out.rust.wkt import Any
print(Any({ANY}).to_json().replace('"@type":"x/trace.Trace",', ""))""",
        f"""{JAVA_JSON}from out.java.trace import Trace
print(JsonFormat.printer().print(Trace.parseFrom(bytes.fromhex("{TRACE}"))))""",
    ],
)
def test_json_has_an_extension_that_was_never_imported(project, script):
    assert json.loads(printed(project, script)) == PRINTED


@pytest.mark.parametrize(
    "script",
    [
        """from out.rust.host import Event
event = Event.decode(b"\\x52\\x03old")
from out.rust.addon import LABEL
event.merge(b"\\x52\\x03new")
print(event[LABEL], event.encode_to_vec().hex())""",
        """from out.java.host import Event
builder = Event.parseFrom(b"\\x52\\x03old").toBuilder()
from out.java.addon import Addon
event = builder.mergeFrom(b"\\x52\\x03new").build()
print(event.getExtension(Addon.label), event.toByteArray().hex())""",
    ],
)
def test_a_merge_after_the_import_replaces_the_value(project, script):
    assert printed(project, script) == "new 52036e6577\n"


@pytest.mark.parametrize("side", ["left", "right"])
def test_either_of_two_files_that_claim_a_number_loads(project, side):
    script = f"""from out.rust.host import Event
from out.rust.{side} import SIDE
print(Event.decode(bytes.fromhex("a00103"))[SIDE])"""
    assert printed(project, script) == "3\n"


def test_a_type_that_nothing_extends_loads_alone(project):
    script = """import sys; from out.rust.plain import Plain
print(*(name for name in sys.modules if name.endswith("_proto")))"""
    assert not {"addon", "host"} & set(
        printed(project, script).replace(".", "_").split("_")
    )


SERVICE = "package b; message B {} service S { rpc Call(B) returns (B); }"


@pytest.mark.parametrize("clean", [False, True])
def test_grpc_is_written_only_with_a_service(tmp_path, clean):
    files = {"a.proto": "package a; message A {}", "b.proto": SERVICE}
    write_files(
        tmp_path, {n: f'syntax = "proto3"; {text}' for n, text in files.items()}
    )
    output = Output(tmp_path / "out")

    def grpc_files():
        words = ("grpc", "tonic", "transport", "concurrent")
        return [n for n in read_tree(output.folder) if any(w in n for w in words)]

    output.generate(tmp_path / "a.proto", "-I", tmp_path)
    assert grpc_files() == []
    output.generate(tmp_path / "b.proto", "-I", tmp_path)
    with_service = read_tree(output.folder)
    output.generate(tmp_path / "a.proto", "-I", tmp_path, *["--clean"] * clean)
    if clean:
        assert grpc_files() == []
    else:
        assert read_tree(output.folder) == with_service
        script = "from out.java.b import SGrpc; from out.rust.tonic import Status"
        printed(tmp_path, f"{script}; from out.java.io.grpc import Status")
