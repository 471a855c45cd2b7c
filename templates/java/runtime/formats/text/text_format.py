"""Java's `TextFormat`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, overload

from ...lang.arguments import Bytes, as_bytes, wrong_type
from ...lang.escaping import escape_bytes, escape_quotes
from ...message.message import Message
from ...wire.byte_string import ByteString
from . import errors, literals, parser, printer

if TYPE_CHECKING:
    from ...descriptors.extension_registry import ExtensionRegistryLite as Registry
    from ...descriptors.field import FieldDescriptor
    from ...message.builder import Builder
    from ...message.or_builder import MessageOrBuilder
    from ..text_streams import Appendable, Readable

M = TypeVar("M", bound=Message)

_PARSER = parser.Parser.newBuilder().build()
_PRINTER = printer.Printer()


class TextFormat:
    """Converts messages to and from the text format."""

    InvalidEscapeSequenceException: TypeAlias = errors.InvalidEscapeSequenceException
    ParseException: TypeAlias = errors.ParseException
    Parser: TypeAlias = parser.Parser
    Printer: TypeAlias = printer.Printer

    @staticmethod
    def getParser() -> parser.Parser:
        """Returns the parser with the default options."""
        return _PARSER

    @staticmethod
    def printer() -> printer.Printer:
        """Returns the printer with the default options, those of `toString()`."""
        return _PRINTER

    @overload
    @staticmethod
    def merge(text: str | Readable, builder: Builder, /) -> None: ...
    @overload
    @staticmethod
    def merge(
        text: str | Readable, registry: Registry, builder: Builder, /
    ) -> None: ...
    @staticmethod
    def merge(text: str | Readable, /, *rest: Any) -> None:
        """Merges text into a builder, or raises `TextFormat.ParseException`."""
        _PARSER.merge(text, *rest)

    @overload
    @staticmethod
    def parse(text: str, cls: type[M], /) -> M: ...
    @overload
    @staticmethod
    def parse(text: str, registry: Registry, cls: type[M], /) -> M: ...
    @staticmethod
    def parse(text: str, /, *rest: Any) -> Any:
        """Returns the message of a text, which must have every required field."""
        cls = parser.after_registry(rest)
        if not (isinstance(cls, type) and issubclass(cls, Message)):
            raise wrong_type(cls, "a message class")
        builder = cls.getDefaultInstance().newBuilderForType()
        _PARSER.merge(text, builder)
        return builder.build()

    @staticmethod
    def shortDebugString(message: MessageOrBuilder, /) -> str:
        """Returns the text of a message on one line."""
        return _PRINTER.shortDebugString(message)

    @staticmethod
    def print(message: MessageOrBuilder, output: Appendable, /) -> None:
        """Writes the text of a message to a text stream."""
        _PRINTER.print(message, output)

    @staticmethod
    def printUnicode(message: MessageOrBuilder, output: Appendable, /) -> None:
        """As `print`, but leaves text outside ASCII as it is."""
        _PRINTER.escapingNonAscii(False).print(message, output)

    @staticmethod
    def printToString(message: MessageOrBuilder, /) -> str:
        """Returns the text of a message."""
        return _PRINTER.printToString(message)

    @staticmethod
    def printToUnicodeString(message: MessageOrBuilder, /) -> str:
        """As `printToString`, but leaves text outside ASCII as it is."""
        return _PRINTER.escapingNonAscii(False).printToString(message)

    @staticmethod
    def printFieldValue(
        field: FieldDescriptor, value: Any, output: Appendable, /
    ) -> None:
        """Writes one value or element of a field, without the field's name."""
        _PRINTER.printFieldValue(field, value, output)

    @staticmethod
    def escapeBytes(data: Bytes, /) -> str:
        """Returns bytes as they stand between the quotes of a string."""
        return escape_bytes(as_bytes(data))

    @staticmethod
    def unescapeBytes(text: str, /) -> ByteString:
        """Undoes `escapeBytes`, or raises `InvalidEscapeSequenceException`."""
        return ByteString(literals.unescape(text))

    @staticmethod
    def escapeDoubleQuotesAndBackslashes(text: str, /) -> str:
        """Returns the text with a backslash before each of those."""
        return escape_quotes(text)
