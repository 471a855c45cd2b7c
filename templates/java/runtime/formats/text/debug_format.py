"""Java's `DebugFormat`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

from ...lang.arguments import ABSENT
from .printer import Printer
from .redaction import RedactingPrinter

if TYPE_CHECKING:
    from ...descriptors.field import FieldDescriptor
    from ...message.or_builder import MessageOrBuilder
    from ...unknown.field_set import UnknownFieldSet


class DebugFormat:
    """Prints for logs. It hides unknown values, and fields with `debug_redact`."""

    def __init__(self, single_line: bool) -> None:
        self._printer = Printer(RedactingPrinter(single_line))

    @staticmethod
    def singleLine() -> DebugFormat:
        """Returns the format that parts fields with spaces."""
        return DebugFormat(True)

    @staticmethod
    def multiline() -> DebugFormat:
        """Returns the format that puts each field on a line."""
        return DebugFormat(False)

    @overload
    def toString(self, message: MessageOrBuilder | UnknownFieldSet, /) -> str: ...
    @overload
    def toString(self, field: FieldDescriptor, value: Any, /) -> str: ...
    def toString(self, subject: Any, value: Any = ABSENT, /) -> str:
        """Returns the text of a message, or of one field."""
        if value is ABSENT:
            return self._printer.printToString(subject)
        return self._printer.printFieldToString(subject, value)

    def lazyToString(self, message: MessageOrBuilder | UnknownFieldSet, /) -> LazyText:
        """Returns an object that prints the message only once `str()` asks."""
        return LazyText(self, message)


class LazyText:
    """The debug text of a message, made on demand."""

    def __init__(
        self, form: DebugFormat, message: MessageOrBuilder | UnknownFieldSet
    ) -> None:
        self._format = form
        self._message = message

    def toString(self) -> str:
        """Returns the text."""
        return self._format.toString(self._message)

    __repr__ = toString
