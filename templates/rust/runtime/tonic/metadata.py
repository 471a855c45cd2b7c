"""The headers and trailers of a call."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar, cast

from ..lang import debug
from .metadata_keys import (
    AsciiMetadataKey,
    BinaryMetadataKey,
    MetadataKey,
    checked_key,
    is_binary_key,
    typed_key,
)
from .metadata_refs import KeyAndValueRef
from .metadata_values import BinaryMetadataValue, MetadataValue

T = TypeVar("T")
V = TypeVar("V")

# The transport writes these, so they are left out when metadata is passed on.
_RESERVED = {
    "content-type",
    "grpc-message",
    "grpc-status",
    "grpc-timeout",
    "te",
    "user-agent",
}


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
            for key, value in self._pairs()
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
        return [] if is_binary_key(key) else list(self._values.get(key.lower(), ()))

    def get_all_bin(self, key: str) -> list[BinaryMetadataValue]:
        """All values of a `-bin` key."""
        return list(self._values.get(key.lower(), ())) if is_binary_key(key) else []

    def insert(self, key: str, val: str) -> MetadataValue | None:
        """Replace the values of a key, and return the first of the old ones."""
        old = self.get(key)
        self._values[checked_key(key, False)] = [MetadataValue.try_from(val)]
        return old

    def insert_bin(self, key: str, val: bytes) -> BinaryMetadataValue | None:
        """`insert`, for a `-bin` key."""
        old = self.get_bin(key)
        self._values[checked_key(key, True)] = [BinaryMetadataValue.from_bytes(val)]
        return old

    def append(self, key: str, value: str) -> bool:
        """Add a value, and return whether the key had one."""
        return self._append(checked_key(key, False), MetadataValue.try_from(value))

    def append_bin(self, key: str, value: bytes) -> bool:
        """`append`, for a `-bin` key."""
        return self._append(
            checked_key(key, True), BinaryMetadataValue.from_bytes(value)
        )

    def _append(self, key: str, value: object) -> bool:
        values = self._values.setdefault(key, [])
        values.append(value)
        return len(values) > 1

    def entry(self, key: str) -> Entry[str, MetadataValue]:
        """The place of a key, to fill if it is empty; raises `InvalidMetadataKey`."""
        return Entry(AsciiMetadataKey.from_str(key), self.get, self.insert)

    def entry_bin(self, key: str) -> Entry[bytes, BinaryMetadataValue]:
        """`entry`, for a `-bin` key."""
        return Entry(BinaryMetadataKey.from_str(key), self.get_bin, self.insert_bin)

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

    def keys(self) -> Iterator[AsciiMetadataKey | BinaryMetadataKey]:
        """Each key, once."""
        return map(typed_key, self._values)

    def values(self) -> Iterator[MetadataValue | BinaryMetadataValue]:
        """Each value."""
        return (value for _, value in self._pairs())

    def iter(self) -> Iterator[KeyAndValueRef.Ascii | KeyAndValueRef.Binary]:
        """Each value with its key, as a tuple."""
        return (
            (
                KeyAndValueRef.Ascii(AsciiMetadataKey(key), value)
                if isinstance(value, MetadataValue)
                else KeyAndValueRef.Binary(BinaryMetadataKey(key), value)
            )
            for key, value in self._pairs()
        )

    def _pairs(self) -> Iterator[tuple[str, MetadataValue | BinaryMetadataValue]]:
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
        return self._received(self._pairs())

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


class Entry(Generic[T, V]):
    """The place of one key in a `MetadataMap`. It takes a `T` and gives a `V`."""

    def __init__(
        self,
        key: MetadataKey,
        get: Callable[[str], V | None],
        insert: Callable[[str, T], object],
    ) -> None:
        self._key = key
        self._get = get
        self._insert = insert

    def key(self) -> MetadataKey:
        """The key."""
        return self._key

    def or_insert(self, default: T) -> V:
        """The key's first value, which becomes `default` if it has none."""
        return self.or_insert_with(lambda: default)

    def or_insert_with(self, default: Callable[[], T]) -> V:
        """`or_insert`, with a value that is made only if it is needed."""
        if self._get(self._key) is None:
            self._insert(self._key, default())
        return cast(V, self._get(self._key))


def _shown(value: str | bytes) -> str:
    text = value if isinstance(value, str) else b64encode(value).decode().rstrip("=")
    return debug.string(text)
