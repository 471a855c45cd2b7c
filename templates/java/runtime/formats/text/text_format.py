"""Java's `TextFormat`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, overload

from ...lang.arguments import Bytes, as_bytes, as_int, wrong_type
from ...lang.escaping import escape_bytes, escape_quotes
from ...lang.exceptions import IllegalArgumentException
from ...message.message import Message
from ...unknown.printer import lay_out, unknown_lines
from ...wire import wire_format
from ...wire.byte_string import ByteString
from ..text_streams import append
from . import errors, literals, parser, printer

if TYPE_CHECKING:
    from ...descriptors.extension_registry import ExtensionRegistryLite as Registry
    from ...descriptors.field import FieldDescriptor
    from ...message.builder import Builder
    from ...message.or_builder import MessageOrBuilder
    from ..text_streams import Appendable, Readable

M = TypeVar("M", bound=Message)

_PARSER = parser.Parser.newBuilder().build()
_Printer: TypeAlias = printer.Printer
_PRINTER = _Printer()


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

    defaultFormatPrinter = printer

    @staticmethod
    def debugFormatPrinter() -> _Printer:
        """Returns a printer that hides what `DebugFormat` does."""
        from .redaction import RedactingPrinter

        return _Printer(RedactingPrinter())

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
        if not hasattr(cls, "_descriptor"):
            raise IllegalArgumentException(
                f"{cls.__name__} is no one type: use TextFormat.merge with a builder"
            )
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
    def printUnknownFieldValue(tag: int, value: Any, output: Appendable, /) -> None:
        """Writes one value of an `UnknownFieldSet.Field`, by the tag's wire type."""
        wire_type = tag & 7
        if wire_type == wire_format.START_GROUP:
            _PRINTER.print(value, output)
        elif wire_type == wire_format.END_GROUP or wire_type > wire_format.FIXED32:
            raise IllegalArgumentException(f"Bad tag: {tag}")
        else:
            line = lay_out(unknown_lines([(0, wire_type, value)]), False)
            append(output, line.removeprefix("0: ").removesuffix("\n"))

    @staticmethod
    def unsignedToString(number: int, /) -> str:
        """Returns the digits of an unsigned number. A negative one must be a `long`."""
        number = as_int(number)
        if -(2**31) <= number < 0:
            raise IllegalArgumentException(
                f"{number} may be Java's int or its long, which print differently; pass"
                " number % 2**32 or number % 2**64"
            )
        return str(number % 2**64)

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
