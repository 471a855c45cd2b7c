"""Loads a contender's generated code, as the names that the rows' statements use."""

import importlib
import sys
from collections.abc import Callable
from operator import attrgetter, methodcaller
from pathlib import Path
from typing import Any

from google.protobuf.descriptor import Descriptor
from google.protobuf.descriptor_pool import DescriptorPool

from benchmarks.model import STYLES
from benchmarks.runtime import walkers
from benchmarks.runtime.types import TYPES, camel, flat_name, reachable, real_oneof

Names = dict[str, Any]

SERIALIZE: dict[str, Callable[[Any], bytes]] = {
    "pb2": methodcaller("SerializeToString"),
    "java": methodcaller("toByteArray"),
    "rust": methodcaller("encode_to_vec"),
    "buf": methodcaller("to_binary"),
    "better": bytes,
    "plus": lambda message: type(message).serialize(message),
}


def load(contender: str, folder: Path, pool: DescriptorPool) -> Names:
    sys.path.insert(0, str(folder))
    roots = {name: pool.FindMessageTypeByName(full) for name, full in TYPES.items()}
    names = {name: _class(contender, each) for name, each in roots.items()}
    if contender == "buf":
        names["Oneof"] = importlib.import_module("protobuf").Oneof
        names["txtpb"] = importlib.import_module("protobuf.txtpb")
    if contender == "java":
        util = importlib.import_module("java.com.google.protobuf.util")
        names["JsonFormat"] = util.JsonFormat
    if contender in STYLES:
        for each in reachable([roots["Model"]]):
            if each.file.package != "google.protobuf" and any(
                map(real_oneof, each.fields)
            ):
                names[flat_name(each.full_name)] = _class(contender, each)
    for name in ("Model", "Tree"):
        exec(walkers.source(contender, roots[name]), names)
        names[f"walk_{name.lower()}"] = names[walkers.function_name(roots[name])]
    return names


def location(contender: str, message: Descriptor) -> tuple[str, str]:
    """The public module of a message's class, and its dotted name there."""
    file = message.file
    name = message.full_name.removeprefix(f"{file.package}.")
    stem = file.name.removesuffix(".proto").replace("/", ".")
    if contender == "java":
        options = file.GetOptions()
        if not options.java_multiple_files:
            outer = options.java_outer_classname or camel(stem.rpartition(".")[2])
            if outer in file.message_types_by_name:
                outer += "OuterClass"
            name = f"{outer}.{name}"
        return f"java.{options.java_package or file.package}", name
    return {
        "pb2": (f"{stem}_pb2", name),
        "buf": (f"buf.{stem}_pb", name),
        "plus": ("plus", flat_name(message.full_name)),
    }.get(contender, (f"{contender}.{file.package}", name))


def _class(contender: str, message: Descriptor) -> Any:
    module, name = location(contender, message)
    return attrgetter(name)(importlib.import_module(module))
