"""Headers and trailers."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar, overload

from ...containers.read_only import ReadOnlyList
from ...lang.arguments import as_bytes, wrong_type
from ...lang.exceptions import IllegalArgumentException
from ..threads.pool import LOG

T = TypeVar("T")
V = TypeVar("V")

_NAME = re.compile(r"[-_.0-9a-z]+")
_PRINTABLE = re.compile(r"[ -~]*")


class _Text:
    def toAsciiString(self, value: str, /) -> str:
        if not isinstance(value, str):
            raise wrong_type(value, "str")
        return value

    def parseAsciiString(self, serialized: str, /) -> str:
        return serialized


class _Bytes:
    def toBytes(self, value: bytes, /) -> bytes:
        return bytes(as_bytes(value))

    def parseBytes(self, serialized: bytes, /) -> bytes:
        return serialized


class Metadata:
    """The headers or trailers of a call. A key may have several values."""

    class AsciiMarshaller(Protocol[T]):
        """Turns the values of a key into text, and back."""

        def toAsciiString(self, value: T, /) -> str: ...
        def parseAsciiString(self, serialized: str, /) -> T: ...

    class BinaryMarshaller(Protocol[T]):
        """Turns the values of a `-bin` key into bytes, and back."""

        def toBytes(self, value: T, /) -> bytes: ...
        def parseBytes(self, serialized: bytes, /) -> T: ...

    @dataclass(frozen=True)
    class Key(Generic[T]):
        """The name of a header, and the type of its values."""

        _name: str
        _original_name: str = field(compare=False)
        _write: Any = field(compare=False)
        _read: Any = field(compare=False)

        @overload
        @staticmethod
        def of(
            name: str, marshaller: Metadata.AsciiMarshaller[V], /
        ) -> Metadata.Key[V]: ...
        @overload
        @staticmethod
        def of(
            name: str, marshaller: Metadata.BinaryMarshaller[V], /
        ) -> Metadata.Key[V]: ...
        @staticmethod
        def of(name: str, marshaller: Any, /) -> Metadata.Key[Any]:
            """Returns a key. The name of a binary one, and no other, ends in `-bin`."""
            lower = name.lower()
            if not _NAME.fullmatch(lower):
                raise IllegalArgumentException(f"Invalid key name {name!r}")
            is_binary = hasattr(marshaller, "toBytes")
            if is_binary != lower.endswith("-bin"):
                raise IllegalArgumentException(
                    f"Binary header is named {name}. It must end with -bin"
                    if is_binary
                    else f"ASCII header is named {name}. Only binary ones end with -bin"
                )
            if is_binary:
                return Metadata.Key(
                    lower, name, marshaller.toBytes, marshaller.parseBytes
                )
            return Metadata.Key(
                lower, name, marshaller.toAsciiString, marshaller.parseAsciiString
            )

        def name(self) -> str:
            """Returns the name in lower case, as it is sent."""
            return self._name

        def originalName(self) -> str:
            """Returns the name as it was given."""
            return self._original_name

        def __repr__(self) -> str:
            return f"Key{{name='{self._name}'}}"

    ASCII_STRING_MARSHALLER = _Text()
    BINARY_BYTE_MARSHALLER = _Bytes()
    BINARY_HEADER_SUFFIX = "-bin"

    def __init__(self) -> None:
        self._pairs: list[tuple[str, Any]] = []

    def put(self, key: Key[T], value: T, /) -> None:
        """Adds a value after those that the key has."""
        self._pairs.append((_name_of(key), key._write(value)))

    def get(self, key: Key[T], /) -> T | None:
        """Returns the last value of the key, or None."""
        wanted = _name_of(key)
        values = (value for name, value in reversed(self._pairs) if name == wanted)
        return next(map(key._read, values), None)

    def getAll(self, key: Key[T], /) -> ReadOnlyList[T] | None:
        """Returns the values of the key in order, or None if it has none."""
        wanted = _name_of(key)
        values = [key._read(value) for name, value in self._pairs if name == wanted]
        return ReadOnlyList(values) if values else None

    def containsKey(self, key: Key[Any], /) -> bool:
        """Returns whether the key has a value."""
        return _name_of(key) in self.keys()

    def keys(self) -> frozenset[str]:
        """Returns the names of the keys that have a value."""
        return frozenset(name for name, _ in self._pairs)

    def remove(self, key: Key[T], value: T, /) -> bool:
        """Removes the first such value, and returns whether there was one."""
        pair = (_name_of(key), key._write(value))
        if found := pair in self._pairs:
            self._pairs.remove(pair)
        return found

    def removeAll(self, key: Key[T], /) -> ReadOnlyList[T] | None:
        """Removes the values of the key, and returns them as `getAll` does."""
        values = self.getAll(key)
        self.discardAll(key)
        return values

    def discardAll(self, key: Key[Any], /) -> None:
        """Removes the values of the key."""
        self._pairs = [pair for pair in self._pairs if pair[0] != _name_of(key)]

    def merge(self, other: Metadata, keys: Iterable[Key[Any]] | None = None, /) -> None:
        """Adds all that `other` holds, or only what it has for `keys`."""
        names = other.keys() if keys is None else set(map(_name_of, keys))
        self._pairs += [pair for pair in other._pairs if pair[0] in names]

    def toString(self) -> str:
        """Returns each name and value."""
        return repr(self)

    def __repr__(self) -> str:
        return f"Metadata({','.join(f'{k}={_shown(v)}' for k, v in self._pairs)})"


def _shown(value: str | bytes) -> str:
    return value if isinstance(value, str) else b64encode(value).decode().rstrip("=")


def _name_of(key: Metadata.Key[Any]) -> str:
    if not isinstance(key, Metadata.Key):
        raise wrong_type(key, "a Metadata.Key")
    return key._name


def from_grpcio(pairs: Iterable[Any] | None) -> Metadata:
    metadata = Metadata()
    metadata._pairs = [(name, value) for name, value in pairs or ()]
    return metadata


def to_grpcio(metadata: Metadata) -> tuple[tuple[str, Any], ...]:
    """As in Java, `?` stands for what is not ASCII, and illegal text is not sent."""
    pairs = []
    for name, value in metadata._pairs:
        if isinstance(value, str):
            value = value.encode("ascii", "replace").decode()
            if not _PRINTABLE.fullmatch(value):
                LOG.warning("Metadata key=%s contains invalid ASCII characters", name)
                continue
        pairs.append((name, value))
    return tuple(pairs)
