"""The static half of CodedOutputStream: how many bytes each value takes."""

from __future__ import annotations

from . import coded_values as values
from .arguments import Bytes
from .byte_ranges import encode_utf8, signed, view_of
from .coded_values import Serializable


class CodedSizes:
    """`computeXSize` counts a field with its tag, `computeXSizeNoTag` without."""

    @staticmethod
    def encodeZigZag32(n: int) -> int:
        return signed(values.zigzag(n, 32), 32)

    @staticmethod
    def encodeZigZag64(n: int) -> int:
        return signed(values.zigzag(n, 64), 64)

    @staticmethod
    def computeTagSize(fieldNumber: int) -> int:
        return _tag_size(fieldNumber)

    @staticmethod
    def computeInt32Size(fieldNumber: int, value: int) -> int:
        return _tag_size(fieldNumber) + CodedSizes.computeInt32SizeNoTag(value)

    @staticmethod
    def computeInt32SizeNoTag(value: int) -> int:
        return len(values.int32(value))

    @staticmethod
    def computeUInt32Size(fieldNumber: int, value: int) -> int:
        return _tag_size(fieldNumber) + CodedSizes.computeUInt32SizeNoTag(value)

    @staticmethod
    def computeUInt32SizeNoTag(value: int) -> int:
        return len(values.varint(value, 32))

    @staticmethod
    def computeSInt32Size(fieldNumber: int, value: int) -> int:
        return _tag_size(fieldNumber) + CodedSizes.computeSInt32SizeNoTag(value)

    @staticmethod
    def computeSInt32SizeNoTag(value: int) -> int:
        return len(values.varint(values.zigzag(value, 32), 32))

    @staticmethod
    def computeFixed32Size(fieldNumber: int, value: int) -> int:
        return _tag_size(fieldNumber) + 4

    @staticmethod
    def computeFixed32SizeNoTag(value: int) -> int:
        return 4

    @staticmethod
    def computeInt64Size(fieldNumber: int, value: int) -> int:
        return _tag_size(fieldNumber) + CodedSizes.computeInt64SizeNoTag(value)

    @staticmethod
    def computeInt64SizeNoTag(value: int) -> int:
        return len(values.varint(value, 64))

    @staticmethod
    def computeSInt64Size(fieldNumber: int, value: int) -> int:
        return _tag_size(fieldNumber) + CodedSizes.computeSInt64SizeNoTag(value)

    @staticmethod
    def computeSInt64SizeNoTag(value: int) -> int:
        return len(values.varint(values.zigzag(value, 64), 64))

    @staticmethod
    def computeFixed64Size(fieldNumber: int, value: int) -> int:
        return _tag_size(fieldNumber) + 8

    @staticmethod
    def computeFixed64SizeNoTag(value: int) -> int:
        return 8

    @staticmethod
    def computeFloatSize(fieldNumber: int, value: float) -> int:
        return _tag_size(fieldNumber) + 4

    @staticmethod
    def computeFloatSizeNoTag(value: float) -> int:
        return 4

    @staticmethod
    def computeDoubleSize(fieldNumber: int, value: float) -> int:
        return _tag_size(fieldNumber) + 8

    @staticmethod
    def computeDoubleSizeNoTag(value: float) -> int:
        return 8

    @staticmethod
    def computeBoolSize(fieldNumber: int, value: bool) -> int:
        return _tag_size(fieldNumber) + 1

    @staticmethod
    def computeBoolSizeNoTag(value: bool) -> int:
        return 1

    @staticmethod
    def computeStringSize(fieldNumber: int, value: str) -> int:
        return _tag_size(fieldNumber) + CodedSizes.computeStringSizeNoTag(value)

    @staticmethod
    def computeStringSizeNoTag(value: str) -> int:
        return len(values.delimited(encode_utf8(value)))

    @staticmethod
    def computeBytesSize(fieldNumber: int, value: Bytes) -> int:
        return _tag_size(fieldNumber) + CodedSizes.computeBytesSizeNoTag(value)

    @staticmethod
    def computeBytesSizeNoTag(value: Bytes) -> int:
        return len(values.delimited(view_of(value)))

    @staticmethod
    def computeMessageSize(fieldNumber: int, value: Serializable) -> int:
        return _tag_size(fieldNumber) + CodedSizes.computeMessageSizeNoTag(value)

    @staticmethod
    def computeMessageSizeNoTag(value: Serializable) -> int:
        return len(values.delimited(values.serialized(value)))

    @staticmethod
    def computeGroupSize(fieldNumber: int, value: Serializable) -> int:
        return 2 * _tag_size(fieldNumber) + CodedSizes.computeGroupSizeNoTag(value)

    @staticmethod
    def computeGroupSizeNoTag(value: Serializable) -> int:
        return len(values.serialized(value))

    @staticmethod
    def computeMessageSetExtensionSize(fieldNumber: int, value: Serializable) -> int:
        return len(values.message_set_item(fieldNumber, values.serialized(value)))

    @staticmethod
    def computeRawMessageSetExtensionSize(fieldNumber: int, value: Bytes) -> int:
        return len(values.message_set_item(fieldNumber, view_of(value)))

    # Types that are encoded alike.
    computeEnumSize = computeInt32Size
    computeEnumSizeNoTag = computeInt32SizeNoTag
    computeUInt64Size = computeInt64Size
    computeUInt64SizeNoTag = computeInt64SizeNoTag
    computeSFixed32Size = computeFixed32Size
    computeSFixed32SizeNoTag = computeFixed32SizeNoTag
    computeSFixed64Size = computeFixed64Size
    computeSFixed64SizeNoTag = computeFixed64SizeNoTag
    computeByteArraySize = computeBytesSize
    computeByteArraySizeNoTag = computeBytesSizeNoTag
    computeByteBufferSize = computeBytesSize
    computeByteBufferSizeNoTag = computeBytesSizeNoTag
    computeRawVarint32Size = computeUInt32SizeNoTag
    computeRawVarint64Size = computeInt64SizeNoTag


def _tag_size(number: int) -> int:
    return len(values.tag(number, 0))
