"""Java's exceptions. Each is also the Python exception that fits its cause."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from google.protobuf.message import DecodeError

if TYPE_CHECKING:
    from ...com.google.protobuf import Message


class _Throwable(Exception):
    def getMessage(self) -> str | None:
        """Returns the text of the exception, or None if it has none."""
        return str(self) if self.args else None

    def getCause(self) -> BaseException | None:
        """Returns the exception that led to this one, or None."""
        return self.__cause__

    def printStackTrace(self) -> None:
        """Prints the exception and its traceback to standard error."""
        import traceback

        traceback.print_exception(self)


class RuntimeException(_Throwable):
    """The base of the exceptions that Java does not check."""


class IOException(_Throwable, OSError):
    """Reading or writing failed."""


class UnsupportedEncodingException(IOException, LookupError):
    """No charset has this name, or Java's result for it is not known."""


class InvalidProtocolBufferException(IOException, DecodeError):
    """The input is malformed, cut short or lacks a required field."""

    _unfinished: Message | None = None

    def setUnfinishedMessage(self, message: Message) -> InvalidProtocolBufferException:
        """Attaches what was parsed before the error."""
        self._unfinished = message
        return self

    def getUnfinishedMessage(self) -> Message | None:
        """Returns what was parsed before the error, if it was attached."""
        return self._unfinished

    def unwrapIOException(self) -> OSError:
        """Returns the I/O error behind this exception, or else the exception."""
        return self.__cause__ if isinstance(self.__cause__, OSError) else self


class UninitializedMessageException(RuntimeException, RuntimeError):
    """A message was built while required fields were missing."""

    def __init__(self, missing_fields: Iterable[str]) -> None:
        self._missing = tuple(missing_fields)
        super().__init__("Message missing required fields: " + ", ".join(self._missing))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._missing,)

    def getMissingFields(self) -> list[str]:
        """Returns the path of each missing field, such as `items[0].name`."""
        return list(self._missing)

    def asInvalidProtocolBufferException(self) -> InvalidProtocolBufferException:
        """Returns the exception that parsing raises for the same fields."""
        return InvalidProtocolBufferException(str(self))


class IllegalArgumentException(RuntimeException, ValueError):
    """An argument has the right type but a value that is not allowed."""


class IllegalStateException(RuntimeException, RuntimeError):
    """The object cannot answer this call in its present state."""


class IndexOutOfBoundsException(RuntimeException, IndexError):
    """An index is negative or past the end."""


class NullPointerException(RuntimeException, TypeError):
    """None was given where a value is needed."""


class UnsupportedOperationException(RuntimeException, TypeError):
    """The object does not offer this operation, such as changing a read-only list."""


class ClassCastException(RuntimeException, TypeError):
    """An argument has the wrong type."""


class NoSuchElementException(RuntimeException, LookupError):
    """An iterator has no more elements."""


class ArithmeticException(RuntimeException, OverflowError):
    """A result does not fit Java's `long`."""


class ParseException(_Throwable, ValueError):
    """A text is no timestamp or duration."""
