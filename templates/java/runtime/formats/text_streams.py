"""The arguments of the text and JSON formats: text streams, messages and builders."""

from __future__ import annotations

import errno
import io
import os
from collections.abc import Callable
from typing import Any, Protocol

from ..lang.arguments import wrong_type
from ..message.builder import Builder
from ..message.message import Message
from ..message.or_builder import MessageOrBuilder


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
        _check_blocks(text)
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
    _check_blocks(output)
    output.write(text)


def _check_blocks(stream: Any) -> None:
    """Python's text files lose data, without a word, when they would have to wait."""
    try:
        blocks = os.get_blocking(stream.fileno())
    except (AttributeError, OSError):
        return  # It has no file descriptor, so it cannot be non-blocking.
    # A socket with a timeout waits by itself, though its descriptor does not.
    layer = getattr(stream, "buffer", None)
    if not blocks and isinstance(getattr(layer, "raw", layer), io.FileIO):
        raise BlockingIOError(
            errno.EAGAIN, "The text stream does not block. Use a blocking stream."
        )


def readable_pb(message: MessageOrBuilder) -> Any:
    """The upb message of a message or builder."""
    if not isinstance(message, MessageOrBuilder):
        raise wrong_type(message, "a message or a builder", Message)
    return message._shown()._pb


def merge_text(builder: Builder, text: str, merge: Callable[[Any], object]) -> None:
    """Have `merge` parse `text` into the upb message of a builder."""
    if not isinstance(builder, Builder):
        raise wrong_type(builder, "a builder")
    builder._merge_by(merge, len(text))
