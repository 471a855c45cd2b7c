"""How one value passes between a user and upb, whichever kind of field holds it."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from google.protobuf.descriptor import FieldDescriptor

from ..._shared.loading import pool
from ..._shared.scalars.floats import to_float32
from ..._shared.upb import wire
from ..._shared.upb.reachability import may_hold_type
from ..lang import debug

Bytes: TypeAlias = bytes | bytearray | memoryview | str

WRAPPERS_FILE = "google/protobuf/wrappers.proto"
NULL_VALUE = "google.protobuf.NullValue"


class Codec:
    """A value that upb takes, checks and gives as it is; the base of the others."""

    loads_as_is = True
    stores_as_is = True
    compares_as_is = True
    is_message = False
    """Whether upb holds it as a message, so that what `store` gives is to be copied."""
    checks_fully = False
    """Whether upb is sure to take what `store` gives."""
    takes_lists = takes_numbers = False
    """Whether a struct may be given so, which makes some list methods ambiguous."""

    def __init__(self, field: Any) -> None:
        self.shown_field = field
        """The field whose type the user sees: for a wrapper, the one inside it."""

    def load(self, raw: Any) -> Any:
        """What the user sees of upb's value."""
        return raw

    def store(self, value: Any) -> Any:
        """What upb gets for the user's value. Changes nothing, so it may raise."""
        return value

    def comparable(self, value: Any) -> Any:
        """The user's value as it would read if stored, or itself if it cannot be."""
        return value

    def debug(self, raw: Any, pretty: bool) -> str:
        """The `Debug` text of upb's value."""
        if isinstance(raw, bool):
            return "true" if raw else "false"
        if isinstance(raw, float):
            return debug.f64(raw)
        return debug.string(raw) if isinstance(raw, str) else str(raw)


class _Float32(Codec):
    compares_as_is = False

    def comparable(self, value: Any) -> Any:
        try:
            return to_float32(value)
        except (TypeError, ValueError, OverflowError):
            return value

    def debug(self, raw: Any, pretty: bool) -> str:
        return debug.f32(raw)


class UncheckedString(Codec):
    """A string that the parser did not check, which upb gives as bytes if it is bad."""

    loads_as_is = False

    def load(self, raw: Any) -> Any:
        return raw if type(raw) is str else raw.decode("utf-8", "replace")

    def debug(self, raw: Any, pretty: bool) -> str:
        return debug.string(self.load(raw))


class _Bytes(Codec):
    stores_as_is = compares_as_is = False
    checks_fully = True

    def comparable(self, value: Any) -> Any:
        try:
            return value.encode() if isinstance(value, str) else value
        except UnicodeEncodeError:
            return value

    def store(self, value: Any) -> Any:
        if type(value) is bytes:
            return value
        if isinstance(value, Bytes):
            return value.encode() if isinstance(value, str) else bytes(value)
        raise TypeError(f"got {type(value).__name__}")

    def debug(self, raw: Any, pretty: bool) -> str:
        return debug.byte_list(raw, pretty)


class EnumCodec(Codec):
    """A variant, which may be given as a number or a name."""

    loads_as_is = stores_as_is = compares_as_is = False

    def __init__(self, field: Any) -> None:
        super().__init__(field)
        self.cls = pool.wrapper_class(field.enum_type)
        self._of = self.cls._of

    def load(self, raw: Any) -> Any:
        return self._of(raw)

    def comparable(self, value: Any) -> Any:
        variant = self.cls.from_str_name(value) if isinstance(value, str) else None
        return value if variant is None else variant

    def store(self, value: Any) -> Any:
        # upb takes a plain `int` three times as fast as a subclass.
        if type(value) is self.cls:
            return value._value_
        if type(value) is int:
            return self._of(value)._value_
        return self.cls.from_(value)._value_

    def debug(self, raw: Any, pretty: bool) -> str:
        return repr(self.cls._of(raw))


class _EnumWithDefault(EnumCodec):
    """A variant whose field declares the default that prost's getter falls back on."""

    def load(self, raw: Any) -> Any:
        variant = self._of(raw)
        if raw not in self.cls._proto_names:
            variant._field_default = self._of(self.shown_field.default_value)
        return variant


class _Null(EnumCodec):
    """`NullValue`, a unit struct in google-cloud-rust: its name is also its value."""

    def comparable(self, value: Any) -> Any:
        return self._of(0) if value is self.cls else super().comparable(value)

    def store(self, value: Any) -> Any:
        return 0 if value is self.cls else super().store(value)


class StructCodec(Codec):
    """A message, which is stored as a copy. Its field makes the view to read it by."""

    loads_as_is = stores_as_is = False
    is_message = checks_fully = True

    def __init__(self, field: Any) -> None:
        super().__init__(field)
        self.cls = pool.wrapper_class(field.message_type)

    def check(self, value: Any) -> Any:
        """The value as a struct of the right type, not yet copied."""
        return self.cls._check(value)

    def store(self, value: Any) -> Any:
        pb = (value if type(value) is self.cls else self.check(value))._pb
        return wire.copy_of(pb) if self._may_hold_its_owner else pb

    @functools.cached_property
    def _may_hold_its_owner(self) -> bool:
        """If not, storing a value cannot change it, and it needs no snapshot."""
        field = self.shown_field
        return may_hold_type(field.message_type, field.containing_type)

    def debug(self, raw: Any, pretty: bool) -> str:
        text: str = self.cls._fields.debug(raw, pretty)
        return text


class _Unit(StructCodec):
    """`google.protobuf.Empty`, which is `()` in prost."""

    compares_as_is = False

    def check(self, value: Any) -> Any:
        return super().check(self.comparable(value))

    def comparable(self, value: Any) -> Any:
        return self.cls() if isinstance(value, tuple) and not value else value

    def debug(self, raw: Any, pretty: bool) -> str:
        return "()"


class _Converting(StructCodec):
    """A well-known type that may be given as a plain value, as by Rust's `Into`."""

    compares_as_is = False

    def converted(self, value: Any) -> Any:
        """The struct for a plain value of the right type; any other value as it is."""
        raise NotImplementedError

    def check(self, value: Any) -> Any:
        return (
            value if type(value) is self.cls else super().check(self.converted(value))
        )

    def comparable(self, value: Any) -> Any:
        try:
            return self.check(value)
        except (TypeError, ValueError, OverflowError):
            return value


class _Value(_Converting):
    takes_lists = takes_numbers = True

    def converted(self, value: Any) -> Any:
        return self.cls.from_(value)


class _Struct(_Converting):
    def converted(self, value: Any) -> Any:
        return self.cls.from_(value) if isinstance(value, Mapping) else value


class _ListValue(_Converting):
    takes_lists = True

    def converted(self, value: Any) -> Any:
        is_list = isinstance(value, Sequence) and not isinstance(value, Bytes)
        return self.cls.from_(value) if is_list else value


class _Time(_Converting):
    """`Timestamp` and `Duration`."""

    def converted(self, value: Any) -> Any:
        return self.cls.try_from(value) if isinstance(value, self.cls._Plain) else value


_WELL_KNOWN: dict[str, type[Codec]] = {
    "google.protobuf.Duration": _Time,
    "google.protobuf.Empty": _Unit,
    "google.protobuf.ListValue": _ListValue,
    "google.protobuf.Struct": _Struct,
    "google.protobuf.Timestamp": _Time,
    "google.protobuf.Value": _Value,
}


class _Wrapper(Codec):
    """`Int32Value` and its kin, which Rust shows as the bare scalar."""

    loads_as_is = stores_as_is = False
    is_message = checks_fully = True

    def __init__(self, descriptor: Any) -> None:
        super().__init__(descriptor.fields[0])
        self._pb_class = pool.message_class(descriptor)
        self._scalar = codec_of(self.shown_field, checks_utf8=True)
        self.compares_as_is = self._scalar.compares_as_is

    def load(self, raw: Any) -> Any:
        return raw.value

    def store(self, value: Any) -> Any:
        wrapper = self._pb_class()
        wrapper.value = self._scalar.store(value)
        return wrapper

    def comparable(self, value: Any) -> Any:
        return self._scalar.comparable(value)

    def debug(self, raw: Any, pretty: bool) -> str:
        return self._scalar.debug(raw.value, pretty)


def codec_of(field: Any, checks_utf8: bool) -> Codec:
    """The codec of a field's values, from its descriptor."""
    if (message := field.message_type) is not None:
        if message.file.name == WRAPPERS_FILE:
            return _Wrapper(message)
        return _WELL_KNOWN.get(message.full_name, StructCodec)(field)
    if field.enum_type is not None:
        if field.enum_type.full_name == NULL_VALUE:
            return _Null(field)
        return (_EnumWithDefault if field.has_default_value else EnumCodec)(field)
    if field.type == FieldDescriptor.TYPE_FLOAT:
        return _Float32(field)
    if field.type == FieldDescriptor.TYPE_BYTES:
        return _Bytes(field)
    if field.type == FieldDescriptor.TYPE_STRING and not checks_utf8:
        return UncheckedString(field)
    return Codec(field)


def owned(value: Any) -> Any:
    """A value that no longer belongs to the message it was read from."""
    return value.clone() if hasattr(value, "clone") else value
