"""Reading and assigning a field that holds one value.

Every assignment in this runtime has the same three steps, which give value semantics:
check the source and take a snapshot if it may hold the target, detach the old value
with `ClearField`, and only then store. So a failure changes nothing, a message may be
stored into itself, and whoever still holds the old value keeps it.
"""

from __future__ import annotations

from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from ..._shared.loading import pool
from ..lang import debug
from . import required
from .codecs import Codec, StructCodec

REFUSALS = (TypeError, ValueError, OverflowError)
"""What upb and the codecs raise for a wrong value."""

_RUST_SCALARS = {
    FieldDescriptor.CPPTYPE_INT32: "i32",
    FieldDescriptor.CPPTYPE_INT64: "i64",
    FieldDescriptor.CPPTYPE_UINT32: "u32",
    FieldDescriptor.CPPTYPE_UINT64: "u64",
    FieldDescriptor.CPPTYPE_FLOAT: "f32",
    FieldDescriptor.CPPTYPE_DOUBLE: "f64",
    FieldDescriptor.CPPTYPE_BOOL: "bool",
    FieldDescriptor.CPPTYPE_STRING: "str",
}


def type_name(descriptor: Any) -> str:
    """What an error calls the type of one value of a field."""
    if named := descriptor.message_type or descriptor.enum_type:
        return str(named.full_name)
    is_bytes = descriptor.type == FieldDescriptor.TYPE_BYTES
    return "bytes" if is_bytes else _RUST_SCALARS[descriptor.cpp_type]


class Field:
    """A field that is never absent; the base of the other kinds."""

    def __init__(self, descriptor: Any, codec: Codec) -> None:
        self.descriptor = descriptor
        self.name: str = descriptor.name
        self.codec = codec

    def get(self, pb: Any) -> Any:
        """The value that the user sees."""
        return self.codec.load(getattr(pb, self.name))

    def set(self, pb: Any, value: Any) -> None:
        """Replace the value."""
        try:
            raw = self.codec.store(value)
            if self.codec.is_message:
                pb.ClearField(self.name)
                getattr(pb, self.name).CopyFrom(raw)
            else:
                setattr(pb, self.name, raw)
        except REFUSALS as error:
            raise self.refusal(error) from None

    def expected(self) -> str:
        """What the field takes, in words."""
        return type_name(self.codec.shown_field)

    def refusal(self, error: Exception) -> Exception:
        """The error for a wrong value, with the field's name, which upb leaves out."""
        text = f"{self.descriptor.full_name} takes {self.expected()}"
        cause = str(error)
        if cause.startswith("bad argument type"):
            cause = "got a value of another type"
        kind = TypeError if isinstance(error, TypeError) else ValueError
        return kind(f"{text}: {cause}")

    def debug(self, pb: Any, pretty: bool) -> str:
        """The `Debug` text of the value."""
        return self.codec.debug(getattr(pb, self.name), pretty)

    def scratch(self) -> Any:
        """An empty upb message with this field, in which upb can check values."""
        return pool.message_class(self.descriptor.containing_type)()


class RequiredStruct(Field):
    """A required message field."""

    def debug(self, pb: Any, pretty: bool) -> str:
        message = self.descriptor.message_type
        if not pb.HasField(self.name) and required.has_endless_default(message):
            return f"{debug.identifier(pool.wrapper_class(message).__name__)} {{ .. }}"
        return super().debug(pb, pretty)


class OptionalField(Field):
    """An `Option`, or a member of a oneof."""

    def get(self, pb: Any) -> Any:
        if pb.HasField(self.name):
            return self.codec.load(getattr(pb, self.name))
        return None

    def get_or_default(self, pb: Any) -> Any:
        """prost's getter: the declared default if unset, or if an unknown number."""
        value = super().get(pb)
        if self.descriptor.enum_type is not None and not value.is_valid(value):
            return self.codec.load(self.descriptor.default_value)
        return value

    def set_or_clear(self, pb: Any, value: Any) -> None:
        """Replace the value, or clear it for `None`."""
        if value is None:
            pb.ClearField(self.name)
        else:
            self.set(pb, value)

    def checked(self, value: Any) -> Any:
        """The value as this field would give it back, but a struct is not copied."""
        if isinstance(self.codec, StructCodec):
            try:
                return self.codec.check(value)
            except REFUSALS as error:
                raise self.refusal(error) from None
        scratch = self.scratch()
        self.set(scratch, value)
        return self.get(scratch)

    def debug(self, pb: Any, pretty: bool) -> str:
        if pb.HasField(self.name):
            return debug.variant("Some", super().debug(pb, pretty), pretty)
        return "None"


class OptionalScalar(OptionalField):
    """An `Option` of a value that upb takes as it is. A shortcut, for speed."""

    def set(self, pb: Any, value: Any) -> None:
        try:
            setattr(pb, self.name, value)
        except REFUSALS as error:
            raise self.refusal(error) from None
