"""Java's variant of the JSON mapping, which `JsonFormat` and pydantic fields share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..._shared.proto_json import quick_reader
from ..._shared.proto_json.reader import BOOLS, Reader, enum_number
from ..._shared.proto_json.syntax import JsonError
from ..._shared.proto_json.writer import Writer
from ..._shared.upb import bad_keys
from ..lang.byte_arrays import decode_utf8
from ..lang.exceptions import UninitializedMessageException
from ..lang.well_known_text import (
    duration_nanos,
    mask_paths,
    mask_text,
    timestamp_nanos,
)
from ..wire.strings import text
from .required import missing_fields


class JavaReader(Reader):
    """Reads as `JsonFormat.Parser` does."""

    def read_quickly(self, value: Any, pb_class: Any) -> Any:
        """A new upb message that has all its required fields, or None to `merge`."""
        pb = quick_reader.read(self, value, pb_class)
        return pb if pb is not None and pb.IsInitialized() else None

    def read(self, value: Any, pb_class: Any) -> Any:
        """A new upb message that has all its required fields, or `JsonError`."""
        if (pb := self.read_quickly(value, pb_class)) is None:
            pb = pb_class()
            self.merge(value, pb)
            _check_required(pb)
        return pb

    def scalar(self, value: Any, field: Any) -> Any:
        if type(value) is str and field.type == field.TYPE_BOOL:
            value = BOOLS.get(value, value)
        return super().scalar(value, field)

    def _timestamp(self, text: str) -> int:
        return timestamp_nanos(text)

    def _duration(self, text: str) -> int:
        return duration_nanos(text)

    def _mask_paths(self, text: str) -> Iterable[str]:
        return mask_paths(text)

    def _is_dropped(self, value: Any, field: Any) -> bool:
        if field.enum_type is None or isinstance(value, dict | list):
            return False
        return enum_number(value, field) is None

    def _message(self, value: Any, pb: Any, depth: int) -> None:
        super()._message(value, pb, depth)
        # Java builds each message below the root, and so checks it.
        if depth:
            _check_required(pb)


def _check_required(pb: Any) -> None:
    if not pb.IsInitialized():
        raise JsonError(str(UninitializedMessageException(missing_fields(pb))))


def _mask_text(mask: Any) -> str:
    return mask_text(map(text, mask.paths))


READER = JavaReader()
WRITER = Writer(write_mask=_mask_text, map_items=bad_keys.all_items, decode=decode_utf8)
"""Writes Java's values. `JsonFormat.Printer` adds Java's spelling of them."""
