"""What a style is: it names things and picks templates, and the core does the rest."""

import functools
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import ClassVar, Literal, TypeAlias

from protostyle.errors import Notice
from protostyle.python.docstrings import paragraphs
from protostyle.python.names import digest
from protostyle.python.scope import Scope
from protostyle.schema.model import Element, File, Schema

TEMPLATES = Path(str(resources.files("protostyle.templates")))

PRIVATE_FOLDERS = frozenset({"_index", "_protos", "_runtime", "_shared"})
"""At the top of a style's folder, where no public package may take their names."""

Notify: TypeAlias = Callable[[Element | File, str], None]
"""`Style.notify`, for the parts of a style that choose names."""

_PLAIN_WORDS = "[a-z0-9]+(?:_[a-z0-9]+)*"
_PLAIN_PATH = re.compile(rf"(?=[a-z])(?:{_PLAIN_WORDS}/)*{_PLAIN_WORDS}\.proto")
_LONGEST_MODULE_NAME = 100


@functools.cache
def code_module(file_name: str) -> str:
    """The private module of a .proto file. No two files get the same, on any disk."""
    name = file_name.replace("/", "__").replace(".", "_")
    if not _PLAIN_PATH.fullmatch(file_name) or len(name) > _LONGEST_MODULE_NAME:
        words = re.findall("[a-z0-9]+", file_name.rpartition("/")[2].lower())
        name = f"x{digest(file_name)}___{'_'.join(words)[:60]}"
    return f"_protos.{name}"


def service_module(file_name: str) -> str:
    """The private module of a file's services: apart, as only they need grpcio."""
    return f"{code_module(file_name)}_grpc"


@dataclass(frozen=True)
class Export:
    """A public name, and the top-level name of a private module that it stands for.

    Packages and modules are dotted and relative to the style's folder, which is "".
    """

    package: str
    name: str
    module: str
    attribute: str
    left_out: str = ""
    """Why the style lacks a name of its library. Importing it then raises this."""


@dataclass(frozen=True)
class Binding:
    """A class that gets its public name, and its descriptor, once the file is loaded.

    Unless the kind is "name", the runtime then calls `cls._bind(descriptor)`, if the
    class has it.
    """

    kind: Literal["message", "enum", "oneof", "name"]
    cls: str
    """An expression in the module, usually a top-level name."""
    full_name: str
    """In the schema; empty for the kind "name"."""
    package: str
    qualified_name: str
    """The attribute path from the public package to the class. Pickles store it."""


@dataclass(frozen=True)
class Module:
    """A Python module to render.

    Its template writes the body, and gets `context`, `scope` and `file`. The core adds
    the header and the imports and, to a file's code module, the descriptor and the
    bindings.
    """

    scope: Scope
    template: str
    context: Mapping[str, object]
    bindings: Sequence[Binding] = ()


@dataclass(frozen=True)
class FilePlan:
    """All that one .proto file becomes."""

    package: str
    """Its public package. Each export is in this package or below it."""
    modules: Sequence[Module]
    """One of them is `code_module(file.name)`."""
    exports: Sequence[Export]


class Style(ABC):
    """One run of one style over a schema."""

    name: ClassVar[str]
    """Of its folder in the output."""
    folder: ClassVar[Path]
    """Its templates and its `runtime/`, which lie over those of its base classes."""
    formats_itself: ClassVar[bool] = False
    """Its templates write as black would, but for long lines, so black need not run."""
    service_packages: ClassVar[Sequence[str]] = ("_shared.transport",)
    """The parts of the runtime that are written only with a service."""
    has_grpc: ClassVar[bool] = False
    """Its runtime needs the health service and `google/rpc` beside any service."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.notices: set[Notice] = set()

    @classmethod
    def folders(cls) -> list[Path]:
        """Its own folder, and then those of the styles that it extends."""
        return [vars(each)["folder"] for each in cls.__mro__ if "folder" in vars(each)]

    @classmethod
    def is_built_in(cls) -> bool:
        return cls.folder.parent == TEMPLATES

    @abstractmethod
    def plan(self, file: File) -> FilePlan:
        """The modules and public names of one file."""

    def check(self, file: File, plan: FilePlan) -> None:  # noqa: B027
        """Raise if the templates, which have now run, left out a part of the file."""

    def library(self) -> Sequence[Export]:
        """The public names that every run has, such as the runtime's exceptions."""
        return ()

    def notify(self, where: Element | File, text: str) -> None:
        """Tell the user, once, of a name chosen where the original has no rule."""
        if isinstance(where, File):
            self.notices.add(Notice(where.name, 0, f"{self.name}: {text}"))
        else:
            self.notices.add(
                Notice(where.file_name, where.line, f"{self.name}: {text}")
            )


def documentation(element: Element, summary: str = "") -> str:
    """The schema's comment, and then what the element is."""
    deprecation = "Deprecated." if element.deprecated else ""
    return paragraphs(element.comment, summary, deprecation)
