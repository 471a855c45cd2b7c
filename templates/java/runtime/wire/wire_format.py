"""The wire types, which are the low three bits of a tag."""

VARINT = 0
FIXED64 = 1
LENGTH_DELIMITED = 2
START_GROUP = 3
END_GROUP = 4
FIXED32 = 5


class WireFormat:
    """Takes apart the tags that `CodedInputStream.readTag` returns."""

    WIRETYPE_VARINT = VARINT
    WIRETYPE_FIXED64 = FIXED64
    WIRETYPE_LENGTH_DELIMITED = LENGTH_DELIMITED
    WIRETYPE_START_GROUP = START_GROUP
    WIRETYPE_END_GROUP = END_GROUP
    WIRETYPE_FIXED32 = FIXED32

    @staticmethod
    def getTagFieldNumber(tag: int, /) -> int:
        """Returns the field number in a tag."""
        return (tag & 0xFFFFFFFF) >> 3

    @staticmethod
    def getTagWireType(tag: int, /) -> int:
        """Returns the wire type in a tag."""
        return tag & 7
