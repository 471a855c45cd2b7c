"""Messages of any type that has a descriptor.

Each type has a subclass, which works as a generated class without accessors does.
"""

# pyright: reportIncompatibleVariableOverride=false

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeAlias, cast, overload

from ..._shared.loading.pool import public
from ..._shared.upb.reflection import is_map
from ..descriptors.lookup import upb_field, upb_oneof
from ..descriptors.message import Descriptor
from ..lang.arguments import ABSENT, Bytes, wrong_type
from ..lang.exceptions import ClassCastException, IllegalArgumentException
from . import builder, crossing, dynamic_classes
from .built_extensions import BuiltExtensionReader
from .map_entries import MapEntry, _EntryBuilder
from .message import Message
from .or_builder import MessageOrBuilder, reflected_key
from .rehoming import move_to_class

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..descriptors.extension_registry import ExtensionRegistryLite as Registry
    from ..descriptors.field import FieldDescriptor
    from ..descriptors.file import FileDescriptor
    from ..descriptors.message import OneofDescriptor
    from .sources import Source


class DynamicOrBuilder(BuiltExtensionReader):
    """Takes the descriptors of a type, though its upb message may be of a copy."""

    __slots__ = ()

    _pool: Any

    def _key_of(self, field: FieldDescriptor, repeated: bool | None = None) -> str:
        upb = upb_field(field)
        if not crossing.is_same_type(upb.containing_type, self._descriptor):
            raise IllegalArgumentException(
                "FieldDescriptor does not match message type."
            )
        if repeated is not None and upb.is_repeated != repeated:
            shape = "repeated" if upb.is_repeated else "singular"
            raise IllegalArgumentException(f"{upb.full_name} is {shape}")
        return reflected_key(upb)

    def _which(self, oneof: OneofDescriptor) -> str | None:
        upb = upb_oneof(oneof)
        if not crossing.is_same_type(upb.containing_type, self._descriptor):
            raise IllegalArgumentException(
                "OneofDescriptor does not match message type."
            )
        name: str | None = self._pb.WhichOneof(upb.name)
        return name


class DynamicBuilder(DynamicOrBuilder, builder.Builder):
    """Collects the fields of a `DynamicMessage`."""

    __slots__ = ()

    if TYPE_CHECKING:

        def build(self) -> DynamicMessage: ...
        def buildPartial(self) -> DynamicMessage: ...
        def getDefaultInstanceForType(self) -> DynamicMessage: ...

    def mergeFrom(self, source: Any, /, *extra: Any) -> Self:
        """Merges in a message with the same descriptor, or its wire bytes."""
        self._learn_from([source])
        return super().mergeFrom(source, *extra)

    def setField(self, field: FieldDescriptor, value: Any, /) -> Self:
        """Sets a field to a value of the kind that `getField` returns."""
        holds_messages = upb_field(field).message_type is not None
        if holds_messages and field.isRepeated() and isinstance(value, Iterable):
            value = list(value)
            self._learn_from(value)
        else:
            self._learn_from([value])
        with _wrong_type_as_in_java():
            return super().setField(field, value)

    def setRepeatedField(
        self, field: FieldDescriptor, index: int, value: Any, /
    ) -> Self:
        """Replaces one element of a repeated field."""
        self._learn_from([value])
        with _wrong_type_as_in_java():
            return super().setRepeatedField(field, index, value)

    def addRepeatedField(self, field: FieldDescriptor, value: Any, /) -> Self:
        """Appends an element to a repeated field."""
        self._learn_from([value])
        with _wrong_type_as_in_java():
            return super().addRepeatedField(field, value)

    def newBuilderForField(self, field: FieldDescriptor, /) -> DynamicBuilder:
        """Returns a new, unattached builder for the type of a message field."""
        if upb_field(field).message_type is None:
            raise IllegalArgumentException(
                "newBuilderForField is only valid for fields with message type."
            )
        return cast("DynamicBuilder", super().newBuilderForField(field))

    def _key_of(self, field: FieldDescriptor, repeated: bool | None = None) -> str:
        key = super()._key_of(field, repeated)
        if field._upb.is_extension:
            self._learn([field.getFile()])
        return key

    def _key_of_parent(self, field: FieldDescriptor, repeated: bool) -> str:
        return super()._key_of_parent(field, repeated or is_map(upb_field(field)))

    def _use_registry(self, registry: Registry, data: Bytes = b"") -> None:
        cls = dynamic_classes.class_for_registry(self._descriptor, registry)
        if cls is not self._message_class:
            self._learn(dynamic_classes.files_in(registry, self._descriptor))

    def _learn_from(self, values: list[Any]) -> None:
        """Get to know the extensions that messages of other pools hold."""
        own = self._descriptor.file.pool
        for each in values:
            if isinstance(each, MessageOrBuilder) and each._descriptor.file.pool != own:
                self._learn(list(crossing.extension_files(each._pb)))

    def _learn(self, files: list[FileDescriptor]) -> None:
        if not all(crossing.holds(self._descriptor, file) for file in files):
            move_to_class(self, files)


@public("com.google.protobuf:DynamicMessage")
class DynamicMessage(DynamicOrBuilder, Message):
    """A message whose type is given by a `Descriptor`. Reflection reads its fields."""

    __slots__ = ()

    Builder: TypeAlias = DynamicBuilder

    if TYPE_CHECKING:

        def toBuilder(self) -> DynamicBuilder: ...
        def newBuilderForType(self) -> DynamicBuilder: ...
        def getDefaultInstanceForType(self) -> DynamicMessage: ...

    # A type's own subclass also takes the arguments that a generated class takes.

    @classmethod
    def getDefaultInstance(cls, type: Descriptor = ABSENT, /) -> DynamicMessage:
        """Returns the message of a type that has no field set."""
        default: DynamicMessage = cls._class_for(type)._default
        return default

    @classmethod
    def newBuilder(cls, type: Descriptor | Message = ABSENT, /) -> DynamicBuilder:
        """Returns an empty builder of a type, or one that starts as a message."""
        start: Any = type if isinstance(type, Message) else cls.getDefaultInstance(type)
        own = dynamic_classes.class_of(start._descriptor)
        made: DynamicBuilder = own.Builder._over(start._pb)
        return made

    @overload  # type: ignore[override]
    @classmethod
    def parseFrom(cls, type: Descriptor, source: Source, /) -> DynamicMessage: ...
    @overload
    @classmethod
    def parseFrom(
        cls, type: Descriptor, source: Source, registry: Registry, /
    ) -> DynamicMessage: ...
    @classmethod
    def parseFrom(  # pyright: ignore[reportIncompatibleMethodOverride]
        cls, type: Any, source: Any = ABSENT, registry: Any = ABSENT, /
    ) -> Any:
        """Parses bytes, or all of a stream, as a message of a type.

        Raises `InvalidProtocolBufferException` if the input is malformed or lacks a
        required field.
        """
        # Quicker than `isinstance`, which shows on a small message.
        if type.__class__ is Descriptor and registry is ABSENT:
            parse = type._parse_dynamic
            if parse is not None:
                return parse(source)
        if cls is not DynamicMessage and not isinstance(type, Descriptor):
            return cls.parser().parseFrom(type, source)
        own = cls._class_for(type)
        as_generated: Any = super(DynamicMessage, own)
        type._parse_dynamic = as_generated.parseFrom
        return own.parser().parseFrom(source, registry)

    @classmethod
    def _class_for_registry(cls, registry: Registry) -> Any:
        return dynamic_classes.class_for_registry(cls._descriptor, registry)

    @classmethod
    def _class_for(cls, type: object) -> Any:
        if type is ABSENT and cls is not DynamicMessage:
            return cls
        if not isinstance(type, Descriptor):
            raise wrong_type(type, "the Descriptor of a message", Message)
        return dynamic_classes.class_of(type._upb)

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(
            "cannot pickle a DynamicMessage: store toByteArray() and its descriptors"
        )


class _DynamicEntryBuilder(DynamicBuilder, _EntryBuilder):
    __slots__ = ()


class DynamicEntry(DynamicMessage, MapEntry):  # type: ignore[misc]
    """The entry of a map in a dynamic message."""

    __slots__ = ()

    Builder: TypeAlias = _DynamicEntryBuilder


@contextlib.contextmanager
def _wrong_type_as_in_java() -> Iterator[None]:
    try:
        yield
    except ClassCastException as error:
        raise IllegalArgumentException(
            f"Wrong object type used with protocol message reflection: {error}"
        ) from None
