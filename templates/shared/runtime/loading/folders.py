"""The folders that use this runtime: its own, and those built on it with `--extern`.

Each goes by its root, the name that it is imported by.
"""

from __future__ import annotations

import functools
import os
import sys
from importlib import import_module
from types import ModuleType

OWN = __name__.rsplit(".", 3)[0]

joined = [OWN]
"""The roots whose types and extensions the pool may get."""


def root_of(module_name: str) -> str:
    """The root of a package or module."""
    return max((r for r in joined if f"{module_name}.".startswith(f"{r}.")), key=len)


def root_of_entry(entry: ModuleType) -> str:
    """The root of an index."""
    return entry.__name__.rsplit(".", 3)[0]


def bucket_of(package: str) -> str:
    """The folder with the indexes of a package's files. Packages may share one."""
    return f"in_{package.lower().replace('.', '_')}"[:80]


def all_entries(root: str) -> list[ModuleType]:
    """Every index of a folder."""
    buckets = modules_in(root, "_index")
    return [entry for bucket in buckets for entry in entries_in(root, bucket)]


@functools.cache
def entries_in(root: str, bucket: str) -> list[ModuleType]:
    """The indexes in one bucket of a folder."""
    return [
        import_module(f"{root}._index.{bucket}.{each}")
        for each in modules_in(root, "_index", bucket)
    ]


def modules_in(root: str, *parts: str) -> list[str]:
    """The modules and packages in a package of a folder."""
    top = _paths[root]
    folder = os.path.join(top, *parts)
    # A frozen app keeps its modules in an archive, though data may make the folder.
    if getattr(sys, "frozen", False) or not os.path.isdir(top):
        # Only for archives, since pkgutil adds a fifth to the time of an import.
        from pkgutil import iter_modules

        return [each.name for each in iter_modules([folder])]
    names = os.listdir(folder) if os.path.isdir(folder) else []
    stems = {name.removesuffix(".pyc").removesuffix(".py") for name in names}
    return sorted(each for each in stems if each.isidentifier() and each[:2] != "__")


def locate(root: str, init_file: str) -> None:
    """Note where a folder is, given its `__init__.py`."""
    _paths[root] = os.path.dirname(init_file)


def misfit(root: str, cause: str) -> ImportError:
    """The error for a module that was made for other versions of its imports."""
    if len(joined) == 1:
        return ImportError(
            f"This module no longer fits the others in its folder ({cause}). "
            "Regenerate all of the schema, with `protostyle generate --clean`."
        )
    others = " and ".join(each for each in joined if each != root)
    return ImportError(
        f"{root} does not fit {others} ({cause}). Add any file that two of them have "
        "to the inputs of their base. Generate each again with --clean, the base first."
    )


_paths = {OWN: os.path.dirname(os.path.dirname(os.path.dirname(__file__)))}
