"""The values of metadata: text, or bytes."""

from __future__ import annotations

import re

_TEXT = re.compile(r"[ -~]*")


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
