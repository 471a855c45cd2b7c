"""Extensions, and the messages and builders that have extension ranges."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from ..._shared.loading import folders, pool
from ..._shared.upb import late_extensions
from ..containers.read_only import JavaIterator, ReadOnlyList
from ..descriptors.lookup import describe, upb_field
from ..lang.arguments import ABSENT, wrong_type
from ..lang.exceptions import IllegalArgumentException, UnsupportedOperationException
from .builder import Builder
from .built_extensions import BuiltExtensionReader
from .message import Message

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..descriptors.field import FieldDescriptor

Extended = TypeVar("Extended", contravariant=True)
T = TypeVar("T")


class Extension(Generic[Extended, T]):
    """Names one extension: `message.getExtension(extension)` is its value."""

    __slots__ = ("_full_name", "_key")

    def __init__(self, full_name: str) -> None:
        self._full_name = full_name
        self._key = f"[{full_name}]"

    def getDescriptor(self) -> FieldDescriptor:
        """Returns the descriptor of the extension."""
        descriptor: FieldDescriptor = describe(self._field)
        return descriptor

    def getNumber(self) -> int:
        """Returns its field number."""
        return int(self._field.number)

    def isRepeated(self) -> bool:
        """Returns whether it holds a list."""
        return bool(self._field.is_repeated)

    def getDefaultValue(self) -> T:
        """Returns its value in a message that does not set it."""
        extended = pool.wrapper_class(self._field.containing_type)
        value: T = extended.getDefaultInstance()._get(self._key)
        return value

    def getMessageDefaultInstance(self) -> Message | None:
        """Returns the default instance of its type, or None if that is no message."""
        if self._field.message_type is None:
            return None
        cls: type[Message] = pool.wrapper_class(self._field.message_type)
        return cls.getDefaultInstance()

    def __repr__(self) -> str:
        return f"<Extension {self._full_name}>"

    @property
    def _field(self) -> Any:
        return pool.POOL.FindExtensionByName(self._full_name)


class RepeatedExtension(Extension[Extended, ReadOnlyList[T]]):
    """An extension that holds a list of `T`."""

    __slots__ = ()


class ExtendableOrBuilder(BuiltExtensionReader):
    """Reads extensions. No registry is needed to have parsed them."""

    __slots__ = ()

    def hasExtension(self, extension: Extension[Self, Any], /) -> bool:
        """Returns whether a singular extension is set."""
        return self._has(self._key_of_extension(extension, repeated=False))

    def getExtensionCount(self, extension: RepeatedExtension[Self, Any], /) -> int:
        """Returns the number of elements of a repeated extension."""
        return self._count(self._key_of_extension(extension, repeated=True))

    @overload
    def getExtension(self, extension: Extension[Self, T], /) -> T: ...
    @overload
    def getExtension(
        self, extension: RepeatedExtension[Self, T], index: int, /
    ) -> T: ...
    def getExtension(self, extension: Any, index: int = ABSENT, /) -> Any:
        """Returns the value of an extension, or one element of a repeated one."""
        if index is ABSENT:
            return self._get(self._key_of_extension(extension))
        return self._at(self._key_of_extension(extension, repeated=True), index)

    def getMessageTypedExtensionOrNull(
        self, extension: Extension[Self, T], /
    ) -> T | None:
        """Returns the value of a message extension, or None if it is not set."""
        key = self._key_of_extension(extension, repeated=False)
        value: T | None = self._get(key) if self._has(key) else None
        return value

    def _key_of(self, field: FieldDescriptor, repeated: bool | None = None) -> str:
        if (
            upb_field(field).containing_type is not self._descriptor
            and field.getContainingType() is self.getDescriptor()
        ):
            raise UnsupportedOperationException(
                f"A generated builder cannot write {field}, which is of a built file."
                " Write it in DynamicMessage.newBuilder(message), and merge that in."
            )
        return super()._key_of(field, repeated)

    def _key_of_extension(self, extension: object, repeated: bool | None = None) -> str:
        if not isinstance(extension, Extension):
            raise wrong_type(extension, "an extension")
        field = extension._field
        if field.containing_type is not self._descriptor:
            raise IllegalArgumentException(
                f'Extension is for type "{field.containing_type.full_name}" which '
                f'does not match message type "{self._descriptor.full_name}".'
            )
        if len(folders.joined) > 1:
            late_extensions.refuse_if_missed(self._pb, field)
        if repeated is not None and field.is_repeated != repeated:
            shape = "repeated" if field.is_repeated else "singular"
            raise IllegalArgumentException(f"{field.full_name} is {shape}")
        return extension._key


class FieldEntry:
    """An extension that is set, with its value as reflection has it."""

    def __init__(self, descriptor: FieldDescriptor, value: Any) -> None:
        self._descriptor = descriptor
        self._value = value

    def getDescriptor(self) -> FieldDescriptor:
        """Returns the descriptor of the extension."""
        return self._descriptor

    def getValue(self) -> Any:
        """Returns its value."""
        return self._value


class ExtendableMessage(ExtendableOrBuilder, Message):
    """A message with extension ranges."""

    __slots__ = ()

    def extensionsIterator(self) -> JavaIterator[FieldEntry]:
        """Returns the extensions that are set, in order of number."""
        fields = self.getAllFields()
        return JavaIterator(
            FieldEntry(field, value)
            for field, value in fields.items()
            if field.isExtension()
        )


class ExtendableBuilder(ExtendableOrBuilder, Builder):
    """The builder of a message with extension ranges."""

    __slots__ = ()

    @overload
    def setExtension(
        self, extension: RepeatedExtension[Self, T], values: Iterable[T], /
    ) -> Self: ...
    @overload
    def setExtension(self, extension: Extension[Self, T], value: T, /) -> Self: ...
    @overload
    def setExtension(
        self, extension: RepeatedExtension[Self, T], index: int, value: T, /
    ) -> Self: ...
    def setExtension(self, extension: Any, /, *args: Any) -> Self:
        """Sets an extension, or replaces one element of a repeated one."""
        if len(args) == 2:
            return self._set_at(self._key_of_extension(extension, repeated=True), *args)
        return self._set(self._key_of_extension(extension), *args)

    def addExtension(self, extension: RepeatedExtension[Self, T], value: T, /) -> Self:
        """Appends an element to a repeated extension."""
        return self._add(self._key_of_extension(extension, repeated=True), value)

    def clearExtension(self, extension: Extension[Self, Any], /) -> Self:
        """Clears an extension."""
        return self._clear(self._key_of_extension(extension))
