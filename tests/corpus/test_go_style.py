"""The example Go style, on TensorFlow's schemas and payloads."""

import inspect
import sys
from collections.abc import Mapping, Sequence

import pytest
from google.protobuf import descriptor_pb2, message_factory

from tests.support import ROOT, check_quality, run

PAYLOADS = {
    "config": "ConfigProto",
    "saved_model": "SavedModel",
    "tensor_spec": "TensorSpecProto",
    "while_context": "WhileContextDef",
}


@pytest.fixture(scope="module")
def go(generate, corpus):
    return generate(corpus / "tensorflow", ROOT / "examples/styles/go")


@pytest.fixture(scope="module")
def pb2_classes(corpus, tmp_path_factory):
    """Google's own classes for the same schemas, by full name."""
    schema, out = corpus / "tensorflow", tmp_path_factory.mktemp("set") / "set.binpb"
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "--include_imports"]
    run(*protoc, f"-I{schema}", f"-o{out}", *schema.rglob("*.proto"), check=True)
    files = descriptor_pb2.FileDescriptorSet.FromString(out.read_bytes()).file
    return message_factory.GetMessages(files)


def read(go, corpus, payload):
    data = (corpus / "payloads" / f"{payload}.binpb").read_bytes()
    message = getattr(go.module("go.tensorflow"), PAYLOADS[payload])()
    go.module("go.proto").Unmarshal(data, message)
    return data, message


def rebuilt(value):
    """An equal value, made with only getters and constructors."""
    if isinstance(value, str | bytes | int | float):
        return value
    if isinstance(value, Mapping):
        return {key: rebuilt(each) for key, each in value.items()}
    if isinstance(value, Sequence):
        return [rebuilt(each) for each in value]
    names = inspect.signature(type(value)).parameters
    present = [name for name in names if getattr(value, name) is not None]
    return type(value)(**{n: rebuilt(getattr(value, f"Get{n}")()) for n in present})


def test_every_module_imports(go):
    result = run(sys.executable, ROOT / "tests/corpus/import_everything.py", go.folder)
    assert result.returncode == 0, result.stderr
    assert int(result.stdout) > 500


@pytest.mark.parametrize("payload", PAYLOADS)
def test_payloads_round_trip(payload, go, corpus, pb2_classes):
    data, message = read(go, corpus, payload)
    parse = pb2_classes[f"tensorflow.{PAYLOADS[payload]}"].FromString
    marshal = go.module("go.proto").Marshal
    original = parse(data)
    assert parse(marshal(message)) == original
    # The saved model has a field that its schema lacks, which no getter can reach.
    original.DiscardUnknownFields()
    assert parse(marshal(rebuilt(message))) == original


def test_getters_chain(go, corpus):
    _, config = read(go, corpus, "config")
    parallel = config.GetGraphOptions().GetRewriteOptions().GetAutoParallel()
    assert (parallel.GetEnable(), parallel.GetNumReplicas()) == (True, 2)
    _, spec = read(go, corpus, "tensor_spec")
    assert spec.GetDtype() is go.module("go.tensorflow").DataType_DT_FLOAT
    assert [dim.GetSize() for dim in spec.GetShape().GetDim()] == [-1, 224, 224, 3]


def test_black_and_the_type_checkers_accept_the_output(go):
    check_quality(go.folder)
