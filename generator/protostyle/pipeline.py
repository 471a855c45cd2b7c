"""The one function behind every door: descriptors and options in, files out."""

import functools
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from types import MappingProxyType
from typing import TypeAlias

from google.protobuf.descriptor_pb2 import FileDescriptorProto

from protostyle.errors import Notice
from protostyle.extern.bases import Bases
from protostyle.inputs.published import published_file
from protostyle.output.index import Index
from protostyle.output.packages import package_files
from protostyle.output.render import Renderer
from protostyle.output.runtime import runtime_files
from protostyle.output.supplied import files_to_supply, without_replaced
from protostyle.schema.build import build_schema
from protostyle.schema.extensions import extendable_finder
from protostyle.schema.model import File, Schema
from protostyle.styles.base import Style
from protostyle.styles.faults import check_runtime, located_in

Track: TypeAlias = Callable[[Sequence[File], str], Iterable[File]]
"""Given the files and a style's name, hands the files out; it may show progress."""


@dataclass(frozen=True)
class Generated:
    """The result of a run."""

    files: Mapping[str, str]
    """Text by path, relative to the output folder."""
    notices: Sequence[Notice]


def generate_files(
    descriptors: Iterable[FileDescriptorProto],
    styles: Iterable[type[Style]],
    earlier: Mapping[str, Sequence[Index]] = MappingProxyType({}),
    track: Track = lambda files, _: files,
    extern: Mapping[str, Bases] = MappingProxyType({}),
) -> Generated:
    """Generate `descriptors`, which include their imports. Touches no output folder.

    `earlier` has, by style name, what other runs left in the folder, so that the stubs
    of a package can name that too. `extern` has the outputs to build on.
    """
    given = list(descriptors)

    @functools.cache
    def schema_with(supplied: tuple[str, ...]) -> Schema:
        return build_schema([*given, *map(published_file, supplied)])

    files: dict[str, str] = {}
    notices: set[Notice] = set()
    for style_class in styles:
        in_folder = earlier.get(style_class.name, ())
        bases = extern.get(style_class.name, Bases())
        supplied: tuple[str, ...] = ()
        if style_class.has_grpc and not bases.grpc_package:
            supplied = files_to_supply(given, [*in_folder, *bases.indexes])
        schema = schema_with(supplied)
        with located_in(style_class.folder):
            style = style_class(schema)
            in_style = _style_files(style, supplied, in_folder, bases, track)
        for path, text in in_style.items():
            files[f"{style.name}/{path}"] = text
        notices |= {n for n in style.notices if not bases.holder(n.file)}
    return Generated(dict(sorted(files.items())), sorted(notices))


def _style_files(
    style: Style,
    supplied: Collection[str],
    earlier: Sequence[Index],
    bases: Bases,
    track: Track,
) -> dict[str, str]:
    renderer = Renderer(type(style), lambda m: bases.home(m, style.service_packages))
    files, indexes = runtime_files(style, renderer, earlier, bases)
    used = {export.module for export in style.library()}
    extendable = extendable_finder()
    for file in track(list(style.schema.files.values()), style.name):
        if bases.holder(file.name):
            bases.check_file(file)
            continue
        plan = style.plan(file)
        for module in plan.modules:
            path = f"{module.scope.module.replace('.', '/')}.py"
            files[path] = renderer.module(module, file, plan.package)
            used.update(module.scope.internal_modules())
        style.check(file, plan)
        # Last, since a template may export what it defines.
        index = Index.of_file(file, plan, extendable(file))
        bases.check_names(index)
        indexes.append(replace(index, supplied=file.name in supplied))
    for index in indexes:
        files[index.path] = renderer.shared("index.py.j2", **asdict(index))

    private_init = renderer.shared("private.py.j2")
    folders = {"_index", *(path.rpartition("/")[0] for path in files)}
    for folder in folders if bases else {*folders, "_runtime"}:
        files.setdefault(f"{folder}/__init__.py", private_init)
    if not style.is_built_in():
        check_runtime(type(style), used, renderer.runtime() | files)

    sources = {index.source for index in indexes}
    kept = [index for index in earlier if index.source not in sources]
    in_folder = without_replaced([*indexes, *kept])
    return files | package_files(in_folder, renderer, bases.packages)
