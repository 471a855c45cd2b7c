"""What all descriptors share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from ..._shared.loading import pool
from ..containers.read_only import ReadOnlyList
from ..lang.byte_arrays import signed

if TYPE_CHECKING:
    from ...com.google.protobuf import Message
    from .file import FileDescriptor

_D = TypeVar("_D", bound="GenericDescriptor")


class GenericDescriptor:
    """An element of a schema. There is one object for each, so `is` compares them."""

    def __init__(self, upb: Any, proto: Any, full_name: str) -> None:
        self._upb = upb
        # The element as the schema declares it, which the pool's copy may not be.
        self._proto = proto
        self._full_name = full_name
        self._options: Any = None

    def getName(self) -> str:
        return str(self._proto.name)

    def getFullName(self) -> str:
        return self._full_name

    def getFile(self) -> FileDescriptor:
        raise NotImplementedError

    def toProto(self) -> Message:
        """Returns the declaration, as a message of descriptor.proto."""
        raise NotImplementedError

    def equals(self, other: object) -> bool:
        return self is other

    def hashCode(self) -> int:
        return signed(hash(self), 32)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._full_name}>"

    def __copy__(self: _D) -> _D:
        return self

    def __deepcopy__(self: _D, memo: object) -> _D:
        return self

    def _prefix(self) -> str:
        """What the full names of the elements declared in this one start with."""
        return self._full_name + "."

    def _java_proto(self) -> Any:
        return in_java_style(self._proto)

    def _java_options(self) -> Any:
        if self._options is None:
            options = type(self._proto.options)()
            options.CopyFrom(self._proto.options)
            options.ClearField("features")
            self._options = in_java_style(options)
        return self._options


class Member(GenericDescriptor):
    """An element that is declared in another: anything but a file."""

    def __init__(
        self, upb: Any, proto: Any, parent: GenericDescriptor, index: int
    ) -> None:
        super().__init__(upb, proto, parent._prefix() + proto.name)
        self._parent = parent
        self._index = index
        self._file = parent.getFile()
        if upb is not None:
            self._file._elements[upb] = self

    def getIndex(self) -> int:
        """Returns the position among the parent's elements of this kind."""
        return self._index

    def getFile(self) -> FileDescriptor:
        return self._file


_Member = TypeVar("_Member", bound=Member)


def members(
    cls: type[_Member], parent: GenericDescriptor, protos: Any, upb_by_name: Any
) -> ReadOnlyList[_Member]:
    """Wraps the elements of one kind, in the order of their declaration."""
    return ReadOnlyList(
        [
            cls(upb_by_name[proto.name], proto, parent, index)
            for index, proto in enumerate(protos)
        ]
    )


def find_named(candidates: Iterable[_D], name: str) -> _D | None:
    return next((each for each in candidates if each._proto.name == name), None)


def in_java_style(message: Any) -> Any:
    """Parses again in the private pool, which knows the custom options."""
    descriptor = pool.find_message(message.DESCRIPTOR.full_name)
    pb = pool.message_class(descriptor).FromString(message.SerializePartialToString())
    return pool.wrapper_class(descriptor)._wrap(pb)
