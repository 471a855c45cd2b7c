"""Mutated descriptors end in code that compiles, or in our own error."""

import collections
import random

import pytest
from google.protobuf.compiler.plugin_pb2 import CodeGeneratorRequest
from google.protobuf.descriptor_pb2 import FileDescriptorSet
from google.protobuf.message import DecodeError
from protostyle.doors import cli, plugin
from protostyle.inputs import sources

from generated.java.com.google.protobuf import (
    DescriptorProtos,
    Descriptors,
    DynamicMessage,
)
from tests.support import ROOT


@pytest.fixture(scope="module")
def original():
    protos = ROOT / "protos"
    names = ["showcase/legacy.proto", "tensorflow/attr_value.proto"]
    files = sources.load([str(protos / name) for name in names], [str(protos)])
    for file in files:
        file.ClearField("source_code_info")
    return FileDescriptorSet(file=files).SerializeToString()


def mutations(data, seed, count):
    """Only those that still parse: the others all meet the same check."""
    chance = random.Random(seed)
    while count:
        mutated = bytearray(data)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(data))
            mutated[at] = chance.choice([chance.randrange(256), data[at] ^ 1, 0, 1])
        try:
            files = FileDescriptorSet.FromString(bytes(mutated)).file
        except DecodeError:
            continue
        count -= 1
        yield bytes(mutated), files


def test_the_plugin(original):
    outcomes = set()
    for number, (_, files) in enumerate(mutations(original, seed=1, count=150)):
        style = "style=java" if number % 2 else "style=rust"
        response = plugin.respond(
            CodeGeneratorRequest(proto_file=files, parameter=style)
        )
        outcomes.add(bool(response.error))
        for file in response.file:
            if "/_protos/" in file.name and "google__" not in file.name:
                compile(file.content, file.name, "exec")
    assert outcomes == {True, False}


def test_the_command_line(original, tmp_path):
    outcomes = set()
    for data, _ in mutations(original, seed=2, count=40):
        (tmp_path / "set").write_bytes(data)
        arguments = [f"{tmp_path}/set", f"--out={tmp_path}/out", "--clean"]
        outcomes.add(cli.main(["generate", *arguments]))
    assert outcomes == {0, 1}


def test_files_that_are_built_at_run_time(original):
    outcomes = collections.Counter()
    for data, _ in mutations(original, seed=3, count=2000):
        built = {}
        try:
            for proto in DescriptorProtos.FileDescriptorSet.parseFrom(
                data
            ).getFileList():
                file = Descriptors.FileDescriptor.buildFrom(proto, built.values())
                built[file.getName()] = file
                for each in file.getMessageTypes():
                    use_every_field(each)
        except Descriptors.DescriptorValidationException:
            outcomes["refused"] += 1
        else:
            outcomes["built"] += 1
    assert min(outcomes["refused"], outcomes["built"]) > 100


def use_every_field(descriptor):
    builder = DynamicMessage.newBuilder(descriptor)
    for field in descriptor.getFields():
        value = builder.getField(field)
        builder.setField(field, value)
        assert field.isRepeated() or builder.getField(field) == value
    message = builder.buildPartial()
    assert message.getParserForType().parsePartialFrom(message.toByteArray()) == message
    str(message)
