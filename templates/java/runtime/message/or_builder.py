"""What messages and builders share: reading fields, by name or by descriptor."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

from ..._shared.upb.reachability import may_lack_fields
from ..._shared.upb.reflection import is_set
from ..containers.read_only import ReadOnlyList, ReadOnlyMap
from ..descriptors.lookup import describe, upb_field, upb_oneof
from ..lang.arguments import ABSENT
from ..lang.exceptions import IllegalArgumentException, UnsupportedOperationException
from .required import missing_fields

if TYPE_CHECKING:
    from ..descriptors.field import FieldDescriptor
    from ..descriptors.message import Descriptor, OneofDescriptor
    from ..unknown.field_set import UnknownFieldSet
    from .fields import FieldTable
    from .message import Message


class MessageOrBuilder:
    """The base of every message and of every builder."""

    __slots__ = ("_pb",)

    _pb: Any
    """The upb message that holds the fields."""

    # `Message._bind` sets these on each `XOrBuilder`, for `X` and `X.Builder` alike.
    _descriptor: ClassVar[Any]
    _pb_class: ClassVar[Any]
    _message_class: ClassVar[Any]
    _fields: ClassVar[FieldTable]
    _cases: ClassVar[dict[str, Any]] = {}
    # upb's `HasField` and `WhichOneof`, which are slow to look up on a message.
    _is_set: ClassVar[Any]
    _which_oneof: ClassVar[Any] = None
    _may_lack_fields: ClassVar[bool] = True

    def __init__(self, *args: NoReturn, **fields: NoReturn) -> None:
        name = type(self).__qualname__.removesuffix(".Builder")
        raise TypeError(f"there is no public constructor; use {name}.newBuilder()")

    @classmethod
    def getDescriptor(cls) -> Descriptor:
        """Returns the descriptor of this type."""
        descriptor: Descriptor = describe(cls._descriptor)
        return descriptor

    def getDescriptorForType(self) -> Descriptor:
        """Returns the descriptor of this type."""
        return self.getDescriptor()

    def getDefaultInstanceForType(self) -> Message:
        """Returns the message of this type that has no field set."""
        default: Message = self._message_class.getDefaultInstance()
        return default

    def isInitialized(self) -> bool:
        """Returns whether every required field is set, at any depth."""
        if not may_lack_fields(self._descriptor):
            # Lets `build` and `parseFrom` skip this call from now on.
            type(self)._may_lack_fields = False
            return True
        return bool(self._pb.IsInitialized())

    def findInitializationErrors(self) -> ReadOnlyList[str]:
        """Returns the path of each required field that is not set."""
        return ReadOnlyList(missing_fields(self._pb))

    def getInitializationErrorString(self) -> str:
        """Returns the paths of the missing required fields, joined by commas."""
        return ", ".join(missing_fields(self._pb))

    def getAllFields(self) -> ReadOnlyMap[FieldDescriptor, Any]:
        """Returns the value of each field that is set, in order of number."""
        listed = (field for field, _ in self._shown()._pb.ListFields())
        in_order = sorted(listed, key=lambda field: field.number)
        fields: list[FieldDescriptor] = [describe(field) for field in in_order]
        return ReadOnlyMap({field: self.getField(field) for field in fields})

    def hasField(self, field: FieldDescriptor, /) -> bool:
        """Returns whether a singular field is set or, lacking presence, not zero."""
        return self._has(self._key_of(field, repeated=False))

    def getField(self, field: FieldDescriptor, /) -> Any:
        """Returns a field's value: a descriptor for an enum, entries for a map."""
        return self._get(self._key_of(field))

    def getRepeatedFieldCount(self, field: FieldDescriptor, /) -> int:
        """Returns the number of elements of a repeated field."""
        return self._count(self._key_of(field, repeated=True))

    def getRepeatedField(self, field: FieldDescriptor, index: int, /) -> Any:
        """Returns one element of a repeated field."""
        return self._at(self._key_of(field, repeated=True), index)

    def hasOneof(self, oneof: OneofDescriptor, /) -> bool:
        """Returns whether a member of the oneof is set."""
        return self._which(oneof) is not None

    def getOneofFieldDescriptor(
        self, oneof: OneofDescriptor, /
    ) -> FieldDescriptor | None:
        """Returns the member of the oneof that is set, or None."""
        name = self._which(oneof)
        return None if name is None else describe(self._descriptor.fields_by_name[name])

    def getUnknownFields(self) -> UnknownFieldSet:
        """Returns the fields that were parsed but that the schema does not have."""
        from ..unknown.field_set import UnknownFieldSet

        return UnknownFieldSet._of(self._shown()._pb)

    def toString(self) -> str:
        """Returns the fields in text format."""
        from .text_printer import to_text

        return to_text(self._shown()._pb)

    def __str__(self) -> str:
        return self.toString()

    def __repr__(self) -> str:
        return self.toString()

    # Generated accessors call what follows. `field` is a key of `FieldTable`.

    def _is_frozen(self) -> bool:
        """Whether `_pb` will never be written to again."""
        return True

    def _shown(self) -> MessageOrBuilder:
        """What is printed and listed: see `built_extensions.show_built_extensions`."""
        return self

    def _get(self, field: str) -> Any:
        return self._fields[field].get(self._pb, self._is_frozen())

    def _case(self, oneof: str) -> Any:
        return self._cases[oneof][self._which_oneof(self._pb, oneof)]

    def _has(self, field: str) -> bool:
        return is_set(self._pb, self._fields[field].descriptor)

    def _count(self, field: str) -> int:
        return len(self._fields[field].stored(self._pb))

    def _at(self, field: str, index: int) -> Any:
        access = self._fields[field]
        stored = access.at(self._pb, index)
        return access.snapshot(stored, self._is_frozen())

    def _contains(self, field: str, key: Any) -> bool:
        return bool(self._fields[field].contains(self._pb, key))

    def _look_up(self, field: str, key: Any, default: Any) -> Any:
        return self._fields[field].look_up(self._pb, key, default, self._is_frozen())

    def _require(self, field: str, key: Any) -> Any:
        value = self._look_up(field, key, ABSENT)
        if value is ABSENT:
            raise IllegalArgumentException()
        return value

    def _or_builder(self, field: str) -> Any:
        return self._get(field)

    def _or_builder_at(self, field: str, index: int) -> Any:
        return self._at(field, index)

    def _or_builder_list(self, field: str) -> Any:
        return self._get(field)

    def _key_of(self, field: FieldDescriptor, repeated: bool | None = None) -> str:
        """The key of a field of this type, which must have the shape asked for."""
        upb = upb_field(field)
        if upb.containing_type is not self._descriptor:
            raise IllegalArgumentException(
                "FieldDescriptor does not match message type."
            )
        if repeated is not None and upb.is_repeated != repeated:
            shape = "repeated" if upb.is_repeated else "singular"
            # Java keeps extensions apart from fields, with an exception of its own.
            if upb.is_extension:
                raise IllegalArgumentException(f"{upb.full_name} is {shape}")
            raise UnsupportedOperationException(f"{upb.full_name} is {shape}")
        return reflected_key(upb)

    def _which(self, oneof: OneofDescriptor) -> str | None:
        upb = upb_oneof(oneof)
        if upb not in self._descriptor.oneofs:
            raise IllegalArgumentException(
                "OneofDescriptor does not match message type."
            )
        name: str | None = self._pb.WhichOneof(upb.name)
        return name


def reflected_key(field: Any) -> str:
    """The key in a `FieldTable` by which reflection reaches a field."""
    name = f"[{field.full_name}]" if field.is_extension else field.name
    return f"{name}#Reflected"
