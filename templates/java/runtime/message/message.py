"""The base of every message."""

from __future__ import annotations

import copyreg
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from google.protobuf.message import DecodeError

from ..._shared.loading import pool
from ..._shared.upb import wire
from ..._shared.upb.reachability import serializer_for
from ..lang.arguments import ABSENT, checked_index, wrong_type
from ..lang.exceptions import UninitializedMessageException
from ..wire.byte_string import ByteString
from . import builder
from .convertible import Convertible
from .fields import FieldTable
from .frozen_readers import Reader, reader_for
from .or_builder import MessageOrBuilder
from .required import missing_fields
from .sources import refusal
from .utf8_checks import CHECKED, check_utf8

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..descriptors.extension_registry import ExtensionRegistryLite as Registry
    from ..wire.coded_output import CodedOutputStream
    from .parser import Parser
    from .sources import Source

__all__ = ["Message", "MessageOrBuilder"]

_new = object.__new__


class Message(Convertible):
    """An immutable, hashable message. `toBuilder()` starts a changed copy."""

    __slots__ = ("_kept",)

    Builder: TypeAlias = builder.Builder

    _default: ClassVar[Any]
    _parse: ClassVar[Any]
    _parser: ClassVar[Parser[Any] | None] = None
    _readers: ClassVar[dict[str, Reader]]

    _kept: dict[str, Any] | None
    """What has been read or computed so far; none of it can go out of date."""

    @classmethod
    def getDefaultInstance(cls) -> Self:
        """Returns the message that has no field set."""
        default: Self = cls._default
        return default

    @classmethod
    def newBuilder(cls, prototype: Any = ABSENT, /) -> builder.Builder:
        """Returns a builder that is empty, or starts as `prototype`."""
        if prototype is not ABSENT:
            return cls.Builder._over(cls.Builder._contents_of(prototype))
        empty = _new(cls.Builder)
        empty._pb = cls._pb_class()
        empty._guarded = False
        empty._links = None
        return empty

    @classmethod
    def parser(cls) -> Parser[Self]:
        """Returns the parser of this type."""
        if cls._parser is None:
            from .parser import Parser

            cls._parser = Parser(cls)
        return cls._parser

    @classmethod
    def parseFrom(cls, source: Source, registry: Registry = ABSENT, /) -> Self:
        """Parses bytes, or all of a binary stream or of a `CodedInputStream`.

        Raises `InvalidProtocolBufferException` if the input is malformed or lacks a
        required field.
        """
        if type(source) is not bytes or registry is not ABSENT:
            return cls.parser().parseFrom(source, registry)
        message = _new(cls)
        message._kept = None
        try:
            if CHECKED and cls._may_need_utf8_check:
                cls._check_utf8(source)
            message._pb = cls._parse(source)
        except DecodeError as error:
            raise refusal(cls, source, str(error)) from None
        return message._checked() if cls._may_lack_fields else message

    @classmethod
    def parseDelimitedFrom(
        cls, stream: wire.Readable, registry: Registry = ABSENT, /
    ) -> Self | None:
        """Parses the next length-prefixed message; returns None at the end."""
        return cls.parser().parseDelimitedFrom(stream, registry)

    def toBuilder(self) -> builder.Builder:
        """Returns a builder that starts with the fields of this message."""
        return self.Builder._over(self._pb)

    def newBuilderForType(self) -> builder.Builder:
        """Returns an empty builder of this type."""
        return self.newBuilder()

    def getParserForType(self) -> Parser[Self]:
        """Returns the parser of this type."""
        return self.parser()

    def getSerializedSize(self) -> int:
        """Returns the length of `toByteArray()`."""
        kept = self._keep()
        if "#size" not in kept:
            kept["#size"] = len(self._pb.SerializePartialToString())
        size: int = kept["#size"]
        return size

    def toByteArray(self) -> bytes:
        """Returns the wire bytes. Maps give the same bytes in every process."""
        return self._serialize(self._pb)

    def toByteString(self) -> ByteString:
        """Returns the wire bytes."""
        return ByteString(self.toByteArray())

    def writeTo(self, output: wire.Writable | CodedOutputStream, /) -> None:
        """Writes the wire bytes to a binary stream or a `CodedOutputStream`."""
        # A coded stream writes the fields itself, as it may be set to sort them. It is
        # known by its method, so that writing to a file does not load its module.
        if write_fields := getattr(output, "writeGroupNoTag", None):
            write_fields(self)
        else:
            _write(output, self.toByteArray())

    def writeDelimitedTo(self, output: wire.Writable, /) -> None:
        """Writes the length of the wire bytes as a varint, and then the bytes."""
        data = self.toByteArray()
        _write(output, wire.encode_varint(len(data)) + data)

    def equals(self, other: object, /) -> bool:
        """Returns whether `other` has the same type, fields and unknown fields."""
        if not isinstance(other, Message):
            return False
        if type(other) is not type(self):
            if other._descriptor.full_name != self._descriptor.full_name:
                return False
            from .crossing import are_equal

            return are_equal(self, other)
        return self._pb is other._pb or bool(self._pb == other._pb)

    def hashCode(self) -> int:
        """Returns a hash that agrees with `equals`."""
        kept = self._keep()
        if "#hash" not in kept:
            from .hashing import hash_of

            kept["#hash"] = hash_of(self._pb)
        code: int = kept["#hash"]
        return code

    def __eq__(self, other: object) -> bool:
        return self.equals(other) if isinstance(other, Message) else NotImplemented

    def __hash__(self) -> int:
        return self.hashCode()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle writes this function as an opcode, so only the class is named.
        new = copyreg.__newobj__  # type: ignore[attr-defined]
        return new, (type(self),), self.toByteArray()

    def __setstate__(self, data: bytes) -> None:
        """Unlike parsing, it takes strings that fail Java's check for UTF-8."""
        self._kept = None
        try:
            self._pb = self._pb_class.FromString(data)
        except DecodeError as error:
            raise refusal(type(self), data, str(error)) from None

    @classmethod
    def _bind(cls, descriptor: Any) -> None:
        cls.Builder.__module__ = cls.__module__
        cls.Builder.__qualname__ = f"{cls.__qualname__}.Builder"
        pb_class = pool.message_class(descriptor)
        interface = cls._interface()
        interface._descriptor = descriptor
        interface._pb_class = pb_class
        interface._message_class = cls
        interface._fields = FieldTable(descriptor)
        interface._is_set = staticmethod(pb_class.HasField)
        cls._default = cls._wrap(pb_class())
        cls._parse = pb_class.FromString
        cls._readers = {}
        # Bound once here, and not on each call.
        cls.newBuilder = staticmethod(cls.newBuilder)  # type: ignore[method-assign]
        cls.parseFrom = staticmethod(cls.parseFrom)  # type: ignore[method-assign]

    @classmethod
    def _bind_oneof(cls, name: str, cases: dict[str | None, Any]) -> None:
        interface = cls._interface()
        interface._cases = {**interface._cases, name: cases}
        interface._which_oneof = staticmethod(cls._pb_class.WhichOneof)

    @classmethod
    def _interface(cls) -> Any:
        """The `XOrBuilder` that this class shares with its builder."""
        return next(base for base in cls.__bases__ if base in cls.Builder.__bases__)

    @classmethod
    def _check_utf8(cls, data: bytes) -> None:
        if not check_utf8(cls._pb_class, data):
            cls._may_need_utf8_check = False

    @classmethod
    def _serialize(cls, pb: Any) -> bytes:
        """Replaces itself, since choosing the function takes a walk over types."""
        serialize = serializer_for(cls._pb_class)
        cls._serialize = staticmethod(serialize)  # type: ignore[assignment]
        return serialize(pb)

    @classmethod
    def _wrap(cls, pb: Any) -> Self:
        """Takes over a upb message, which must never change again."""
        message = _new(cls)
        message._pb = pb
        message._kept = None
        return message

    def _deterministic_bytes(self) -> bytes:
        from .deterministic import deterministic_bytes

        return deterministic_bytes(self._pb)

    def _checked(self) -> Self:
        """This message, if parsing may return it."""
        if self.isInitialized():
            return self
        error = UninitializedMessageException(missing_fields(self._pb))
        raise error.asInvalidProtocolBufferException().setUnfinishedMessage(self)

    @classmethod
    def _class_for_registry(cls, registry: Registry) -> type[Self]:
        """The class that parses with a registry."""
        return cls

    def _shown(self) -> MessageOrBuilder:
        return self if self._kept is None else self._kept.get("#shown", self)

    def _keep(self) -> dict[str, Any]:
        if self._kept is None:
            self._kept = {}
        return self._kept

    def _get(self, field: str) -> Any:
        kept = self._kept
        if kept is None:
            kept = self._kept = {}
        elif field in kept:
            return kept[field]
        try:
            read = self._readers[field]
        except KeyError:
            read = self._readers[field] = reader_for(self._fields[field])
        value = kept[field] = read(self._pb)
        return value

    def _at(self, field: str, index: int) -> Any:
        items = self._get(field)._items
        if type(index) is not int or not 0 <= index < len(items):
            index = checked_index(index, len(items))
        return items[index]


def _write(output: Any, data: bytes) -> None:
    if not hasattr(output, "write"):
        raise wrong_type(output, "a binary stream")
    wire.write_all(output, data)
