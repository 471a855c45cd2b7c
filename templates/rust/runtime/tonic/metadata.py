"""The headers and trailers of a call."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from typing import Any

from ..lang import debug

_KEY = re.compile(r"[0-9a-z_.-]+")
_TEXT = re.compile(r"[ -~]*")
# The transport writes these, so they are left out when metadata is passed on.
_RESERVED = {
    "content-type",
    "grpc-message",
    "grpc-status",
    "grpc-timeout",
    "te",
    "user-agent",
}


class InvalidMetadataKey(ValueError):
    """The text is no key, or no key for this kind of value."""


class InvalidMetadataValue(ValueError):
    """The text is not printable ASCII."""


class BinaryMetadataValue(bytes):
    """The value of a key that ends in `-bin`."""

    @classmethod
    def from_bytes(cls, src: bytes) -> BinaryMetadataValue:
        """Any bytes."""
        return cls(memoryview(src))

    def to_bytes(self) -> bytes:
        """The plain bytes."""
        return bytes(self)

    def is_empty(self) -> bool:
        """Whether it has no bytes."""
        return not self


class MetadataValue(str):
    """The value of a key that does not end in `-bin`."""

    @classmethod
    def try_from(cls, src: str) -> MetadataValue:
        """Raises `InvalidMetadataValue` unless `src` is printable ASCII."""
        if not _TEXT.fullmatch(src):
            raise InvalidMetadataValue(
                "a metadata value must be printable ASCII; use a -bin key for others"
            )
        return cls(src)

    from_static = try_from
    from_str = try_from

    @staticmethod
    def from_bytes(src: bytes) -> BinaryMetadataValue:
        """A value for a key that ends in `-bin`."""
        return BinaryMetadataValue.from_bytes(src)

    def to_str(self) -> str:
        """The plain text."""
        return str(self)

    def as_bytes(self) -> bytes:
        """The text as bytes."""
        return self.encode()

    to_bytes = as_bytes

    def is_empty(self) -> bool:
        """Whether it has no text."""
        return not self


class MetadataMap:
    """Values by key. Keys ignore case and may repeat; those in `-bin` hold bytes."""

    __slots__ = ("_values",)

    def __init__(self) -> None:
        self._values: dict[str, list[Any]] = {}

    @classmethod
    def new(cls) -> MetadataMap:
        """An empty map."""
        return cls()

    @classmethod
    def _received(cls, *parts: Iterable[Any] | None) -> MetadataMap:
        received = cls()
        for part in parts:
            for key, value in part or ():
                if isinstance(value, str):
                    received._append(key, MetadataValue(value))
                else:
                    received._append(key, BinaryMetadataValue(value))
        return received

    def _to_send(self) -> tuple[tuple[str, Any], ...]:
        # grpcio takes no subclass of `str` or `bytes`.
        return tuple(
            (key, value.to_str() if isinstance(value, MetadataValue) else bytes(value))
            for key, value in self.iter()
            if key not in _RESERVED
        )

    def get(self, key: str) -> MetadataValue | None:
        """The first value of a key."""
        return next(iter(self.get_all(key)), None)

    def get_bin(self, key: str) -> BinaryMetadataValue | None:
        """The first value of a `-bin` key."""
        return next(iter(self.get_all_bin(key)), None)

    def get_all(self, key: str) -> list[MetadataValue]:
        """All values of a key."""
        return [] if _is_binary(key) else list(self._values.get(key.lower(), ()))

    def get_all_bin(self, key: str) -> list[BinaryMetadataValue]:
        """All values of a `-bin` key."""
        return list(self._values.get(key.lower(), ())) if _is_binary(key) else []

    def insert(self, key: str, val: str) -> MetadataValue | None:
        """Replace the values of a key, and return the first of the old ones."""
        old = self.get(key)
        self._values[_checked(key, False)] = [MetadataValue.try_from(val)]
        return old

    def insert_bin(self, key: str, val: bytes) -> BinaryMetadataValue | None:
        """`insert`, for a `-bin` key."""
        old = self.get_bin(key)
        self._values[_checked(key, True)] = [BinaryMetadataValue.from_bytes(val)]
        return old

    def append(self, key: str, value: str) -> bool:
        """Add a value, and return whether the key had one."""
        return self._append(_checked(key, False), MetadataValue.try_from(value))

    def append_bin(self, key: str, value: bytes) -> bool:
        """`append`, for a `-bin` key."""
        return self._append(_checked(key, True), BinaryMetadataValue.from_bytes(value))

    def _append(self, key: str, value: object) -> bool:
        values = self._values.setdefault(key, [])
        values.append(value)
        return len(values) > 1

    def remove(self, key: str) -> MetadataValue | None:
        """Drop the values of a key, and return the first."""
        if (old := self.get(key)) is not None:
            del self._values[key.lower()]
        return old

    def remove_bin(self, key: str) -> BinaryMetadataValue | None:
        """`remove`, for a `-bin` key."""
        if (old := self.get_bin(key)) is not None:
            del self._values[key.lower()]
        return old

    def contains_key(self, key: str) -> bool:
        """Whether the key has a value."""
        return key.lower() in self._values

    def keys(self) -> Iterator[str]:
        """Each key, once."""
        return iter(self._values)

    def values(self) -> Iterator[MetadataValue | BinaryMetadataValue]:
        """Each value."""
        return (value for _, value in self)

    def iter(self) -> Iterator[tuple[str, MetadataValue | BinaryMetadataValue]]:
        """Each value with its key."""
        return ((key, each) for key, values in self._values.items() for each in values)

    def len(self) -> int:
        """The number of values."""
        return sum(map(len, self._values.values()))

    def keys_len(self) -> int:
        """The number of keys."""
        return len(self._values)

    def is_empty(self) -> bool:
        """Whether it has no values."""
        return not self._values

    def clear(self) -> None:
        """Drop all values."""
        self._values.clear()

    def clone(self) -> MetadataMap:
        """A copy."""
        return self._received(self)

    __contains__ = contains_key
    __iter__ = iter
    __len__ = len

    def __getitem__(self, key: str) -> MetadataValue | BinaryMetadataValue:
        first: MetadataValue | BinaryMetadataValue = self._values[key.lower()][0]
        return first

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MetadataMap) and self._values == other._values

    def __repr__(self) -> str:
        entries = ", ".join(f'"{key}": {_shown(value)}' for key, value in self)
        return f"MetadataMap {{ headers: {{{entries}}} }}"


def _shown(value: str | bytes) -> str:
    text = value if isinstance(value, str) else b64encode(value).decode().rstrip("=")
    return debug.string(text)


def _is_binary(key: str) -> bool:
    return key.lower().endswith("-bin")


def _checked(key: str, is_binary: bool) -> str:
    if not key.isascii() or not _KEY.fullmatch(key.lower()):
        raise InvalidMetadataKey(f"{key!r} may hold only letters, digits and _.-")
    if _is_binary(key) != is_binary:
        raise InvalidMetadataKey(
            f"{key!r}: keys that end in -bin, and only those, go with the _bin methods"
        )
    return key.lower()
