"""The Python package of each file, and the names of the types at the top of it."""

from collections import defaultdict

from protostyle.python.names import NameTable
from protostyle.schema.model import Enum, File, Message, Schema
from protostyle.schema.normalize import WELL_KNOWN_FILES
from protostyle.styles.base import PRIVATE_FOLDERS, Notify
from protostyle.styles.folders import name_folders
from protostyle.styles.java import casing, library
from protostyle.styles.java.symbols import (
    Symbol,
    claim_symbols,
    is_respelled,
    type_wishes,
)

_Path = tuple[str, ...]


class PackageNames:
    """Names all that the files of a run export, since files share packages."""

    def __init__(self, schema: Schema, notify: Notify) -> None:
        paths = {file: _java_package(file) for file in schema.files.values()}
        library_paths = {tuple(each.package.split(".")) for each in library.EXPORTS}
        folders = name_folders(
            {*paths.values(), *library_paths}, _library_classes(schema)
        )
        self._packages = {file: ".".join(folders[path]) for file, path in paths.items()}

        tables: dict[str, NameTable] = defaultdict(NameTable)
        for *parent, name in (*filter(None, folders.values()), *zip(PRIVATE_FOLDERS)):
            tables[".".join(parent)].claim(name)
        for export in library.EXPORTS:
            tables[export.package].claim(export.name)

        wishes: dict[str, dict[Symbol, str]] = defaultdict(dict)
        for file, package in self._packages.items():
            if not all(map(is_respelled, paths[file], folders[paths[file]])):
                shown = ".".join(paths[file])
                notify(
                    file,
                    f"the package {shown!r} is named {package}, since its own name is "
                    "taken or unfit for a folder",
                )
            wishes[package].update(_wishes(file))
        self.names: dict[File, dict[Symbol, str]] = defaultdict(dict)
        """What each file puts into its package."""
        for package, wished in wishes.items():
            for symbol, name in claim_symbols(tables[package], wished, notify).items():
                self.names[symbol.file][symbol] = name

    def package(self, file: File) -> str:
        return self._packages[file]


def _wishes(file: File) -> dict[Symbol, str]:
    """What a file would put into its package."""
    types: tuple[Message | Enum, ...] = (*file.enums, *file.messages)
    outer = {Symbol(file, "outer"): casing.outer_class(file)}
    stubs = {Symbol(each, "service"): f"{each.name}Grpc" for each in file.services}
    return outer | stubs | type_wishes(each for each in types if not each.java_nested)


def _library_classes(schema: Schema) -> set[_Path]:
    """The classes that every run has, to which a user's package gives way."""
    classes = {(*each.package.split("."), each.name) for each in library.EXPORTS}
    for file in (schema.files[name] for name in WELL_KNOWN_FILES):
        classes.update((*_java_package(file), name) for name in _wishes(file).values())
    return classes


def _java_package(file: File) -> _Path:
    name = file.package if file.java_package is None else file.java_package
    return tuple(name.split(".")) if name else ()
