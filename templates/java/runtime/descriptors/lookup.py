"""Finds the one wrapper of a upb descriptor. A file is wrapped whole, on first use."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING, Any, overload

if TYPE_CHECKING:
    from google.protobuf import descriptor as upb

    from .enums import EnumDescriptor, EnumValueDescriptor
    from .field import FieldDescriptor
    from .file import FileDescriptor
    from .message import Descriptor, OneofDescriptor
    from .service import MethodDescriptor, ServiceDescriptor

_wrappers: dict[object, Any] = {}
_lock = threading.Lock()


@overload
def describe(descriptor: upb.Descriptor) -> Descriptor: ...
@overload
def describe(descriptor: upb.FieldDescriptor) -> FieldDescriptor: ...
@overload
def describe(descriptor: upb.OneofDescriptor) -> OneofDescriptor: ...
@overload
def describe(descriptor: upb.EnumDescriptor) -> EnumDescriptor: ...
@overload
def describe(descriptor: upb.EnumValueDescriptor) -> EnumValueDescriptor: ...
@overload
def describe(descriptor: upb.FileDescriptor) -> FileDescriptor: ...
@overload
def describe(descriptor: upb.ServiceDescriptor) -> ServiceDescriptor: ...
@overload
def describe(descriptor: upb.MethodDescriptor) -> MethodDescriptor: ...
def describe(descriptor: Any) -> Any:
    """Returns the wrapper of a descriptor from this folder's pool."""
    if descriptor not in _wrappers:
        from .file import FileDescriptor

        file = FileDescriptor(_file_of(descriptor))
        # Threads may wrap a file at the same time; only one of them publishes it.
        with _lock:
            if file._upb not in _wrappers:
                _wrappers.update(file._elements)
    return _wrappers[descriptor]


def _file_of(descriptor: Any) -> Any:
    for step in ("file", "containing_service", "containing_type", "type"):
        if hasattr(descriptor, step):
            return _file_of(getattr(descriptor, step))
    return descriptor
