"""Times `DynamicMessage.parseFrom` on built descriptors, beside a generated class."""

import importlib
from collections.abc import Iterator, Mapping
from typing import Any

from google.protobuf.descriptor_pb2 import FileDescriptorSet

from benchmarks.model import BenchmarkError, Options, Result, duration
from benchmarks.runtime.contenders import Names
from benchmarks.runtime.timing import Statement, best_seconds
from benchmarks.runtime.types import TYPES

_TARGET = 1.2
# The data, its class and its title, by key.
_PARSES = {
    "dynamic-point": ("point", "Point", "a small message"),
    "dynamic-tree": ("tree", "Tree", "a tree of 10,000 messages"),
    "dynamic-model": ("model", "Model", "saved_model"),
}
KEYS = list(_PARSES)


def measure(
    options: Options, names: Mapping[str, Names], files: FileDescriptorSet
) -> Iterator[Result]:
    keys = list(filter(options.selects, KEYS))
    if not keys or "java" not in names:
        return
    library = importlib.import_module("java.com.google.protobuf")
    types = _built_types(library, files)
    for key in keys:
        data, cls, title = _PARSES[key]
        own = {**names["java"], "DynamicMessage": library.DynamicMessage}
        own["descriptor"] = types.find(TYPES[cls])
        timed = {
            "generated": f"out = {cls}.parseFrom({data})",
            "dynamic": f"out = DynamicMessage.parseFrom(descriptor, {data})",
        }
        statements = {who: Statement(s, "", own, False) for who, s in timed.items()}
        seconds = {}
        read = names["pb2"][cls].FromString
        for who, statement in statements.items():
            scope, seconds[who] = statement.try_once()
            if read(scope["out"].toByteArray()) != read(own[data]):
                raise BenchmarkError(f"{key}: the {who} message has a wrong answer")
        if not options.check:
            seconds = best_seconds(statements)
        base = seconds["generated"]
        figures = {"java": seconds["dynamic"] / base}
        yield Result(key, f"parse {title}", figures, {"java": _TARGET}, duration(base))


def _built_types(library: Any, files: FileDescriptorSet) -> Any:
    """A `TypeRegistry` of the files, each of which comes after its imports."""
    built: dict[str, Any] = {}
    types = library.TypeRegistry.newBuilder()
    for file in files.file:
        data = file.SerializeToString()
        proto = library.DescriptorProtos.FileDescriptorProto.parseFrom(data)
        imports = [built[name] for name in file.dependency]
        built[file.name] = library.Descriptors.FileDescriptor.buildFrom(proto, imports)
        types.add(built[file.name].getMessageTypes())
    return types.build()
