"""ByteString, the type of a `bytes` field."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, overload

from ..._shared.loading.pool import public
from ..._shared.upb.wire import Readable, Writable, read_all, write_all
from ..lang.arguments import ABSENT, Bytes, as_bytes, wrong_type
from ..lang.byte_arrays import decode_utf8, encode_utf8, signed, view_of
from ..lang.escaping import escape_bytes
from ..lang.exceptions import (
    IllegalArgumentException,
    IndexOutOfBoundsException,
    NoSuchElementException,
)

if TYPE_CHECKING:
    from ..lang.comparator import Comparator
    from .coded_input import CodedInputStream


@public("com.google.protobuf:ByteString")
class ByteString(bytes):
    """An immutable sequence of bytes: a `bytes` that also has Java's methods."""

    __slots__ = ()

    EMPTY: ClassVar[ByteString]

    class ByteIterator:
        """Yields the bytes of a ByteString as Java's signed values."""

        def __init__(self, data: ByteString) -> None:
            self._data = data
            self._index = 0

        def __iter__(self) -> ByteString.ByteIterator:
            return self

        def __next__(self) -> int:
            if not self.hasNext():
                raise StopIteration
            return self.nextByte()

        def hasNext(self) -> bool:
            return self._index < len(self._data)

        def nextByte(self) -> int:
            if not self.hasNext():
                raise NoSuchElementException
            self._index += 1
            return self._data.byteAt(self._index - 1)

        next = nextByte

        def forEachRemaining(self, action: Callable[[int], object], /) -> None:
            for byte in self:
                action(byte)

    class Output(io.BytesIO):
        """A binary stream that collects what is written to it."""

        def write(
            self, data: Any, offset: int = 0, length: int | None = None, /
        ) -> int:
            """Appends bytes, a range of them, or one byte given as a number."""
            if isinstance(data, int):
                data = bytes([data & 0xFF])
            return super().write(view_of(data, offset, length))

        def close(self) -> None:
            """Does nothing, so that the contents outlive a `with` block."""

        def size(self) -> int:
            return self.getbuffer().nbytes

        def reset(self) -> None:
            self.seek(0)
            self.truncate()

        def toByteString(self) -> ByteString:
            return ByteString(self.getvalue())

        def writeTo(self, output: Writable) -> None:
            write_all(output, self.getvalue())

        def toString(self) -> str:
            return f"<ByteString.Output@{id(self):x} size={self.size()}>"

    @staticmethod
    def empty() -> ByteString:
        """Returns `ByteString.EMPTY`."""
        return ByteString.EMPTY

    @overload
    @staticmethod
    def copyFrom(source: Bytes | Iterable[bytes], /) -> ByteString: ...
    @overload
    @staticmethod
    def copyFrom(source: Bytes, size: int, /) -> ByteString: ...
    @overload
    @staticmethod
    def copyFrom(source: Bytes, offset: int, size: int, /) -> ByteString: ...
    @overload
    @staticmethod
    def copyFrom(text: str, charset: str, /) -> ByteString: ...
    @staticmethod
    def copyFrom(source: Any, /, *rest: Any) -> ByteString:
        """Copies bytes or a range of them, encodes text, or joins ByteStrings."""
        if isinstance(source, str):
            if len(rest) != 1:
                raise TypeError("Text needs a charset; for UTF-8, use copyFromUtf8")
            from ..lang import charsets

            return ByteString(charsets.encode(source, rest[0]))
        if len(rest) == 1:
            return ByteString(view_of(source, 0, rest[0]))
        if rest or isinstance(source, Bytes) or not isinstance(source, Iterable):
            return ByteString(view_of(source, *rest))
        return ByteString(b"".join(map(view_of, source)))

    @staticmethod
    def copyFromUtf8(text: str) -> ByteString:
        """Encodes text as UTF-8."""
        return ByteString(encode_utf8(text))

    @staticmethod
    def fromHex(digits: str) -> ByteString:
        """Reads two hexadecimal digits for each byte."""
        if not isinstance(digits, str):
            raise wrong_type(digits, "str")
        if len(digits) % 2 or not re.fullmatch("[0-9a-fA-F]*", digits):
            raise IllegalArgumentException(
                f"Invalid hexString {digits} must be pairs of [0-9a-fA-F]"
            )
        return ByteString(bytes.fromhex(digits))

    @staticmethod
    def readFrom(
        stream: Readable, minChunkSize: int = 0, maxChunkSize: int = 0
    ) -> ByteString:
        """Reads a binary stream to its end. The chunk sizes have no effect."""
        if not hasattr(stream, "read"):
            raise wrong_type(stream, "a binary stream")
        return ByteString(read_all(stream))

    @staticmethod
    def newOutput(initialCapacity: int = 0) -> ByteString.Output:
        """Returns a binary stream whose `toByteString()` gives what was written."""
        if initialCapacity < 0:
            raise IllegalArgumentException("Buffer size < 0")
        return ByteString.Output()

    @staticmethod
    def unsignedLexicographicalComparator() -> Comparator[bytes]:
        """Returns the order that `<` has."""
        from ..lang.comparator import Comparator

        return Comparator(as_bytes)

    def size(self) -> int:
        return len(self)

    def isEmpty(self) -> bool:
        return not self

    def byteAt(self, index: int) -> int:
        """Returns a byte as Java's signed value, so 0xff is -1."""
        if not 0 <= index < len(self):
            raise IndexOutOfBoundsException(
                f"Index {index} out of bounds for length {len(self)}"
            )
        return signed(self[index], 8)

    def iterator(self) -> ByteString.ByteIterator:
        return ByteString.ByteIterator(self)

    def forEach(self, action: Callable[[int], object], /) -> None:
        """Calls `action` with each byte, as Java's signed value."""
        self.iterator().forEachRemaining(action)

    def substring(self, beginIndex: int, endIndex: int | None = None) -> ByteString:
        """Returns a part. Unlike a slice, it raises if an index is out of range."""
        length = None if endIndex is None else endIndex - beginIndex
        return ByteString(view_of(self, beginIndex, length))

    substringNoCopy = substring

    def startsWith(self, prefix: bytes) -> bool:
        return self.startswith(view_of(prefix))

    def endsWith(self, suffix: bytes) -> bool:
        return self.endswith(view_of(suffix))

    def concat(self, other: bytes) -> ByteString:
        return ByteString(self + view_of(other))

    @overload
    def copyTo(self, target: bytearray | memoryview, offset: int = 0, /) -> None: ...
    @overload
    def copyTo(
        self,
        target: bytearray | memoryview,
        sourceOffset: int,
        targetOffset: int,
        numberToCopy: int,
        /,
    ) -> None: ...
    def copyTo(self, target: bytearray | memoryview, /, *where: int) -> None:
        """Overwrites a range of `target`, which never grows."""
        if len(where) <= 1:
            where = (0, where[0] if where else 0, len(self))
        source_offset, target_offset, count = where
        view_of(target, target_offset, count)[:] = view_of(self, source_offset, count)

    def toByteArray(self) -> bytes:
        return bytes(self)

    def writeTo(self, output: Writable) -> None:
        write_all(output, self)

    def asReadOnlyByteBuffer(self) -> memoryview:
        return memoryview(self)

    def asReadOnlyByteBufferList(self) -> list[memoryview]:
        return [memoryview(self)]

    def newInput(self) -> io.BytesIO:
        """Returns a binary stream that reads these bytes."""
        return io.BytesIO(self)

    def newCodedInput(self) -> CodedInputStream:
        from .coded_input import CodedInputStream

        return CodedInputStream.newInstance(self)

    def isValidUtf8(self) -> bool:
        try:
            self.decode()
        except UnicodeDecodeError:
            return False
        return True

    def toStringUtf8(self) -> str:
        """Decodes the bytes, with U+FFFD in place of what is not UTF-8."""
        return decode_utf8(self)

    def toString(self, charset: str = ABSENT) -> str:
        """Decodes the bytes; without a charset, describes them for debugging."""
        if charset is ABSENT:
            contents = escape_bytes(self[:47] + b"..." if len(self) > 50 else self)
            return f'<ByteString@{id(self):x} size={len(self)} contents="{contents}">'
        from ..lang import charsets

        return charsets.decode(self, charset)

    def equals(self, other: object) -> bool:
        return isinstance(other, bytes) and self == other

    def hashCode(self) -> int:
        """Returns the number that Java gives for the same bytes."""
        code = len(self)
        for byte in memoryview(self).cast("b"):
            code = (code * 31 + byte) & 0xFFFFFFFF
        return signed(code, 32) or 1


ByteString.EMPTY = ByteString()


class UnsafeByteOperations:
    """Java's way to skip a copy. Here it is safe, since it copies."""

    unsafeWrap = staticmethod(ByteString.copyFrom)
