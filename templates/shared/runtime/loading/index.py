"""Finds the module behind a public name, so that packages can export lazily.

Each .proto file leaves one small module in `_index/<bucket>/`, and no run rewrites
another file's. That is what lets separate runs into one folder add up.

Any thread may load at any time, with Python's import locks alone. That holds because
modules import each other in no cycle, and a package is always entered before its
modules.
"""

from __future__ import annotations

import functools
import gc
import os
import sys
from collections import Counter
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

_ROOT = __name__.rsplit(".", 3)[0]
_FOLDER = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
_PRIVATE_FOLDERS = {"_index", "_protos", "_runtime", "_shared"}


def absolute(package: str) -> str:
    """The importable name of a package of this folder."""
    return f"{_ROOT}.{package}" if package else _ROOT


def _bucket(package: str) -> str:
    """The folder with the indexes of a package's files. Packages may share one."""
    return f"in_{package.lower().replace('.', '_')}"[:80]


def lazy_exports(
    namespace: dict[str, Any],
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """The `__getattr__` and `__dir__` of the package whose globals are `namespace`."""
    module_name: str = namespace["__name__"]
    package = module_name[len(_ROOT) + 1 :]

    def get(name: str) -> Any:
        if name == "__all__":
            return list_names()
        if claims := _exports(package).get(name):
            namespace[name] = _resolve(f"{module_name}.{name}", claims)
            return namespace[name]
        submodule = f"{module_name}.{name}"
        if name.isidentifier() and name[:2] != "__" and find_spec(submodule):
            return import_module(submodule)
        # Python would drop the text of an AttributeError from a `from ... import`.
        if reason := _why_left_out(package, name):
            raise ImportError(f"{package}.{name} is left out of this style: {reason}")
        raise AttributeError(f"module {module_name!r} has no attribute {name!r}")

    def list_names() -> list[str]:
        packages = _modules_in(*package.split("."))
        hidden = set() if package else _PRIVATE_FOLDERS
        return sorted({*_exports(package), *packages} - hidden)

    return get, list_names


def _why_left_out(package: str, name: str) -> str | None:
    """The reason, if this is a class of the original library that the style lacks."""
    for entry in _read_bucket(_bucket("")):
        if reason := getattr(entry, "LEFT_OUT", {}).get(package, {}).get(name):
            return str(reason)
    return None


def import_symbol(full_name: str) -> None:
    """Import the module that defines a proto symbol, if this folder has one."""
    if entry := _entry_of(full_name):
        _load(entry)


def file_of(full_name: str) -> str | None:
    """The .proto file of the top-level symbol that a name is or starts with."""
    entry = _entry_of(full_name)
    return str(entry.SOURCE) if entry else None


def import_file(name: str) -> bool:
    """Import the module of a .proto file, and tell whether this folder has one."""
    if entry := _files().get(name):
        _load(entry)
    return entry is not None


def extension_files(message: str) -> dict[int, str]:
    """The .proto file of each extension of a message, by its number."""
    loaded = (e for e in _files().values() if absolute(e.MODULE) in sys.modules)
    return {
        number: entry.SOURCE
        for entry in (*_extenders().get(message, ()), *loaded)
        for number in getattr(entry, "EXTENDS", {}).get(message, ())
    }


def _entry_of(full_name: str) -> ModuleType | None:
    entries, longest = _symbols()
    name = full_name[: longest + 1]
    while name and name not in entries:
        name = name.rpartition(".")[0]
    return entries.get(name)


@functools.cache
def _load(entry: ModuleType) -> None:
    """Import a file, and each file of the folder that extends what it can hold.

    No parse can come between the two, so bytes mean the same in any order of imports.
    """
    pending = [entry]
    for each in pending:
        _import_code(each.MODULE)
        for extended in getattr(each, "EXTENDABLE", ()):
            pending += (e for e in _extenders().get(extended, ()) if e not in pending)


def _import_code(module: str) -> ModuleType:
    """Import a private module of this folder."""
    # Defining classes leaves no garbage, yet sets off collections that take a third of
    # the time. Only the thread that found the collector running starts it again.
    if pauses_collector := gc.isenabled():
        gc.disable()
    try:
        # Python locks a module before its package, whose `__init__` may import it.
        parts = module.split(".")
        for end in range(1, len(parts)):
            import_module(absolute(".".join(parts[:end])))
        return import_module(absolute(module))
    except AttributeError as error:
        # Python would take it for a name that the package lacks, and hide it.
        raise ImportError(f"{absolute(module)} is broken: {error}") from error
    finally:
        if pauses_collector:
            gc.enable()


def _resolve(public_name: str, claims: dict[ModuleType, str]) -> Any:
    if len(claims) > 1:
        sources = sorted(entry.SOURCE for entry in claims)
        raise ImportError(
            f"{public_name} is claimed by {' and '.join(sources)}. Generate "
            "them in one run, which renames one, or remove what is out of date with "
            "`protostyle generate --clean`."
        )
    ((entry, target),) = claims.items()
    module_name, _, attribute = target.rpartition(":")
    _load(entry)
    module = _import_code(module_name or entry.MODULE)
    # A file that moves to another package replaces its module, but not this index.
    file = getattr(import_module(absolute(entry.MODULE)), "_FILE", None)
    if not hasattr(module, attribute) or (file and file.package != entry.PACKAGE):
        raise ImportError(
            f"{entry.SOURCE} no longer defines {public_name}. Regenerate with "
            "`protostyle generate --clean`."
        )
    return getattr(module, attribute)


@functools.cache
def _exports(package: str) -> dict[str, dict[ModuleType, str]]:
    """For each name of a package, the target that each source gives it."""
    parts = package.split(".") if package else []
    # A file also exports into the packages below its own: its nested modules.
    buckets = {_bucket(".".join(parts[:end])) for end in range(len(parts) + 1)}
    exports: dict[str, dict[ModuleType, str]] = {}
    for name in buckets:
        for entry in _read_bucket(name):
            if package in entry.EXPORTS and not _is_replaced(entry):
                for export, target in entry.EXPORTS[package].items():
                    exports.setdefault(export, {})[entry] = target
    return exports


def _is_replaced(entry: ModuleType) -> bool:
    """Whether a file came with a service, and the folder has the user's own copy."""
    if not hasattr(entry, "SUPPLIED"):
        return False
    own = (each for each in _all_entries() if not hasattr(each, "SUPPLIED"))
    return not {*entry.SYMBOLS}.isdisjoint(s for each in own for s in each.SYMBOLS)


@functools.cache
def _symbols() -> tuple[dict[str, ModuleType], int]:
    """The index of each top-level symbol, and the length of the longest."""
    entries = {symbol: entry for entry in _files().values() for symbol in entry.SYMBOLS}
    return entries, max(map(len, entries), default=0)


@functools.cache
def _extenders() -> dict[str, list[ModuleType]]:
    """The indexes of the files that extend each message.

    Two files that claim one number cannot both load, so each waits to be imported.
    """
    claims = {
        entry: {(name, n) for name, numbers in entry.EXTENDS.items() for n in numbers}
        for entry in _all_entries()
        if hasattr(entry, "EXTENDS")
    }
    counts = Counter(claim for each in claims.values() for claim in each)
    extenders: dict[str, list[ModuleType]] = {}
    for entry, own in claims.items():
        if all(counts[claim] == 1 for claim in own):
            for name in entry.EXTENDS:
                extenders.setdefault(name, []).append(entry)
    return extenders


@functools.cache
def _files() -> dict[str, ModuleType]:
    """The index of each .proto file, by its name."""
    of_files = (each for each in _all_entries() if each.MODULE.startswith("_protos."))
    return {each.SOURCE: each for each in of_files if not _is_replaced(each)}


def _all_entries() -> list[ModuleType]:
    return [entry for bucket in _modules_in("_index") for entry in _read_bucket(bucket)]


@functools.cache
def _read_bucket(name: str) -> list[ModuleType]:
    return [
        import_module(absolute(f"_index.{name}.{each}"))
        for each in _modules_in("_index", name)
    ]


def _modules_in(*parts: str) -> list[str]:
    """The modules and packages in a package of this folder."""
    folder = os.path.join(_FOLDER, *parts)
    # A frozen app keeps its modules in an archive, though data may make the folder.
    if getattr(sys, "frozen", False) or not os.path.isdir(_FOLDER):
        # Only for archives, since pkgutil adds a fifth to the time of an import.
        from pkgutil import iter_modules

        return [each.name for each in iter_modules([folder])]
    names = os.listdir(folder) if os.path.isdir(folder) else []
    stems = {name.removesuffix(".pyc").removesuffix(".py") for name in names}
    return sorted(each for each in stems if each.isidentifier() and each[:2] != "__")
