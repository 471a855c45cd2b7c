"""`TextFormat.Parser`."""

from __future__ import annotations

import enum
from dataclasses import replace
from typing import TYPE_CHECKING, Any, overload

from ...descriptors.type_registry import EMPTY, TypeRegistry, checked_registry
from ...lang.arguments import check_registry, wrong_type
from ...lang.java_enum import JavaEnum
from ...message.builder import Builder as MessageBuilder
from ..text_streams import Readable, merge_text, read_text
from .errors import ParseException
from .grammar import Merger, Options

if TYPE_CHECKING:
    from ...descriptors.extension_registry import ExtensionRegistryLite as Registry


class Parser:
    """Parses the text format into builders."""

    class SingularOverwritePolicy(JavaEnum):
        """What a second value does to a field that is not repeated."""

        ALLOW_SINGULAR_OVERWRITES = enum.auto()
        FORBID_SINGULAR_OVERWRITES = enum.auto()

    def __init__(self, options: Options) -> None:
        self._options = options

    @staticmethod
    def newBuilder() -> Parser.Builder:
        """Returns a builder with the default options."""
        return Parser.Builder()

    @overload
    def merge(self, text: str | Readable, builder: MessageBuilder, /) -> None: ...
    @overload
    def merge(
        self, text: str | Readable, registry: Registry, builder: MessageBuilder, /
    ) -> None: ...
    def merge(self, text: str | Readable, /, *rest: Any) -> None:
        """Merges text into a builder, or raises `TextFormat.ParseException`."""
        builder = after_registry(rest)
        whole = read_text(text, ParseException)
        if (
            len(rest) == 2
            and rest[0] is not None
            and isinstance(builder, MessageBuilder)
        ):
            check_registry(rest[0])
            builder._use_registry(rest[0])
        merge_text(builder, whole, lambda pb: Merger(whole, self._options).merge(pb))

    class Builder:
        """Collects the options of a parser."""

        def __init__(self) -> None:
            self._options = Options()

        def setTypeRegistry(self, registry: TypeRegistry, /) -> Parser.Builder:
            """Lets an `Any` hold these types, besides all those of this folder."""
            return self._set(registry=checked_registry(registry, EMPTY))

        def setAllowUnknownFields(self, allow: bool, /) -> Parser.Builder:
            """Skips unknown fields and extensions, which are otherwise errors."""
            return self._set(allow_unknown_fields=allow)

        def setAllowUnknownExtensions(self, allow: bool, /) -> Parser.Builder:
            """Skips unknown extensions, which are otherwise errors."""
            return self._set(allow_unknown_extensions=allow)

        def setSingularOverwritePolicy(
            self, policy: Parser.SingularOverwritePolicy, /
        ) -> Parser.Builder:
            """Sets whether a field that is not repeated may be given twice."""
            if not isinstance(policy, Parser.SingularOverwritePolicy):
                raise wrong_type(policy, "a SingularOverwritePolicy")
            forbidding = Parser.SingularOverwritePolicy.FORBID_SINGULAR_OVERWRITES
            return self._set(forbid_overwrites=policy is forbidding)

        def setRecursionLimit(self, limit: int, /) -> Parser.Builder:
            """Sets how deep messages may nest; 100 by default."""
            return self._set(recursion_limit=limit)

        def build(self) -> Parser:
            """Returns the parser."""
            return Parser(self._options)

        def _set(self, **options: Any) -> Parser.Builder:
            self._options = replace(self._options, **options)
            return self


def after_registry(arguments: tuple[Any, ...]) -> Any:
    """The last argument. An extension registry may come first."""
    if len(arguments) not in (1, 2):
        raise TypeError(f"expected 2 or 3 arguments, got {len(arguments) + 1}")
    return arguments[-1]
