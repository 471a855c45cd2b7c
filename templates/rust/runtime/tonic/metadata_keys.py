"""The keys of metadata, and the rules for them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from typing_extensions import Self

_KEY = re.compile(r"[0-9a-z_.-]+")


class InvalidMetadataKey(ValueError):
    """The text is no key, or no key for this kind of value."""


class MetadataKey(str):
    """A key in lower case. The method that is given it checks its kind."""

    _is_binary: ClassVar[bool | None] = None

    @classmethod
    def from_str(cls, s: str) -> Self:
        """The key in lower case; raises `InvalidMetadataKey`."""
        wanted = is_binary_key(s) if cls._is_binary is None else cls._is_binary
        return cls(checked_key(s, wanted))

    @classmethod
    def from_bytes(cls, src: bytes) -> Self:
        """`from_str`, for bytes."""
        return cls.from_str(str(src, "latin-1"))

    @classmethod
    def from_static(cls, src: str) -> Self:
        """`from_str`, for text that is in lower case already."""
        if (key := cls.from_str(src)) != src:
            raise InvalidMetadataKey(f"{src!r} must be in lower case, or use from_str")
        return key

    def as_str(self) -> str:
        """The plain text."""
        return str(self)

    to_string = as_str

    def clone(self) -> Self:
        """Itself."""
        return self


class AsciiMetadataKey(MetadataKey):
    """A key that does not end in `-bin`."""

    _is_binary = False


class BinaryMetadataKey(MetadataKey):
    """A key that ends in `-bin`."""

    _is_binary = True


def is_binary_key(key: str) -> bool:
    """Whether the values of a key are bytes."""
    return key.lower().endswith("-bin")


def checked_key(key: str, is_binary: bool) -> str:
    """The key in lower case; raises `InvalidMetadataKey`."""
    if not key.isascii() or not _KEY.fullmatch(key.lower()):
        raise InvalidMetadataKey(f"{key!r} may hold only letters, digits and _.-")
    if is_binary_key(key) != is_binary:
        raise InvalidMetadataKey(
            f"{key!r}: keys that end in -bin, and only those, go with the _bin methods"
        )
    return key.lower()


def typed_key(key: str) -> AsciiMetadataKey | BinaryMetadataKey:
    """A key that a map holds, in the class of its kind."""
    return BinaryMetadataKey(key) if is_binary_key(key) else AsciiMetadataKey(key)
