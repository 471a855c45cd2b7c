"""The arguments of the text and JSON formats: text streams, messages and builders."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol

from .arguments import wrong_type
from .builder import Builder
from .or_builder import MessageOrBuilder


class Readable(Protocol):
    """A text stream to read from, such as a file or `io.StringIO`."""

    def read(self) -> str: ...


class Appendable(Protocol):
    """A text stream to write to, such as a file or `io.StringIO`."""

    def write(self, text: str, /) -> object: ...


def read_text(source: str | Readable, error: Callable[[str], Exception]) -> str:
    """All the text of a string or stream, without a byte order mark."""
    text: Any = source
    if hasattr(text, "read"):
        try:
            text = text.read()
        except UnicodeError as cause:
            raise error(
                f"The input is not in the encoding of its stream: {cause}"
            ) from cause
    if not isinstance(text, str):
        raise wrong_type(text, "str or a text stream")
    return text.removeprefix("\ufeff")


def append(output: Appendable, text: str) -> None:
    """Write `text` to a stream."""
    if not hasattr(output, "write"):
        raise wrong_type(output, "a text stream")
    output.write(text)


def readable_pb(message: MessageOrBuilder) -> Any:
    """The upb message of a message or builder."""
    if not isinstance(message, MessageOrBuilder):
        raise wrong_type(message, "a message or a builder")
    return message._pb


def writable_pb(builder: Builder) -> Any:
    """The upb message of a builder, which no built message shares."""
    if not isinstance(builder, Builder):
        raise wrong_type(builder, "a builder")
    return builder._writable()
