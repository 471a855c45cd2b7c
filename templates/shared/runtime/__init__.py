"""The part of the runtime that every style uses.

Every public package imports this first, so what cannot work is refused at once.
"""

import os
import sys

from google.protobuf import __version__ as _installed

_ROOT = __name__.rpartition(".")[0]
_OLDEST = (6, 32)


def check_frozen_app(root: str, folder: str) -> None:
    """Raise if a frozen app was built without the lazy modules of a style's folder."""
    from pkgutil import iter_modules

    if "_index" not in (each.name for each in iter_modules([folder])):
        raise ImportError(
            f"This frozen app lacks the modules that {root} loads on first use. Build "
            f"it with PyInstaller's `--collect-submodules {root}`, as in "
            '"Shipping" in protostyle\'s docs/generating.md.'
        )


def _check_protobuf() -> None:
    if tuple(map(int, _installed.split(".")[:2])) < _OLDEST:
        oldest = ".".join(map(str, _OLDEST))
        raise ImportError(
            f"{_ROOT} needs protobuf {oldest} or newer, but "
            f"{_installed} is installed. Run `pip install 'protobuf>={oldest}'`."
        )
    # Only now, since an old release may fail to load its backend.
    from google.protobuf.internal import api_implementation

    if (backend := api_implementation.Type()) != "upb":
        raise ImportError(
            f"{_ROOT} is built on upb, protobuf's C backend, but "
            f"protobuf is using its {backend!r} backend. Unset "
            "PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION. If it is not set, this protobuf "
            "lacks upb: install one of its binary wheels, on CPython."
        )


# This goes first, since an app that lacks those modules lacks upb too.
if getattr(sys, "frozen", False):
    check_frozen_app(_ROOT, os.path.dirname(os.path.dirname(__file__)))
_check_protobuf()
