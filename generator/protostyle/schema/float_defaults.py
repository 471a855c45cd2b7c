"""The text of a `float` or `double` field's default."""

import array
import sys
from collections.abc import Iterator
from typing import NamedTuple

from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto

from .walk import all_fields


class _Precision(NamedTuple):
    array_code: str
    usual_digits: int
    exact_digits: int
    smallest_normal: float

    def parse(self, text: str) -> float:
        return array.array(self.array_code, [float(text)])[0]


_PRECISIONS: dict[int, _Precision] = {
    FieldDescriptorProto.TYPE_FLOAT: _Precision("f", 6, 9, 2.0**-126),
    FieldDescriptorProto.TYPE_DOUBLE: _Precision("d", 15, 17, sys.float_info.min),
}


def spell_as_protoc(file: FileDescriptorProto) -> None:
    """Give each default protoc's digits; buf writes others."""
    for field, precision in _with_defaults(file):
        value = precision.parse(field.default_value)
        text = f"{value:.{precision.usual_digits}g}"
        if precision.parse(text) != value:
            text = f"{value:.{precision.exact_digits}g}"
        field.default_value = text


def spell_subnormals_exactly(file: FileDescriptorProto) -> None:
    """C's `strtod` reports an underflow unless such a number needs no rounding."""
    for field, precision in _with_defaults(file):
        if 0 < abs(float(field.default_value)) < precision.smallest_normal:
            field.default_value = precision.parse(field.default_value).hex()


def _with_defaults(
    file: FileDescriptorProto,
) -> Iterator[tuple[FieldDescriptorProto, _Precision]]:
    for field in all_fields(file):
        if field.default_value and field.type in _PRECISIONS:
            yield field, _PRECISIONS[field.type]
