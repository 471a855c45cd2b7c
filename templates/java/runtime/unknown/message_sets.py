"""The unknown fields of a MessageSet, which are items on the wire.

An item is group 1, with a field's number as its field 2 and the bytes as its field 3.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..._shared.loading.tables import by_descriptor
from ..wire.byte_string import ByteString
from ..wire.coded_output import CodedOutputStream

if TYPE_CHECKING:
    from .field_set import UnknownFieldSet

_ITEM, _NUMBER, _CONTENT = 1, 2, 3


@by_descriptor
def is_message_set(descriptor: Any) -> bool:
    """Whether a message type has `message_set_wire_format`."""
    return bool(descriptor.GetOptions().message_set_wire_format)


def as_items(fields: UnknownFieldSet) -> bytes:
    """The wire bytes of the fields. Only length-delimited ones can be items."""
    output = ByteString.newOutput()
    fields.writeAsMessageSetTo(CodedOutputStream.newInstance(output))
    return bytes(output.toByteString())


def from_items(on_wire: UnknownFieldSet) -> UnknownFieldSet:
    """The fields with each item turned into the field that it stands for."""
    fields = on_wire.toBuilder().clearField(_ITEM)
    for item in on_wire.getField(_ITEM).getGroupList():
        numbers = item.getField(_NUMBER).getVarintList()
        contents = item.getField(_CONTENT).getLengthDelimitedList()
        if numbers and contents and numbers[-1] > 0:
            fields.mergeLengthDelimitedField(numbers[-1], contents[-1])
    return fields.build()
