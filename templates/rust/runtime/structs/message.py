"""The base of every struct: prost's `Message` and `Name`, and what Rust derives."""

from __future__ import annotations

import contextlib
import copyreg
from typing import TYPE_CHECKING, Any, ClassVar

from google.protobuf import message as upb

from ..._shared.loading import pool
from ..._shared.upb import memory, reachability, wire
from ..fields import required
from ..fields.views import NOTHING, View, let_go
from ..lang import buffers
from ..lang.arguments import stranger
from ..lang.buffers import Buf, BufMut, read_rest
from ..lang.errors import DecodeError, EncodeError
from ..lang.traits import Derived
from .convertible import Convertible

if TYPE_CHECKING:
    from collections.abc import Callable

    from typing_extensions import Self

    from ..fields.table import Layout

_GOOGLE_DOMAIN = "type.googleapis.com"
_new = object.__new__


class _Absent:
    def __repr__(self) -> str:
        return "..."


ABSENT: Any = _Absent()
"""Stands for a field left out of a constructor, like `..Default::default()`."""


class Name:
    """prost's `Name`: what a type is called in its schema."""

    __slots__ = ()

    NAME: ClassVar[str]
    """Without the package and the enclosing messages."""
    PACKAGE: ClassVar[str]
    _descriptor: ClassVar[Any]

    @classmethod
    def full_name(cls) -> str:
        """The name with its package and its enclosing messages."""
        name: str = cls._descriptor.full_name
        return name

    @classmethod
    def type_url(cls) -> str:
        """prost's type URL, which has a domain only for the well-known types."""
        domain = _GOOGLE_DOMAIN if cls.PACKAGE == "google.protobuf" else ""
        return f"{domain}/{cls._descriptor.full_name}"

    @classmethod
    def typename(cls) -> str:
        """google-cloud-rust's type URL."""
        return f"{_GOOGLE_DOMAIN}/{cls._descriptor.full_name}"


class Message(View, Name, Derived, Convertible):
    """A struct. Assigning to a field copies, and reading one gives a live view."""

    __slots__ = ("_kept", "_pb")
    _kept: dict[str, Any]
    """What its sub-messages, lists, maps and oneofs have given, by field."""

    _fields: ClassVar[Layout]
    _checks_utf8: ClassVar[bool] = True
    _parse: ClassVar[Callable[[bytes], Any]]
    _encodes_unsorted: ClassVar[bool] = False
    _encodes_sorted: ClassVar[bool] = False
    """The quick ways to encode. The first call finds out whether one is safe."""

    def _set_given(self, /, **values: object) -> None:
        for name, value in values.items():
            if value is not ABSENT:
                setattr(self, name, value)

    @classmethod
    def _bind(cls, descriptor: Any) -> None:
        cls._descriptor = descriptor
        cls._pb_class = pool.message_class(descriptor)
        cls._parse = cls._pb_class.FromString
        cls._fields.bind(cls, descriptor)
        cls.NAME = descriptor.name
        cls.PACKAGE = descriptor.file.package

    @classmethod
    def _wrap(cls, pb: Any) -> Self:
        message = _new(cls)
        message._pb = pb
        message._kept = NOTHING
        return message

    @classmethod
    def _check(cls, value: object) -> Message:
        if isinstance(value, Message) and value._pb_class is cls._pb_class:
            return value
        found = stranger(value, cls) or _public(type(value))
        raise TypeError(f"expected {_public(cls)}, got {found}")

    def __init__(self) -> None:
        self._pb = self._pb_class()
        self._kept = NOTHING

    @classmethod
    def new(cls) -> Self:
        """A struct with every field at its default."""
        message = _new(cls)
        message._pb = cls._pb_class()
        message._kept = NOTHING
        return message

    @classmethod
    def default(cls) -> Self:
        """A struct with every field at its default."""
        return cls._wrap(cls._pb_class())

    def clone(self) -> Self:
        """A deep copy."""
        return self._wrap(wire.copy_of(self._pb))

    def clone_from(self, source: Self) -> None:
        """Become a deep copy of `source`."""
        self._become(wire.copy_of(self._check(source)._pb))

    def clear(self) -> None:
        """Reset every field to its default."""
        self._become(self._pb_class())

    def _become(self, pb: Any) -> None:
        """Take the contents of a new upb message. Earlier views keep theirs."""
        for value in self._kept.values():
            let_go(value)
        self._kept = NOTHING
        if memory.parent_of(self) is None:
            self._pb, self._account = pb, None
        else:
            released = memory.weigh(self._pb)
            self._pb.Clear()
            self._pb.CopyFrom(pb)
            memory.release(self, released)

    def discard_unknown_fields(self) -> None:
        """Drop the fields that this schema does not know, at every depth."""
        before = self._size()
        self._pb.DiscardUnknownFields()
        memory.release(self, before - self._size())

    def encode_to_vec(self) -> bytes:
        """The wire bytes."""
        try:
            if self._encodes_unsorted:
                unsorted: bytes = self._pb.SerializeToString()
                return unsorted
            if self._encodes_sorted:
                data: bytes = self._pb.SerializeToString(deterministic=True)
                return data
        except upb.EncodeError:
            pass
        return self._encode_completed()

    def _encode_completed(self) -> bytes:
        if required.upb_can_check(self._descriptor):
            if not reachability.needs_sorting(self._descriptor):
                type(self)._encodes_unsorted = True
            else:
                type(self)._encodes_sorted = True
        try:
            return wire.serialize(required.completed(self._pb))
        except upb.EncodeError as error:
            raise EncodeError("it is too large or nested too deeply") from error

    def encode_length_delimited_to_vec(self) -> bytes:
        """The wire bytes, with their length in front."""
        data = self.encode_to_vec()
        return wire.encode_varint(len(data)) + data

    def encoded_len(self) -> int:
        """The number of wire bytes."""
        return len(self.encode_to_vec())

    def encode(self, buf: BufMut) -> None:
        """Append the wire bytes to a `bytearray` or a binary stream.

        A `memoryview` is a buffer of fixed size: it is filled from its start, or
        `EncodeError` is raised.
        """
        buffers.write(buf, self.encode_to_vec())

    def encode_length_delimited(self, buf: BufMut) -> None:
        """Like `encode`, with the length in front."""
        buffers.write(buf, self.encode_length_delimited_to_vec())

    @classmethod
    def decode(cls, buf: Buf) -> Self:
        """Read all of `buf` as one message; raises `DecodeError`."""
        message = _new(cls)
        message._kept = NOTHING
        if type(buf) is not bytes:
            buf = read_rest(buf)
        try:
            message._pb = cls._parse(buf)
        except upb.DecodeError as error:
            raise cls._refusal(buf, error) from None
        return message

    @classmethod
    def _refusal(cls, data: bytes, upb_error: Exception) -> DecodeError:
        from .refusals import refusal

        return refusal(cls._descriptor, data, upb_error)

    @classmethod
    def _reword(cls, error: DecodeError, buf: Buf, span: slice) -> None:
        from .refusals import reword_with_rest

        reword_with_rest(error, cls._descriptor, buf, span)

    @classmethod
    def decode_length_delimited(cls, buf: Buf) -> Self:
        """Read a length and that many bytes; raises `DecodeError`.

        A stream is left just after them. A `bytearray` loses them, unless this raises.
        """
        data, size = buffers.read_delimited(buf)
        try:
            message = cls.decode(data)
        except DecodeError as error:
            cls._reword(error, buf, slice(size - len(data), size))
            raise
        buffers.consume(buf, size)
        return message

    def merge(self, buf: Buf) -> None:
        """Read all of `buf` into this message; raises `DecodeError`.

        Scalars are overwritten, lists grow, and messages are merged.
        """
        data = read_rest(buf)
        released = 0
        try:
            if self._pb != self._pb_class():
                # Bad bytes are left to the merge, which keeps what comes before them.
                with contextlib.suppress(upb.DecodeError):
                    source = type(self)._parse(data)
                    released = len(data) + memory.weigh_overwritten(self._pb, source)
            self._pb.MergeFromString(data)
        except upb.DecodeError as error:
            # upb brings views of empty fields up to date only after a success.
            self._pb.MergeFromString(b"")
            released = len(data)
            raise self._refusal(data, error) from None
        finally:
            pending: list[View] = [self]
            for view in pending:
                pending += view._follow_merge()
            if released:
                memory.release(self, released)

    def _follow_merge(self) -> list[View]:
        attached = []
        for key, value in list(self._kept.items()):
            if isinstance(value, Message):
                # Another member of its oneof may have replaced it.
                is_attached = self._fields[key].stored(self._pb) is value._pb
            else:
                is_attached = isinstance(value, View)
            if is_attached:
                attached.append(value)
            else:
                let_go(self._kept.pop(key))
        return attached

    def _detach(self) -> None:
        # Or what is written to it later would fill its former parent's memory.
        self._parent = None
        memory.move(self, self._copy())

    def _size(self) -> int:
        return memory.wire_size(self._pb)

    def _copy(self) -> Any:
        return wire.copy_of(self._pb)

    def _plan_move(self, pb: Any, plan: memory.Plan) -> None:
        plan.assignments.append((self, "_pb", pb))
        for key, view in self._kept.items():
            if isinstance(view, View):
                plan.nodes.append((view, self._fields[key].part_of(pb)))

    def _release(self, old: str | bytes) -> None:
        """Generated setters call this with the string that they have replaced."""
        memory.release(self, len(old))

    def merge_length_delimited(self, buf: Buf) -> None:
        """Like `merge`, for what `decode_length_delimited` would read."""
        data, size = buffers.read_delimited(buf)
        try:
            self.merge(data)
        except DecodeError as error:
            self._reword(error, buf, slice(size - len(data), size))
            raise
        buffers.consume(buf, size)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Message) or other._pb_class is not self._pb_class:
            return NotImplemented
        if self._pb == other._pb:
            return True
        if self._pb.IsInitialized() and other._pb.IsInitialized():
            return False
        return bool(required.completed(self._pb) == required.completed(other._pb))

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle writes this function as an opcode, so only the class is named.
        new = copyreg.__newobj__  # type: ignore[attr-defined]
        return new, (type(self),), wire.serialize(self._pb)

    def __setstate__(self, state: bytes) -> None:
        self._pb = type(self).decode(state)._pb
        self._kept = NOTHING

    def _debug(self, pretty: bool) -> str:
        return self._fields.debug(self._pb, pretty)


def _public(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}".removeprefix("builtins.")
