"""The upb pools of files that are built at run time.

A pool cannot refer to another, so each has its own copy of all that its files import.
It never changes, and is freed with the last descriptor or message that uses it.
"""

from __future__ import annotations

import weakref
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from google.protobuf import descriptor_pb2 as protos
from google.protobuf import descriptor_pool

from ..._shared.loading import tables
from ..._shared.schema import walk
from .lookup import BUILT_POOLS
from .validation import DescriptorValidationException

if TYPE_CHECKING:
    from .file import FileDescriptor

_by_files: weakref.WeakValueDictionary[frozenset[FileDescriptor], BuiltPool]
_by_files = weakref.WeakValueDictionary()


class BuiltPool:
    """A upb pool, with the wrappers and the classes of its types."""

    def __init__(self, files: Iterable[FileDescriptor]) -> None:
        """Copies these files and all that they import."""
        self.upb: Any = descriptor_pool.DescriptorPool()
        self.copies: dict[FileDescriptor, Any] = {}
        """upb's descriptor of each file. A file that was built twice has one copy."""
        self.classes: dict[Any, Any] = {}
        """The class of each type's dynamic messages."""
        self._originals: dict[Any, FileDescriptor] = {}
        self._wrappers: dict[Any, Any] = {}
        self._by_name: dict[str, list[FileDescriptor]] = {}
        BUILT_POOLS[self.upb] = self
        tables.forget_with(self, self.upb)
        for file in with_imports(files):
            twin = next(self._twins_of(file), None)
            copy = (
                self.copies[twin] if twin else self.add(file._storable, file._imports)
            )
            self.hold(file, copy)

    def add(self, storable: Any, imports: Iterable[FileDescriptor]) -> Any:
        """upb's descriptor of one more file, whose imports are here."""
        proto = protos.FileDescriptorProto()
        proto.CopyFrom(storable)
        if proto.name in self._by_name:
            proto.name += f"#{len(self.copies)}"
        proto.dependency[:] = dict.fromkeys(self.copies[each].name for each in imports)
        try:
            return self.upb.AddSerializedFile(proto.SerializePartialToString())
        except TypeError as error:
            cause = str(error).removeprefix(_UPB_PREFACE)
            raise DescriptorValidationException(
                storable.name, storable, cause
            ) from None

    def hold(self, file: FileDescriptor, copy: Any) -> None:
        """Let `copy` stand for a file."""
        self.copies[file] = copy
        self._originals.setdefault(copy, file)
        self._by_name.setdefault(file._storable.name, []).append(file)

    def describe(self, descriptor: Any) -> Any:
        """The wrapper of the element that one of this pool's descriptors copies."""
        if descriptor not in self._wrappers:
            copy = tables.file_of(descriptor)
            self._wrappers.update(self._originals[copy]._elements_by(copy))
        return self._wrappers[descriptor]

    def _twins_of(self, file: FileDescriptor) -> Any:
        """Programs often build an import again for each file that needs it."""
        for other in self._by_name.get(file._storable.name, ()):
            if _types_in(other._storable) == _types_in(file._storable):
                yield other


_UPB_PREFACE = "Couldn't build proto file into descriptor pool: "


def pool_with(files: Iterable[FileDescriptor]) -> BuiltPool:
    """A pool that has these files, which is shared for as long as it is in use."""
    wanted = with_imports(files)
    last = wanted[-1]._pool
    if last is not None and len(last.copies) == len(wanted):
        return last
    found = _by_files.get(frozenset(wanted))
    return found or _by_files.setdefault(frozenset(wanted), BuiltPool(wanted))


def with_imports(files: Iterable[FileDescriptor]) -> list[FileDescriptor]:
    """The files and all that they import, each after its own imports."""
    done: dict[FileDescriptor, None] = {}
    pending = list(files)[::-1]
    while pending:
        file = pending[-1]
        if missing := [each for each in file._imports if each not in done]:
            pending += missing[::-1]
        else:
            done[pending.pop()] = None
    return list(done)


def _types_in(storable: Any) -> Any:
    """A file without what compilers write differently."""
    proto = protos.FileDescriptorProto()
    proto.CopyFrom(storable)
    for field in walk.all_fields(proto):
        field.json_name = walk.json_name(field)
    proto.ClearField("options")
    proto.options.features.CopyFrom(storable.options.features)
    return proto
