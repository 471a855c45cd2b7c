"""Java's `TextFormat`."""

from typing import Any

from google.protobuf import text_format

from ..._shared import pool


class TextFormat:
    """Reads the text format."""

    @staticmethod
    def merge(text: str, builder: Any, /) -> None:
        text_format.Merge(
            text, builder._writable(), descriptor_pool=pool.IMPORTING_POOL
        )
