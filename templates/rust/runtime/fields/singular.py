"""Reading and assigning a field that holds one value.

Every assignment in this runtime has the same three steps, which give value semantics:
check the source and take a snapshot if it may hold the target, detach the old value
with `ClearField`, and only then store. So a failure changes nothing, a message may be
stored into itself, and whoever still holds the old value keeps it.
"""

from __future__ import annotations

import weakref
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from ..._shared.loading import pool
from ..._shared.upb import memory
from ..lang import debug
from . import required, views
from .codecs import Codec, StructCodec
from .views import NOTHING

REFUSALS = (TypeError, ValueError, OverflowError)
"""What upb and the codecs raise for a wrong value."""

_new, _weak = object.__new__, weakref.ref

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
    """A field that is never absent; the base of the other kinds.

    `owner` is a struct, and `pb` its upb message.
    """

    def __init__(self, descriptor: Any, codec: Codec) -> None:
        self.descriptor = descriptor
        self.name: str = descriptor.name
        self.key: str = descriptor.name
        """In a struct's table, and among what it keeps."""
        self.codec = codec
        self._weigh = memory.weigher_for(descriptor)
        self._outdates = [self.key]
        """What a struct may have kept that a write to this field makes untrue."""
        if (oneof := descriptor.containing_oneof) is not None:
            self._outdates = [oneof.name, *(each.name for each in oneof.fields)]

    def stored(self, pb: Any) -> Any:
        """upb's own value."""
        return getattr(pb, self.name)

    def put(self, pb: Any, raw: Any) -> None:
        """Give upb a value that is no message."""
        setattr(pb, self.name, raw)

    def has(self, pb: Any) -> bool:
        """Whether a field with presence is set."""
        return bool(pb.HasField(self.name))

    def clear(self, pb: Any) -> None:
        """Detach upb's value, which stays as it is for whoever holds it."""
        pb.ClearField(self.name)

    def get(self, owner: Any) -> Any:
        """The value that the user sees."""
        return self.codec.load(self.stored(owner._pb))

    def set(self, owner: Any, value: Any) -> None:
        """Replace the value."""
        pb = owner._pb
        released = self._weigh(pb) if self._weigh else 0
        try:
            raw = self.codec.store(value)
            if self.codec.is_message:
                self._forget(owner)
                self.clear(pb)
                self.stored(pb).CopyFrom(raw)
            else:
                self.put(pb, raw)
                if owner._kept:
                    self._forget(owner)
        except REFUSALS as error:
            raise self.refusal(error) from None
        except BaseException:
            self._forget(owner)  # Ctrl-C may have come just after `put`.
            raise
        if released:
            memory.release(owner, released)

    def unset(self, owner: Any) -> None:
        """Clear the field. In a oneof, it must be the member that is set."""
        released = self._weigh(owner._pb) if self._weigh else 0
        self._forget(owner)
        self.clear(owner._pb)
        if released:
            memory.release(owner, released)

    def _forget(self, owner: Any) -> None:
        """Let go of what a write outdates: first, so that no interrupt can skip it."""
        if kept := owner._kept:
            for key in self._outdates:
                if key in kept:
                    views.let_go(kept.pop(key))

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

    def require_structs(self, method: str, way_round: str) -> None:
        """Raise unless its values are structs, which alone can be written through."""
        if not isinstance(self.codec, StructCodec):
            raise TypeError(
                f"{method} on {self.descriptor.full_name}: Python cannot write through "
                f"a reference to {type_name(self.codec.shown_field)}; write {way_round}"
            )

    def debug(self, pb: Any, pretty: bool) -> str:
        """The `Debug` text of the value."""
        return self.codec.debug(self.stored(pb), pretty)

    def scratch(self) -> Any:
        """An empty upb message with this field, in which upb can check values."""
        return pool.message_class(self.descriptor.containing_type)()


class KeptField(Field):
    """A field whose value is a view, which its struct keeps."""

    def get(self, owner: Any) -> Any:
        kept = owner._kept
        return kept[self.key] if self.key in kept else self.keep(owner)

    def keep(self, owner: Any) -> Any:
        """The first read."""
        return views.keep(owner, self.key, self.view(owner))

    def view(self, owner: Any) -> Any:
        """A new view of the value."""
        codec: Any = self.codec
        return views.struct_view(codec.cls, self.stored(owner._pb), owner)

    def part_of(self, pb: Any) -> Any:
        """What the view is given when its struct moves to `pb`."""
        return self.stored(pb)


class RequiredStruct(KeptField):
    """A required message field."""

    def debug(self, pb: Any, pretty: bool) -> str:
        message = self.descriptor.message_type
        if not pb.HasField(self.name) and required.has_endless_default(message):
            return f"{debug.identifier(pool.wrapper_class(message).__name__)} {{ .. }}"
        return super().debug(pb, pretty)


class OptionalField(Field):
    """An `Option`, or a member of a oneof."""

    def get(self, owner: Any) -> Any:
        pb = owner._pb
        return self.codec.load(self.stored(pb)) if self.has(pb) else None

    def get_or_default(self, owner: Any) -> Any:
        """prost's getter: the declared default if unset, or if an unknown number."""
        value = self.codec.load(self.stored(owner._pb))
        if self.descriptor.enum_type is not None and not value.is_valid(value):
            return self.codec.load(self.descriptor.default_value)
        return value

    def set_or_clear(self, owner: Any, value: Any) -> None:
        """Replace the value, or clear it for `None`."""
        if value is not None:
            self.set(owner, value)
        elif self.has(owner._pb):
            self.unset(owner)

    def checked(self, value: Any) -> Any:
        """The value as this field would give it back."""
        try:
            raw = self.codec.store(value)
            if not self.codec.is_message:
                self.put(scratch := self.scratch(), raw)
                raw = self.stored(scratch)
        except REFUSALS as error:
            raise self.refusal(error) from None
        return self.codec.load(raw)

    def debug(self, pb: Any, pretty: bool) -> str:
        if self.has(pb):
            return debug.variant("Some", super().debug(pb, pretty), pretty)
        return "None"


class OptionalScalar(OptionalField):
    """An `Option` of a number or bool, outside a oneof. A shortcut, for speed."""

    def set(self, owner: Any, value: Any) -> None:
        try:
            setattr(owner._pb, self.name, value)
        except REFUSALS as error:
            raise self.refusal(error) from None


class OptionalStruct(KeptField, OptionalField):
    """An `Option` of a message, or such a member of a oneof."""

    def __init__(self, descriptor: Any, codec: Any) -> None:
        super().__init__(descriptor, codec)
        self._cls = codec.cls
        # It is slow to look up on a message.
        self._has_field = pool.message_class(descriptor.containing_type).HasField

    def keep(self, owner: Any) -> Any:
        # What `views` has functions for, since each message of a walk comes here.
        pb, name, view = owner._pb, self.name, None
        if self._has_field(pb, name):
            view = _new(self._cls)
            view._pb = getattr(pb, name)
            view._kept = NOTHING
            view._parent = _weak(owner)
        if (kept := owner._kept) is NOTHING:
            owner._kept = {name: view}
            return view
        return kept.setdefault(name, view)

    def view(self, owner: Any) -> Any:
        return super().view(owner) if self.has(owner._pb) else None

    def get_or_default(self, owner: Any) -> Any:
        """Its value, or else an empty struct that is no part of `owner`."""
        value = self.get(owner)
        return self._cls() if value is None else value

    def checked(self, value: Any) -> Any:
        """The struct itself, not a copy."""
        codec: Any = self.codec
        try:
            return codec.check(value)
        except REFUSALS as error:
            raise self.refusal(error) from None
