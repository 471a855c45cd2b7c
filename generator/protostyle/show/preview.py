"""Generates one type into a scratch folder and imports it, to see what a style made."""

import contextlib
import importlib
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from google.protobuf.descriptor_pb2 import FileDescriptorProto

from protostyle.errors import ProtostyleError
from protostyle.inputs import protoc
from protostyle.output import folder, writing
from protostyle.pipeline import generate_files
from protostyle.schema.model import Enum, Message
from protostyle.styles.base import Style, code_module


@dataclass(frozen=True)
class Preview:
    """A generated class, whose source is still on disk."""

    cls: type
    package: str
    """Where users import it from, starting with the style's name."""
    modules: Sequence[ModuleType]
    """The code modules that were loaded with it."""
    nested_types: Sequence[type]
    """The classes of the messages and enums that are declared in it."""


@contextlib.contextmanager
def preview(
    descriptors: Sequence[FileDescriptorProto],
    style: type[Style],
    element: Message | Enum,
) -> Iterator[Preview | None]:
    """`None` if the style binds no class to `element`."""
    needed = _with_imports(element)
    # The style sees every file, as names depend on the run; few are rendered.
    generated = generate_files(
        descriptors,
        [style],
        track=lambda all_, _: [f for f in all_ if f.name in needed],
    )
    with tempfile.TemporaryDirectory(prefix="protostyle_") as scratch:
        out = Path(scratch)
        writing.apply(folder.changes(out, generated.files), out)
        with _as_package(out):
            yield _load(out.name, style.name, element)


def _with_imports(element: Message | Enum) -> set[str]:
    """Its file, all that it imports, and the well-known types, which runtimes use."""
    found = set(protoc.bundled_names())
    waiting = [element.file_name]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += element.schema.files[name].imports
    return found


@contextlib.contextmanager
def _as_package(path: Path) -> Iterator[None]:
    spec = ModuleSpec(path.name, None, is_package=True)
    spec.submodule_search_locations = [str(path)]
    sys.modules[path.name] = module_from_spec(spec)
    try:
        yield
    finally:
        for name in [n for n in sys.modules if n.partition(".")[0] == path.name]:
            del sys.modules[name]


def _load(parent: str, style: str, element: Message | Enum) -> Preview | None:
    root = f"{parent}.{style}"
    try:
        importlib.import_module(f"{root}.{code_module(element.file_name)}")
    except Exception as error:
        raise ProtostyleError(
            f"the {style} code of {element.file_name} does not import: {error!r}"
        ) from error
    pool = importlib.import_module(f"{root}._shared.loading.pool")
    classes = _classes(pool, [element])
    if not classes:
        return None
    nested: list[Message | Enum] = []
    if isinstance(element, Message):
        nested = [*element.messages, *element.enums]
    return Preview(
        classes[0],
        classes[0].__module__.removeprefix(f"{parent}."),
        [m for name, m in sys.modules.items() if name.startswith(f"{root}._protos.")],
        _classes(pool, nested),
    )


def _classes(pool: ModuleType, elements: Sequence[Message | Enum]) -> list[type]:
    classes = []
    for each in elements:
        is_enum = isinstance(each, Enum)
        find = (
            pool.POOL.FindEnumTypeByName if is_enum else pool.POOL.FindMessageTypeByName
        )
        with contextlib.suppress(KeyError):
            classes.append(pool.wrapper_class(find(each.full_name)))
    return classes
