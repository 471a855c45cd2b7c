"""The part of the runtime that every style uses.

Every public package imports this first, so an unfit protobuf is refused at once.
"""

from google.protobuf import __version__ as _installed

_OLDEST = (6, 32)


def _check_protobuf() -> None:
    if tuple(map(int, _installed.split(".")[:2])) < _OLDEST:
        oldest = ".".join(map(str, _OLDEST))
        raise ImportError(
            f"{__name__.rpartition('.')[0]} needs protobuf {oldest} or newer, but "
            f"{_installed} is installed. Run `pip install 'protobuf>={oldest}'`."
        )
    # Only now, since an old release may fail to load its backend.
    from google.protobuf.internal import api_implementation

    if (backend := api_implementation.Type()) != "upb":
        raise ImportError(
            f"{__name__.rpartition('.')[0]} is built on upb, protobuf's C backend, but "
            f"protobuf is using its {backend!r} backend. Unset "
            "PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION. If it is not set, this protobuf "
            "lacks upb: install one of its binary wheels, on CPython."
        )


_check_protobuf()
