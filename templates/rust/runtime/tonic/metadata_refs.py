"""What the iterators of a `MetadataMap` yield, as patterns for `match`."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from .metadata_keys import AsciiMetadataKey, BinaryMetadataKey
from .metadata_values import BinaryMetadataValue, MetadataValue


class KeyAndValueRef:
    """The pairs from `iter()`: `case KeyAndValueRef.Ascii(key, value)`."""

    class Ascii(NamedTuple):
        """A key and its text."""

        key: AsciiMetadataKey
        value: MetadataValue

    class Binary(NamedTuple):
        """A `-bin` key and its bytes."""

        key: BinaryMetadataKey
        value: BinaryMetadataValue


class KeyRef:
    """The keys from `keys()`: `case KeyRef.Ascii(key)`."""

    Ascii: TypeAlias = AsciiMetadataKey
    Binary: TypeAlias = BinaryMetadataKey


class ValueRef:
    """The values from `values()`: `case ValueRef.Ascii(value)`."""

    Ascii: TypeAlias = MetadataValue
    Binary: TypeAlias = BinaryMetadataValue
