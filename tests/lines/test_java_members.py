"""Each public member of the Java library, outside gRPC, is named by a line."""

import enum
import importlib
import inspect
import re

from protostyle.styles.java.library import EXPORTS

from tests.lines.recording import recordings

# The last two are what a call tells of its TLS session.
GRPC = ("io.grpc", "com.google.common", "java.security", "javax.net")
NOT_IN_LINES = {
    "fromPb2": "Java has no _pb2 modules",
    "toPb2": "Java has no _pb2 modules",
    "pb2Class": "Java has no _pb2 modules",
    "fromDict": "Java has no dicts",
    "toDict": "Java has no dicts",
    "ndim": "only pandas asks for it",
    "dtype": "only pandas asks for it",
    "items": "it is Python's name for entrySet",
    "printStackTrace": "it has no result, and prints Python's traceback",
}


def public_members(cls):
    """Each member as a line spells it: `Durations.toMillis`, or `.size`."""
    for base in cls.__mro__:
        if not base.__module__.startswith("generated."):
            continue
        for name in {*vars(base), *getattr(base, "__members__", ())}:
            if name.startswith("_"):
                continue
            member = inspect.getattr_static(cls, name)
            if inspect.isclass(member):
                yield from public_members(member)
            elif base is cls and isinstance(member, staticmethod | int | enum.Enum):
                yield f"{cls.__name__}.{name}"
            else:
                yield f".{name.removesuffix('_')}"


def unnamed_members():
    java = [each for each in recordings() if each.language == "java"]
    source = "\n".join(line.source for each in java for line in each.lines)
    pairs = re.findall(r"(?=\b(\w+\.\w+))", source)
    named = {*pairs, *re.findall(r"\.\w+", source)}
    members = set()
    for export in EXPORTS:
        if not export.package.startswith(GRPC):
            package = importlib.import_module(f"generated.java.{export.package}")
            members.update(public_members(getattr(package, export.name)))
    return members - named


def test_only_the_listed_members_have_no_line():
    assert unnamed_members() == {f".{name}" for name in NOT_IN_LINES}
