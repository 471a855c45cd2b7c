"""Java's `Structs` and `Values`, of `com.google.protobuf.util`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, overload

from ..._protos.google__protobuf__struct_proto import (
    ListValue,
    NullValue,
    Struct,
    Value,
)
from ..lang.arguments import wrong_type
from ..message.message import Message


class Structs:
    """Makes `Struct` messages."""

    @overload
    @staticmethod
    def of(k1: str, v1: Value, /) -> Struct: ...
    @overload
    @staticmethod
    def of(k1: str, v1: Value, k2: str, v2: Value, /) -> Struct: ...
    @overload
    @staticmethod
    def of(k1: str, v1: Value, k2: str, v2: Value, k3: str, v3: Value, /) -> Struct: ...
    @staticmethod
    def of(*pairs: Any) -> Struct:
        """Returns the struct of these keys, each followed by its value."""
        if len(pairs) % 2:
            raise TypeError("the last key has no value")
        fields = dict(zip(pairs[::2], pairs[1::2], strict=True))
        return Struct.newBuilder().putAllFields(fields).build()


class Values:
    """Makes `Value` messages."""

    @staticmethod
    def ofNull() -> Value:
        """Returns JSON's null."""
        return Value.newBuilder().setNullValue(NullValue.NULL_VALUE).build()

    @staticmethod
    def of(
        value: (
            bool
            | float
            | str
            | Struct
            | ListValue
            | Iterable[Value]
            | Mapping[str, Value]
        ),
        /,
    ) -> Value:
        """Returns the value of that kind."""
        builder = Value.newBuilder()
        match value:
            case bool():
                builder.setBoolValue(value)
            case int() | float():
                builder.setNumberValue(value)
            case str():
                builder.setStringValue(value)
            case Struct():
                builder.setStructValue(value)
            case ListValue():
                builder.setListValue(value)
            case Mapping():
                fields: Any = value
                builder.setStructValue(Struct.newBuilder().putAllFields(fields))
            case Iterable():
                builder.setListValue(ListValue.newBuilder().addAllValues(value))
            case _:
                raise wrong_type(
                    value,
                    "a bool, number, str, Struct, or list or map of Value",
                    Message,
                )
        return builder.build()
