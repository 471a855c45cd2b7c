"""Java's `com.google.protobuf.util.FieldMaskUtil`."""

from __future__ import annotations

import bisect
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, overload

from ..._protos.google__protobuf__field_mask_proto import FieldMask
from ..descriptors.lookup import is_descriptor
from ..lang.arguments import wrong_type
from ..lang.exceptions import IllegalArgumentException
from ..lang.well_known_text import mask_paths, mask_text
from ..message.builder import Builder
from ..message.message import Message, MessageOrBuilder
from . import mask_merging

if TYPE_CHECKING:
    from ..descriptors.message import Descriptor

M = TypeVar("M", bound=Message)
MessageType: TypeAlias = "type[Message] | Descriptor"


def _mask(paths: Iterable[str]) -> FieldMask:
    return FieldMask.newBuilder().addAllPaths(filter(None, paths)).build()


def _descriptor(cls: MessageType) -> Descriptor:
    if isinstance(cls, type):
        if issubclass(cls, MessageOrBuilder):
            return cls.getDescriptor()
    elif is_descriptor(cls):
        return cls
    raise wrong_type(cls, "a message class or a Descriptor")


def _paths(mask: FieldMask) -> Iterable[str]:
    if not isinstance(mask, (FieldMask, FieldMask.Builder)):
        raise wrong_type(mask, "FieldMask", FieldMask)
    return mask.getPathsList()


def _is_under(path: list[str], parents: list[list[str]]) -> bool:
    """`parents` are normalized, so only the last one up to `path` can cover it."""
    after = bisect.bisect_right(parents, path)
    return after > 0 and path[: len(parents[after - 1])] == parents[after - 1]


def _normalized(*masks: FieldMask) -> list[list[str]]:
    """The paths, split and sorted, without those that another one covers."""
    kept: list[list[str]] = []
    paths = (path.rstrip(".") for mask in masks for path in _paths(mask))
    for path in sorted(path.split(".") for path in paths if path):
        if not _is_under(path, kept[-1:]):
            kept.append(path)
    return kept


def _joined(paths: Iterable[list[str]]) -> FieldMask:
    return _mask(map(".".join, paths))


def _is_valid(descriptor: Descriptor | None, path: str) -> bool:
    for name in path.rstrip(".").split("."):
        field = descriptor.findFieldByName(name) if descriptor else None
        if field is None:
            return False
        is_parent = mask_merging.is_singular_message(field)
        descriptor = field.getMessageType() if is_parent else None
    return True


def _checked_mask(paths: Iterable[str], cls: MessageType | None = None) -> FieldMask:
    # Through a builder first, which refuses a None and a lone string.
    mask = _mask(FieldMask.newBuilder().addAllPaths(paths).getPathsList())
    for path in mask.getPathsList():
        if cls and not _is_valid(_descriptor(cls), path):
            name = _descriptor(cls).getFullName()
            raise IllegalArgumentException(f"{path} is not a valid path for {name}")
    return mask


class FieldMaskUtil:
    """Makes, combines and applies `FieldMask` messages."""

    MergeOptions: TypeAlias = mask_merging.MergeOptions
    TrimOptions: TypeAlias = mask_merging.TrimOptions

    @staticmethod
    def toString(mask: FieldMask, /) -> str:
        """Returns the paths, joined by commas."""
        return ",".join(filter(None, _paths(mask)))

    @overload
    @staticmethod
    def fromString(paths: str, /) -> FieldMask: ...
    @overload
    @staticmethod
    def fromString(cls: type[Message], paths: str, /) -> FieldMask: ...
    @staticmethod
    def fromString(*args: Any) -> FieldMask:
        """Reads paths that are joined by commas, and checks them if given a class."""
        return _checked_mask(args[-1].split(","), *args[:-1])

    @overload
    @staticmethod
    def fromStringList(paths: Iterable[str], /) -> FieldMask: ...
    @overload
    @staticmethod
    def fromStringList(cls: MessageType, paths: Iterable[str], /) -> FieldMask: ...
    @staticmethod
    def fromStringList(*args: Any) -> FieldMask:
        """Returns the mask of these paths, and checks them if given a type."""
        return _checked_mask(args[-1], *args[:-1])

    @staticmethod
    def fromFieldNumbers(
        cls: type[Message], /, *numbers: int | Iterable[int]
    ) -> FieldMask:
        """Returns the mask of the fields that have these numbers."""
        descriptor, paths = _descriptor(cls), []
        for each in numbers:
            for number in each if isinstance(each, Iterable) else [each]:
                field = descriptor.findFieldByNumber(number)
                if field is None:
                    raise IllegalArgumentException(
                        f"{number} is not a valid field number for {cls.__qualname__}."
                    )
                paths.append(field.getName())
        return _mask(paths)

    @staticmethod
    def toJsonString(mask: FieldMask, /) -> str:
        """Returns the form that JSON has: `fooBar,baz`."""
        return mask_text(_paths(mask))

    @staticmethod
    def fromJsonString(text: str, /) -> FieldMask:
        """Reads the form that JSON has."""
        return _mask(mask_paths(text))

    @staticmethod
    def isValid(cls: MessageType, mask: FieldMask | str, /) -> bool:
        """Returns whether one path, or each of a mask, leads to a field of the type."""
        paths = [mask] if isinstance(mask, str) else _paths(mask)
        descriptor = _descriptor(cls)
        return all(_is_valid(descriptor, path) for path in paths)

    @staticmethod
    def normalize(mask: FieldMask, /) -> FieldMask:
        """Returns the paths sorted, without those that another one covers."""
        return _joined(_normalized(mask))

    @staticmethod
    def union(first: FieldMask, second: FieldMask, /, *others: FieldMask) -> FieldMask:
        """Returns what any of the masks covers."""
        return _joined(_normalized(first, second, *others))

    @staticmethod
    def subtract(
        first: FieldMask, second: FieldMask, /, *others: FieldMask
    ) -> FieldMask:
        """Returns the paths of `first` that no other mask covers whole."""
        removed = _normalized(second, *others)
        return _joined(p for p in _normalized(first) if not _is_under(p, removed))

    @staticmethod
    def intersection(first: FieldMask, second: FieldMask, /) -> FieldMask:
        """Returns what both masks cover."""
        one, other = _normalized(first), _normalized(second)
        both = [p for p in one + other if _is_under(p, one) and _is_under(p, other)]
        return FieldMaskUtil.normalize(_joined(both))

    @staticmethod
    def merge(
        mask: FieldMask,
        source: Message,
        destination: Builder,
        options: mask_merging.MergeOptions | None = None,
        /,
    ) -> None:
        """Merges the fields that the mask names into `destination`."""
        if not isinstance(source, MessageOrBuilder):
            raise wrong_type(source, "a message", Message)
        if not isinstance(destination, Builder):
            raise wrong_type(destination, "a builder")
        if source.getDescriptorForType() is not destination.getDescriptorForType():
            raise IllegalArgumentException("Cannot merge messages of different types.")
        options = options or mask_merging.MergeOptions()
        mask_merging.merge_paths(_normalized(mask), source, destination, options)

    @staticmethod
    def trim(
        mask: FieldMask, source: M, options: mask_merging.TrimOptions | None = None, /
    ) -> M:
        """Returns a copy with only the fields that the mask names."""
        if not isinstance(source, Message):
            raise wrong_type(source, "a message", Message)
        builder: Any = source.newBuilderForType()
        stays_unset = options is not None and options.retainPrimitiveFieldUnsetState()
        merging = mask_merging.MergeOptions().setReplacePrimitiveFields(stays_unset)
        FieldMaskUtil.merge(mask, source, builder, merging)
        trimmed: M = builder.build()
        return trimmed
