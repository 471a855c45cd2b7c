"""Copies to and from the classes of `google.protobuf` and of proto-plus."""

from __future__ import annotations

from typing import Any

from ..upb import wire


def to_foreign(pb: Any, cls: Any) -> Any:
    """A copy of `pb` as an instance of `cls`, a class of the same type."""
    if cls is type(pb):
        return wire.copy_of(pb)
    if not issubclass(type(cls), type):
        raise TypeError(f"expected a class, got {type(cls).__qualname__}")
    pb2_class = cls.pb() if _is_proto_plus(cls) else cls
    _check_same_type(pb, pb2_class)
    copy = pb2_class.FromString(wire.serialize(pb))
    return copy if pb2_class is cls else cls.wrap(copy)


def from_foreign(pb_class: Any, message: Any) -> Any:
    """A copy of a message of the same type, as an instance of our `pb_class`."""
    if isinstance(message, type):
        raise TypeError(f"expected a message, got the class {message.__qualname__}")
    if _is_proto_plus(type(message)):
        message = type(message).pb(message)
    _check_same_type(pb_class, message)
    return pb_class.FromString(wire.serialize(message))


def _is_proto_plus(cls: Any) -> bool:
    """Its functions are on the metaclass, out of the way of the fields."""
    return hasattr(type(cls), "pb") and hasattr(type(cls), "wrap")


def _check_same_type(ours: Any, theirs: Any) -> None:
    expected = ours.DESCRIPTOR.full_name
    found = getattr(getattr(theirs, "DESCRIPTOR", None), "full_name", None)
    if found is None:
        cls = theirs if isinstance(theirs, type) else type(theirs)
        found = f"{cls.__module__}.{cls.__qualname__}".removeprefix("builtins.")
    elif found == expected:
        return
    raise TypeError(f"expected the _pb2 type {expected}, got {found}")
