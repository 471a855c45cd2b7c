"""Copies to and from `google.protobuf` and proto-plus, and from other outputs."""

from __future__ import annotations

from typing import Any

from google.protobuf.message import Message

from ..upb import wire
from . import origins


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
    if not isinstance(message, Message):
        message = _unwrapped(message)
    _check_same_type(pb_class, message)
    return pb_class.FromString(wire.serialize(message))


def _unwrapped(message: Any) -> Any:
    """The `_pb2` message in one of proto-plus or of an output; any other as it is."""
    cls = type(message)
    if isinstance(message, type):
        raise TypeError(f"expected a message, got the class {message.__qualname__}")
    if _is_proto_plus(cls):
        return cls.pb(message)
    if not origins.is_message(message):
        return message
    # A builder's children may have writes for it, and a struct's required fields
    # have their defaults.
    if callable(getattr(cls, "buildPartial", None)):
        return message.buildPartial()._pb
    return message.to_pb2() if callable(getattr(cls, "to_pb2", None)) else message._pb


def _is_proto_plus(cls: Any) -> bool:
    """Its functions are on the metaclass, out of the way of the fields."""
    return hasattr(type(cls), "pb") and hasattr(type(cls), "wrap")


def _check_same_type(ours: Any, theirs: Any) -> None:
    expected = ours.DESCRIPTOR.full_name
    found = getattr(getattr(theirs, "DESCRIPTOR", None), "full_name", None)
    if found is None:
        cls = theirs if isinstance(theirs, type) else type(theirs)
        found = origins.stranger(theirs) or f"{cls.__module__}.{cls.__qualname__}"
        found = found.removeprefix("builtins.")
    elif found == expected:
        return
    raise TypeError(f"expected the _pb2 type {expected}, got {found}")
