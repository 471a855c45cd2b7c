"""Java's `Parser`: parsing as an object that can be passed around."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from ..lang.arguments import ABSENT
from .built_extensions import show_built_extensions
from .sources import Input, merge_input, read_delimited, read_source, registry_in

if TYPE_CHECKING:
    from ..._shared.upb.wire import Readable
    from ..descriptors.extension_registry import ExtensionRegistryLite as Registry
    from ..lang.arguments import Bytes
    from .message import Message
    from .sources import Source

M = TypeVar("M", bound="Message", covariant=True)


class Parser(Generic[M]):
    """Parses one type of message. Bad input raises `InvalidProtocolBufferException`."""

    __slots__ = ("_class",)

    def __init__(self, cls: type[M]) -> None:
        self._class = cls

    @overload
    def parseFrom(self, source: Source, registry: Registry = ..., /) -> M: ...
    @overload
    def parseFrom(
        self, data: Bytes, offset: int, length: int, registry: Registry = ..., /
    ) -> M: ...
    def parseFrom(self, source: Any, /, *extra: Any) -> M:
        """Parses all of `source`, which must have every required field."""
        return self.parsePartialFrom(source, *extra)._checked()

    @overload
    def parsePartialFrom(self, source: Source, registry: Registry = ..., /) -> M: ...
    @overload
    def parsePartialFrom(
        self, data: Bytes, offset: int, length: int, registry: Registry = ..., /
    ) -> M: ...
    def parsePartialFrom(self, source: Any, /, *extra: Any) -> M:
        """Parses all of `source`, whether or not it has every required field."""
        return self._parse(read_source(source, extra), registry_in(extra))

    def parseDelimitedFrom(
        self, stream: Readable, registry: Registry = ABSENT, /
    ) -> M | None:
        """Parses the next length-prefixed message; returns None at the end."""
        message = self.parsePartialDelimitedFrom(stream, registry)
        return None if message is None else message._checked()

    def parsePartialDelimitedFrom(
        self, stream: Readable, registry: Registry = ABSENT, /
    ) -> M | None:
        """Is `parseDelimitedFrom` without the check for required fields."""
        given = read_delimited(self._class, stream, registry)
        return None if given is None else self._parse(given, registry)

    def _parse(self, given: Input, registry: Registry) -> M:
        cls = self._class
        if registry is not ABSENT:
            cls = cls._class_for_registry(registry)
        pb = cls._pb_class()
        merge_input(cls, pb, given)
        message = cls._wrap(pb)
        if registry is not ABSENT and registry._built:
            show_built_extensions(message, registry)
        return message
