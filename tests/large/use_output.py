"""Imports all of one style's output and round-trips every message. Prints the counts.

A process of its own, so that its memory is the output's alone.
"""

import importlib
import inspect
import pkgutil
import random
import sys
from pathlib import Path

from tests.large.filling import fill, message_classes


class Java:
    def __init__(self, root):
        library = importlib.import_module(f"{root}.com.google.protobuf")
        self.base, self.typeless = library.Message, {library.DynamicMessage}
        util = importlib.import_module(f"{root}.com.google.protobuf.util")
        self.json = util.JsonFormat

    def full_name(self, cls):
        return cls.getDescriptor().getFullName()

    def round_trips(self, cls, data):
        message = cls.parseFrom(data)
        for name in set(dir(cls)) - set(dir(self.base)):
            getter = getattr(cls, name)
            if name.startswith(("get", "has")) and _takes_only_self(getter):
                getter(message)
        builder = cls.newBuilder()
        self.json.parser().merge(self.json.printer().print(message), builder)
        return [bytes(each.toByteArray()) for each in (message, builder.build())]


class Rust:
    def __init__(self, root):
        self.base = importlib.import_module(f"{root}.prost").Message
        self.typeless = set()

    def full_name(self, cls):
        return cls.full_name()

    def round_trips(self, cls, data):
        message = cls.decode(data)
        repr(message)
        fields = inspect.signature(cls).parameters
        literal = cls(**{name: getattr(message, name) for name in fields})
        from_json = cls.from_json(message.to_json())
        return [bytes(each.encode_to_vec()) for each in (message, literal, from_json)]


def _takes_only_self(method):
    return inspect.isfunction(method) and method.__code__.co_argcount == 1


def import_all(folder, root):
    """Import every module. Returns their count, and the public packages' classes."""
    count, classes = 0, set()
    for each in pkgutil.walk_packages([str(folder)], f"{root}."):
        module = importlib.import_module(each.name)
        count += 1
        if each.ispkg and "._" not in each.name:
            _collect((getattr(module, name) for name in dir(module)), classes)
    return count, classes


def _collect(values, classes):
    for value in values:
        if isinstance(value, type) and value not in classes:
            classes.add(value)
            _collect(list(vars(value).values()), classes)


def main(folder, descriptor_set, seed):
    sys.path.insert(0, str(folder.parent.parent))
    root = f"{folder.parent.name}.{folder.name}"
    style = {"java": Java, "rust": Rust}[folder.name](root)
    modules, classes = import_all(folder, root)
    assert modules == len(list(folder.rglob("*.py"))) - 1, "a module was not reached"
    ours = {
        style.full_name(cls): cls
        for cls in classes - style.typeless
        if issubclass(cls, style.base) and "._" not in cls.__module__
    }
    references = message_classes(descriptor_set.read_bytes())
    failures = []
    for name, reference in references.items():
        filled = fill(reference(), random.Random(f"{seed} {name}"))
        try:
            for data in style.round_trips(ours[name], filled.SerializeToString()):
                assert reference.FromString(data) == filled, "came back changed"
        except Exception as error:
            failures.append(f"{name}: {error!r}")
    print(*failures[:40], sep="\n", file=sys.stderr)
    print(f"{modules} modules, {len(references)} messages, {len(failures)} failures")
    return 1 if failures or not references else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]))
