"""Recognizes a value of another output or style, and says so in a refusal.

Outputs that `--extern` joins share one runtime, so a value is a stranger only if its
class is built on another copy of the runtime.
"""

from __future__ import annotations

import sys
from typing import Any, NamedTuple

_RUNTIME = __name__.rsplit(".", 3)[0]
_EXPORTER = "._shared.loading.index"
_SHARE = "generate one on the other with `--extern PACKAGE=DIR`"


class Origin(NamedTuple):
    """Where a class is from, as two packages of a style, such as `gen.java`."""

    package: str
    runtime: str
    """The one that holds its runtime."""


def origin_of(cls: type) -> Origin | None:
    """That of a class, or of the one that it extends. None if no output has either."""
    found = [each for base in cls.__mro__ if (each := _of_module(base.__module__))]
    return Origin(found[0].package, found[-1].runtime) if found else None


def _of_module(module: str | None) -> Origin | None:
    """A style's package is the outermost one whose names a runtime exports."""
    parts = (module or "").split(".")
    for length in range(1, len(parts) + 1):
        package = ".".join(parts[:length])
        namespace = getattr(sys.modules.get(package), "__dict__", {})
        exporter = getattr(namespace.get("__getattr__"), "__module__", None) or ""
        if exporter.endswith(_EXPORTER):
            return Origin(package, exporter.removesuffix(_EXPORTER))
    return None


def is_message(value: object) -> bool:
    """Whether it is a message or a builder of any output and style."""
    return hasattr(type(value), "_pb_class") and origin_of(type(value)) is not None


def stranger(value: object, expected: type | None = None) -> str | None:
    """The words after "got" for a value or class of another runtime, or else None.

    `expected` is the class that was wanted, or the base of those that were.
    """
    cls = value if isinstance(value, type) else type(value)
    theirs = origin_of(cls)
    if theirs is None or theirs.runtime == _RUNTIME:
        return None
    ours = (expected and origin_of(expected)) or Origin(_RUNTIME, _RUNTIME)
    name = f"the class {cls.__qualname__}" if cls is value else cls.__qualname__
    words = f"{name} from {theirs.package}, {_relation(theirs, ours)}"
    if expected and (copy := _copying_call(value, expected)):
        return f"{words}. To copy the message, call {copy}"
    return words


def _relation(theirs: Origin, ours: Origin) -> str:
    their_output, _, their_style = theirs.runtime.rpartition(".")
    our_output, _, our_style = ours.runtime.rpartition(".")
    if their_output == our_output:
        return f"which is another style than {ours.package}. Styles share no classes"
    if sys.modules[theirs.runtime].__file__ == sys.modules[ours.runtime].__file__:
        return f"which is {ours.package} under another name. Import it under only one"
    unrelated = f"an output that is unrelated to {ours.package}"
    if their_style == our_style:
        return f"{unrelated}. To share classes, {_SHARE}"
    return (
        f"{unrelated}, and in another style. To share classes, use the same style and "
        f"{_SHARE}"
    )


def _copying_call(value: Any, expected: Any) -> str | None:
    """The call that would make an `expected` of the value, if there is one."""
    methods = [name for name in ("fromPb2", "from_pb2") if hasattr(expected, name)]
    if not methods or not is_message(value):
        return None
    if not hasattr(expected, "_pb_class"):
        return f"`{methods[0]}` on the class of its type"
    if expected._pb_class.DESCRIPTOR.full_name != value._pb.DESCRIPTOR.full_name:
        return None
    return f"`{expected.__qualname__}.{methods[0]}(message)`"
