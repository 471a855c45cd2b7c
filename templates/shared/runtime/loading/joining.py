"""Lets an output that was generated with `--extern` use this runtime and its pool."""

from __future__ import annotations

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from ... import _shared
from . import folders, index


def join(
    namespace: dict[str, Any],
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """The `__getattr__` and `__dir__` of the root whose globals are `namespace`."""
    root: str = namespace["__name__"]
    for base in namespace["__extern__"]:
        _import_base(root, base)
    folders.locate(root, namespace["__file__"])
    if getattr(sys, "frozen", False):
        _shared.check_frozen_app(root, namespace["__path__"][0])
    if root not in folders.joined:
        for other in folders.joined:
            _refuse_shared_names(root, other, other in namespace["__extern__"])
        folders.joined.append(root)
    index.load_new_extensions()
    return index.lazy_exports(namespace)


def _import_base(root: str, base: str) -> None:
    try:
        import_module(base)
    except ModuleNotFoundError as error:
        raise ImportError(f"{root} builds on {base}: install that") from error
    if base not in folders.joined:
        raise ImportError(
            f"{root} builds on {base}, which no longer builds on {folders.OWN}. "
            f"Generate {root} again."
        )


def _refuse_shared_names(root: str, other: str, is_base: bool) -> None:
    """A name in another package of the style is found later, by the pool."""
    fix = "Generate it into an output that both build on with --extern"
    if is_base:
        fix = f"Generate {root} again with --clean, so that it takes its base's"
    for bucket in folders.modules_in(root, "_index"):
        theirs = _symbols_in(other, bucket)
        for symbol, source in _symbols_in(root, bucket).items():
            if symbol in theirs:
                raise ImportError(
                    f"{symbol} is defined by both {root} ({source}) and {other} "
                    f"({theirs[symbol]}). {fix}, or rename one."
                )


def _symbols_in(root: str, bucket: str) -> dict[str, str]:
    """The source of each. What came with a service clashes only if both use it."""
    own = (e for e in folders.entries_in(root, bucket) if not hasattr(e, "SUPPLIED"))
    return {symbol: entry.SOURCE for entry in own for symbol in entry.SYMBOLS}
