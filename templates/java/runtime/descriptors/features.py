"""Reads the features that a field declares or inherits.

They are read from their bytes, because Java's own are an extension that the stock
FeatureSet class does not know.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from .base import GenericDescriptor, Member

if TYPE_CHECKING:
    from .field import FieldDescriptor

# The field numbers that lead from FeatureSet to each feature.
UTF8_VALIDATION = (4,)
JAVA_LEGACY_CLOSED_ENUM = (1001, 1)
JAVA_UTF8_VALIDATION = (1001, 2)

VERIFY = 2


def declared_feature(field: FieldDescriptor, path: tuple[int, ...]) -> int | None:
    """Returns the value set nearest to `field`, or None if the default applies."""
    from ..unknown.field_set import UnknownFieldSet

    *outer_numbers, number = path
    for scope in _scopes(field):
        fields = UnknownFieldSet.parseFrom(
            scope._proto.options.features.SerializeToString()
        )
        for outer in outer_numbers:
            parts = fields.getField(outer).getLengthDelimitedList()
            fields = UnknownFieldSet.parseFrom(b"".join(parts))
        if values := list(fields.getField(number).getVarintList()):
            return values[-1]
    return None


def _scopes(field: FieldDescriptor) -> list[GenericDescriptor]:
    scopes: list[GenericDescriptor] = [field]
    if oneof := field.getContainingOneof():
        scopes.append(oneof)
    while isinstance(inner := scopes[-1], Member):
        scopes.append(inner._parent)
    return scopes
