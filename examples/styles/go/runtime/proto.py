"""Go's package `proto`. What returns an error there raises here."""

import copy
from typing import TypeVar

from google.protobuf.message import DecodeError, EncodeError

from .wrapper import Wrapper


class Message(Wrapper):
    """The base of every struct."""

    __slots__ = ()


M = TypeVar("M", bound=Message)


def Marshal(m: Message) -> bytes:
    """The wire bytes of `m`."""
    _check_required(m, EncodeError)
    return m._to_bytes()


def Unmarshal(b: bytes, m: Message) -> None:
    """Replaces the content of `m` with what `b` holds."""
    m._pb.ParseFromString(b)
    _check_required(m, DecodeError)


def Size(m: Message) -> int:
    """The length of the wire bytes of `m`."""
    return len(m._to_bytes())


def Equal(x: Message, y: Message) -> bool:
    """Whether both have the same type and content."""
    return x == y


def Clone(m: M) -> M:
    """A deep copy of `m`."""
    return copy.deepcopy(m)


def _check_required(m: Message, error: type[Exception]) -> None:
    missing: list[str] = []
    if not m._pb.IsInitialized(missing):
        raise error(f"required field {missing[0]} not set")
