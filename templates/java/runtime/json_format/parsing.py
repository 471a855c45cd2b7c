"""`JsonFormat.Parser`."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from ..._shared.proto_json.reader import Reader
from ..._shared.proto_json.syntax import JsonError, load
from ..exceptions import InvalidProtocolBufferException, UninitializedMessageException
from ..lazy import missing_fields
from ..text_streams import Readable, read_text, writable_pb
from ..type_registry import EMPTY, TypeRegistry, checked_registry

if TYPE_CHECKING:
    from ..builder import Builder

# What Java takes beyond JSON. A construct that is left open runs to the end of the
# text, so that no part is scanned twice.
_LOOSE = re.compile(
    r"""  "[^"\\]*(?:\\.[^"\\]*)*"?
        | '(?P<single>[^'\\]*(?:\\.[^'\\]*)*)(?P<closed>')?
        | (?P<comment>(?://|\#)[^\r\n]*|/\*.*?\*/) | /\*.*
        | (?P<word>[\w@$.+-]+)(?P<colon>\s*:)?""",
    re.VERBOSE | re.DOTALL,
)


def _require_fields(pb: Any) -> None:
    """Java builds each message below the root, and so checks it."""
    if not pb.IsInitialized():
        error = UninitializedMessageException(missing_fields(pb))
        raise JsonError(str(error))


_DEFAULTS = Reader(quoted_bools=True, check_child=_require_fields)


@dataclass(frozen=True, eq=False, repr=False)
class Parser:
    """Parses JSON into builders. Each option returns a new parser."""

    _reader: Reader = _DEFAULTS
    _registry: TypeRegistry = EMPTY

    def usingTypeRegistry(self, registry: TypeRegistry, /) -> Parser:
        """Lets an `Any` hold these types, besides all those of this folder."""
        registry = checked_registry(registry, self._registry)
        return Parser(replace(self._reader, find_type=registry._resolve), registry)

    def ignoringUnknownFields(self) -> Parser:
        """Drops unknown keys and unknown enum values, which are otherwise errors."""
        return replace(self, _reader=replace(self._reader, ignore_unknown=True))

    def merge(self, json: str | Readable, builder: Builder, /) -> None:
        """Sets fields from JSON, which may have comments, 'strings' and bare keys.

        Raises `InvalidProtocolBufferException` if the JSON is malformed, does not fit
        the type, or has a field that the builder has already.
        """
        text = read_text(json, InvalidProtocolBufferException)
        try:
            self._reader.merge(_load(text), writable_pb(builder))
        except JsonError as error:
            raise InvalidProtocolBufferException(str(error)) from None


def _load(text: str) -> Any:
    try:
        return load(text, last_key_wins=True)
    except JsonError:
        return load(_LOOSE.sub(_as_json, text), last_key_wins=True)


def _as_json(match: re.Match[str]) -> str:
    if match["comment"]:
        return re.sub(".", " ", match[0])
    if match["colon"]:
        return f'"{match["word"]}"{match["colon"]}'
    if match["closed"]:
        swaps = {'"': '\\"', "\\'": "'"}
        return (
            '"'
            + re.sub(r'\\.|"', lambda m: swaps.get(m[0], m[0]), match["single"])
            + '"'
        )
    return match[0]
