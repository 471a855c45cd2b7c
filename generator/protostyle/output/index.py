"""The index of a .proto file: which public names it gives to which packages.

The runtime's `index` module reads these to export lazily, and the command line to
learn what earlier runs left in a folder.
"""

import ast
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from protostyle.schema.extensions import extension_numbers
from protostyle.schema.model import File
from protostyle.styles.base import Export, FilePlan, code_module

LIBRARY_SOURCE = "the runtime library"
SERVICE_LIBRARY_SOURCE = "the gRPC library"


@dataclass(frozen=True)
class Index:
    """What one source adds to a style's folder."""

    source: str
    module: str
    package: str
    symbols: Sequence[str]
    """Top-level full names, by which an `Any` or reflection finds a module."""
    exports: Mapping[str, Mapping[str, str]]
    """`module:attribute`, by package and name. `self.module` is left out."""
    extendable: Sequence[str] = ()
    """The messages with extension ranges that its own messages and methods can hold."""
    extends: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """The numbers of its extensions, by the message that they extend."""
    left_out: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Why the library lacks a class of the original, by package and name."""
    supplied: bool = False
    """The file came with a service, and gives way to the user's own copy."""

    @classmethod
    def of_file(cls, file: File, plan: FilePlan, extendable: Iterable[str]) -> "Index":
        declared = (*file.messages, *file.enums, *file.extensions, *file.services)
        symbols = sorted(each.full_name for each in declared)
        module = code_module(file.name)
        exports = _by_package(plan.exports, module)
        held, extends = sorted(extendable), extension_numbers(file)
        return cls(file.name, module, plan.package, symbols, exports, held, extends)

    @classmethod
    def of_library(cls, exports: Iterable[Export]) -> "Index":
        present: list[Export] = []
        reasons: dict[str, dict[str, str]] = {}
        for each in exports:
            if each.left_out:
                reasons.setdefault(each.package, {})[each.name] = each.left_out
            else:
                present.append(each)
        targets = _by_package(present, "_runtime")
        return cls(LIBRARY_SOURCE, "_runtime", "", [], targets, left_out=reasons)

    @classmethod
    def of_service_library(cls, exports: Iterable[Export]) -> "Index":
        """It is apart, so that a run without a service leaves it as it is."""
        module = "_shared.transport"
        return cls(SERVICE_LIBRARY_SOURCE, module, "", [], _by_package(exports, module))

    @property
    def packages(self) -> list[str]:
        """The public packages that it needs."""
        return list({**self.exports, **self.left_out})

    @property
    def is_library(self) -> bool:
        return self.source in (LIBRARY_SOURCE, SERVICE_LIBRARY_SOURCE)

    @classmethod
    def parse(cls, text: str) -> "Index":
        """Read an index without running it."""
        values = {}
        for statement in ast.parse(text).body:
            match statement:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                    ast.Name(name), _, ast.expr() as value
                ):
                    values[name.lower()] = ast.literal_eval(value)
        return cls(**values)

    @property
    def path(self) -> str:
        # The runtime's `folders.bucket_of` finds the folder by the same rule.
        bucket = f"in_{self.package.lower().replace('.', '_')}"[:80]
        return f"_index/{bucket}/{self.module.rpartition('.')[2]}.py"


def _by_package(exports: Iterable[Export], module: str) -> dict[str, dict[str, str]]:
    packages: dict[str, dict[str, str]] = {}
    for each in sorted(exports, key=lambda each: (each.package, each.name)):
        target = f"{each.module}:" * (each.module != module) + each.attribute
        packages.setdefault(each.package, {})[each.name] = target
    return packages
