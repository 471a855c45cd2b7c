"""`JsonFormat.Parser`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from ...._shared.proto_json.syntax import JsonError, load
from ...._shared.scalars import long_text
from ...descriptors.type_registry import EMPTY, TypeRegistry, checked_registry
from ...lang.exceptions import (
    InvalidProtocolBufferException,
)
from ...message.json_rules import READER, JavaReader
from ..text_streams import Readable, merge_text, read_text

if TYPE_CHECKING:
    from ...message.builder import Builder

# What Java takes beyond JSON. A construct that is left open runs to the end of the
# text, so that no part is scanned twice.
_LOOSE = re.compile(
    r"""  (?P<quote>["'])
        | (?P<comment>(?://|\#)[^\r\n]*|/\*.*?\*/) | /\*.*
        | (?P<word>[\w@$.+-]+)(?P<colon>\s*:)?""",
    re.VERBOSE | re.DOTALL,
)
_LINE = re.compile(".+")
_ESCAPE_OR_QUOTE = re.compile(r'\\.|"')
_JSON_ESCAPES = {'"': '\\"', "\\'": "'"}


@dataclass(frozen=True, eq=False, repr=False)
class Parser:
    """Parses JSON into builders. Each option returns a new parser."""

    _reader: JavaReader = READER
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
            value = _load(text)
            merge_text(builder, text, lambda pb: self._merge_value(value, pb))
        except JsonError as error:
            from .causes import cause_of

            raise InvalidProtocolBufferException(str(error)) from cause_of(error)

    def _merge_value(self, value: Any, pb: Any) -> None:
        is_empty = pb == type(pb)()
        read = self._reader.read_quickly(value, type(pb)) if is_empty else None
        if read is None:
            self._reader.merge(value, pb)
        else:
            pb.CopyFrom(read)


def _load(text: str) -> Any:
    try:
        return load(text, lenient=True)
    except JsonError:
        return load(long_text.join("", _as_json(text)), lenient=True)


def _as_json(text: str) -> Iterator[str]:
    """The text in pieces, with what only Java takes rewritten."""
    done = 0
    while match := _LOOSE.search(text, done):
        start, end = match.span()
        if match["quote"]:
            end, is_closed = long_text.quoted_end(text, start, multiline=True)
            if not is_closed:
                break
            piece = f'"{_with_json_escapes(text[start + 1 : end - 1])}"'
        elif match["comment"]:
            piece = long_text.sub(_LINE, lambda line: " " * len(line[0]), match[0])
        elif match["colon"]:
            piece = f'"{match["word"]}"{match["colon"]}'
        else:
            piece = match[0]
        yield text[done:start] + piece
        done = end
    yield text[done:]


def _with_json_escapes(text: str) -> str:
    return long_text.sub(
        _ESCAPE_OR_QUOTE, lambda match: _JSON_ESCAPES.get(match[0], match[0]), text
    )
