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
import sys
from collections import Counter
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from . import folders

_PRIVATE_FOLDERS = {"_index", "_protos", "_runtime", "_shared"}

_asked_for: dict[ModuleType, None] = {}
"""The indexes of the files that were loaded for their own sake."""


def lazy_exports(
    namespace: dict[str, Any],
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """The `__getattr__` and `__dir__` of the package whose globals are `namespace`."""
    module_name: str = namespace["__name__"]
    root = folders.root_of(module_name)
    package = module_name[len(root) + 1 :]

    def get(name: str) -> Any:
        if name == "__all__":
            return list_names()
        if claims := _exports(root, package).get(name):
            namespace[name] = _resolve(f"{module_name}.{name}", claims)
            return namespace[name]
        submodule = f"{module_name}.{name}"
        if name.isidentifier() and name[:2] != "__" and find_spec(submodule):
            return import_module(submodule)
        # Python would drop the text of an AttributeError from a `from ... import`.
        if reason := _why_left_out(root, package, name):
            raise ImportError(f"{package}.{name} is left out of this style: {reason}")
        raise AttributeError(f"module {module_name!r} has no attribute {name!r}")

    def list_names() -> list[str]:
        packages = folders.modules_in(root, *package.split("."))
        hidden = set() if package else _PRIVATE_FOLDERS
        return sorted({*_exports(root, package), *packages} - hidden)

    return get, list_names


def _why_left_out(root: str, package: str, name: str) -> str | None:
    """The reason, if this is a class of the original library that the style lacks."""
    for entry in folders.entries_in(root, folders.bucket_of("")):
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
    if entry := _files(*folders.joined).get(name):
        _load(entry)
    return entry is not None


def extension_files(message: str) -> dict[int, str]:
    """The .proto file of each extension of a message, by its number."""
    roots = tuple(folders.joined)
    loaded = (e for e in _files(*roots).values() if _code_of(e) in sys.modules)
    return {
        number: entry.SOURCE
        for entry in (*_extenders(*roots).get(message, ()), *loaded)
        for number in getattr(entry, "EXTENDS", {}).get(message, ())
    }


def _entry_of(full_name: str) -> ModuleType | None:
    entries, longest = _symbols(*folders.joined)
    name = full_name[: longest + 1]
    while name and name not in entries:
        name = name.rpartition(".")[0]
    return entries.get(name)


def load_new_extensions() -> None:
    """Import what a folder that has just joined adds to the types that are loaded."""
    for entry in list(_asked_for):
        _load(entry)


def _load(entry: ModuleType) -> None:
    # In this order, so that a folder that joins meanwhile is seen by one of the two.
    _asked_for[entry] = None
    try:
        _load_among(entry, *folders.joined)
    except ImportError:
        _asked_for.pop(entry, None)
        raise


@functools.cache
def _load_among(entry: ModuleType, *roots: str) -> None:
    """Import a file, and each file of these folders that extends what it can hold.

    No parse can come between the two, so bytes mean the same in any order of imports.
    """
    pending = [entry]
    for each in pending:
        _import_code(folders.root_of_entry(each), each.MODULE)
        for extended in getattr(each, "EXTENDABLE", ()):
            extenders = _extenders(*roots).get(extended, ())
            pending += (other for other in extenders if other not in pending)


def _code_of(entry: ModuleType) -> str:
    return f"{folders.root_of_entry(entry)}.{entry.MODULE}"


def _import_code(root: str, module: str) -> ModuleType:
    """Import a private module of a folder."""
    # Defining classes leaves no garbage, yet sets off collections that take a third of
    # the time. Only the thread that found the collector running starts it again.
    if pauses_collector := gc.isenabled():
        gc.disable()
    try:
        # Python locks a module before its package, whose `__init__` may import it.
        parts = module.split(".")
        for end in range(1, len(parts)):
            import_module(".".join([root, *parts[:end]]))
        return import_module(f"{root}.{module}")
    except AttributeError as error:
        if "._protos." in getattr(error.obj, "__name__", ""):
            raise folders.misfit(root, str(error)) from error
        # Python would take it for a name that the package lacks, and hide it.
        raise ImportError(f"{root}.{module} is broken: {error}") from error
    except ImportError as error:
        lacking = (error.name or "").partition("._protos")[0]
        if lacking != root and lacking in folders.joined:
            raise folders.misfit(root, str(error)) from error
        raise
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
    module = _import_code(folders.root_of_entry(entry), module_name or entry.MODULE)
    # A file that moves to another package replaces its module, but not this index.
    file = getattr(import_module(_code_of(entry)), "_FILE", None)
    if not hasattr(module, attribute) or (file and file.package != entry.PACKAGE):
        raise ImportError(
            f"{entry.SOURCE} no longer defines {public_name}. Regenerate with "
            "`protostyle generate --clean`."
        )
    return getattr(module, attribute)


@functools.cache
def _exports(root: str, package: str) -> dict[str, dict[ModuleType, str]]:
    """For each name of a package, the target that each source gives it."""
    parts = package.split(".") if package else []
    # A file also exports into the packages below its own: its nested modules.
    buckets = {
        folders.bucket_of(".".join(parts[:end])) for end in range(len(parts) + 1)
    }
    exports: dict[str, dict[ModuleType, str]] = {}
    for name in buckets:
        for entry in folders.entries_in(root, name):
            if package in entry.EXPORTS and not _is_replaced(entry):
                for export, target in entry.EXPORTS[package].items():
                    exports.setdefault(export, {})[entry] = target
    return exports


def _is_replaced(entry: ModuleType) -> bool:
    """Whether a file came with a service, and the folder has the user's own copy."""
    if not hasattr(entry, "SUPPLIED"):
        return False
    entries = folders.all_entries(folders.root_of_entry(entry))
    own = (each for each in entries if not hasattr(each, "SUPPLIED"))
    return not {*entry.SYMBOLS}.isdisjoint(s for each in own for s in each.SYMBOLS)


@functools.cache
def _symbols(*roots: str) -> tuple[dict[str, ModuleType], int]:
    """The index of each top-level symbol, and the length of the longest."""
    files = _files(*roots).values()
    entries = {symbol: entry for entry in files for symbol in entry.SYMBOLS}
    return entries, max(map(len, entries), default=0)


@functools.cache
def _extenders(*roots: str) -> dict[str, list[ModuleType]]:
    """The indexes of the files that extend each message.

    Two files that claim one number cannot both load, so each waits to be imported.
    """
    claims = {
        entry: {(name, n) for name, numbers in entry.EXTENDS.items() for n in numbers}
        for root in roots
        for entry in folders.all_entries(root)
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
def _files(*roots: str) -> dict[str, ModuleType]:
    """The index of each .proto file, by its name."""
    entries = (each for root in reversed(roots) for each in folders.all_entries(root))
    of_files = (each for each in entries if each.MODULE.startswith("_protos."))
    return {each.SOURCE: each for each in of_files if not _is_replaced(each)}
