"""Seeded sequences of calls on a `DynamicMessage` give Java's results."""

import json
import sys

import pytest

from tests.interop.java import toolchain
from tests.interop.java.replay import first_mismatch
from tests.interop.java.values import Values
from tests.support import ROOT, run

CALLS = 25
SEQUENCES = {
    "kinds.proto2.Proto2": 600,
    "kinds.proto3.Proto3": 300,
    "kinds.edition2024.Edition2024Proto": 300,
}


class DynamicValues(Values):
    """The values of `drivers/DynamicSequence.java`, whose types are of built files."""

    def __init__(self, bindings, outer_class, files):
        super().__init__(bindings, outer_class)
        self.dynamic = self.library.DynamicMessage
        self.registry = self.library.ExtensionRegistry.newInstance()
        self.named = {}
        pending = list(files)
        for each in pending:
            self.named[each.getFullName()] = each
            for members in ("MessageTypes", "NestedTypes", "EnumTypes", "Fields"):
                pending += getattr(each, f"get{members}", list)()
        for each in files[-1].getExtensions():
            self.named[each.getFullName()] = each
            if each.getJavaType().name() == "MESSAGE":
                default = self.dynamic.getDefaultInstance(each.getMessageType())
                self.registry.add(each, default)
            else:
                self.registry.add(each)

    def restart(self):
        self.objects = [self.dynamic.newBuilder(self.named[f"{self.package}.AllKinds"])]
        return self

    def make(self, form):
        match form:
            case {"descriptor": [name]}:
                return self.named[name]
            case {"enumValue": [name, number]}:
                return self.named[name].findValueByNumber(number)
            case {"registry": []}:
                return self.registry
            case {"parsed": [name, data]}:
                default = self.dynamic.getDefaultInstance(self.named[name])
                parser = default.getParserForType()
                return parser.parsePartialFrom(bytes.fromhex(data), self.registry)
        return super().make(form)

    def form(self, value, method, is_result=True):
        return super().form(value, method, is_result=False)


def built_files(bindings, outer_class, descriptor_set):
    library = bindings.find("com.google.protobuf")
    protos = library.DescriptorProtos.FileDescriptorSet.parseFrom(descriptor_set)
    files = list(bindings.find(outer_class).getDescriptor().getDependencies())
    for proto in protos.getFileList():
        files.append(library.Descriptors.FileDescriptor.buildFrom(proto, files))
    return files


@pytest.mark.parametrize("outer_class", SEQUENCES)
def test_python_does_what_java_did(bindings, outer_class):
    kinds, count = bindings("kinds"), SEQUENCES[outer_class]
    files, *lines = kinds.run_java("DynamicSequence", outer_class, count, CALLS)
    assert len(lines) == count
    files = built_files(kinds, outer_class, bytes.fromhex(files))
    values = DynamicValues(kinds, outer_class, files)
    found = [
        f"seed {seed}: {mismatch}"
        for seed, line in enumerate(lines)
        if (mismatch := first_mismatch(kinds, values.restart(), json.loads(line)))
    ]
    assert not found, f"{len(found)} sequences differ, first {found[0]}"


def test_the_example_prints_a_saved_model_as_its_java_does(corpus, tmp_path):
    schema = tmp_path / "schema.binpb"
    protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{corpus / 'tensorflow'}"]
    source = "tensorflow/core/protobuf/saved_model.proto"
    run(*protoc, "--include_imports", f"-o{schema}", source, check=True)
    arguments = schema, "tensorflow.SavedModel", corpus / "payloads/saved_model.binpb"
    program = ROOT / "examples/print_payload/PrintPayload.java"
    java = run("java", "-cp", toolchain.classpath(), program, *arguments, check=True)
    ours = run(sys.executable, "-m", "examples.print_payload", *arguments, cwd=ROOT)
    assert '"metaGraphs"' in java.stdout
    assert ours.stdout == java.stdout
