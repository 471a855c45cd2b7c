"""The names that protoc-gen-go gives."""

import re

from protostyle.authoring import (
    Enum,
    EnumValue,
    Export,
    Field,
    Message,
    Oneof,
    PlainStyle,
)


class GoStyle(PlainStyle):
    """Structs, getters and `proto.Marshal`, as in Go."""

    # Go keeps these for methods, so a field named `descriptor` is `Descriptor_`.
    reserved = (
        "Descriptor",
        "ExtensionMap",
        "ExtensionRangeArray",
        "Marshal",
        "ProtoMessage",
        "Reset",
        "String",
        "Unmarshal",
    )
    member_patterns = ("{}", "Get{}")

    def type_name(self, element: Message | Enum) -> str:
        return go_camel_case(".".join(element.path))

    def constant_name(self, enum: Enum, value: EnumValue) -> str:
        return f"{self.type_name(enum.parent or enum)}_{value.name}"

    def member_name(self, element: Field | Oneof | EnumValue) -> str:
        if isinstance(element, EnumValue):
            return element.name
        return go_camel_case(element.name)

    def library(self) -> list[Export]:
        names = ("Clone", "Equal", "Marshal", "Message", "Size", "Unmarshal")
        return [Export("proto", name, "_runtime.proto", name) for name in names]


# A small letter that follows no letter, with the `.` or inner `_` before it.
_WORD_START = re.compile(r"(?:\.|(?<=[^.])_|(?<![A-Za-z]))([a-z])")
_LEADING_UNDERSCORE = re.compile(r"(?<![^.])_")


def go_camel_case(name: str) -> str:
    """`num_replicas` is `NumReplicas`, `_id` is `XId`, and `A.B` is `A_B`."""
    name = _WORD_START.sub(lambda match: match[1].upper(), name)
    return _LEADING_UNDERSCORE.sub("X", name).replace(".", "_")
