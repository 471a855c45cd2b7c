"""Goes from a upb descriptor to its one wrapper, and back.

A file is wrapped whole, on first use. Every message imports this module, so the
wrappers' classes are imported only when they are needed.
"""

from __future__ import annotations

import functools
import threading
from typing import TYPE_CHECKING, Any, TypeGuard, overload
from weakref import WeakValueDictionary

from ..._shared.loading import pool
from ..._shared.loading.tables import file_of
from ..lang.arguments import wrong_type

if TYPE_CHECKING:
    from google.protobuf import descriptor as upb

    from .built_pools import BuiltPool
    from .enums import EnumDescriptor, EnumValueDescriptor
    from .field import FieldDescriptor
    from .file import FileDescriptor
    from .message import Descriptor, OneofDescriptor
    from .namespace import Descriptors
    from .service import MethodDescriptor, ServiceDescriptor

_wrappers: dict[object, Any] = {}
_lock = threading.Lock()

BUILT_POOLS: WeakValueDictionary[Any, BuiltPool] = WeakValueDictionary()
"""The pools other than the folder's own, by upb's pool."""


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
    """Returns the wrapper of a descriptor, or of the one that it is a copy of."""
    if descriptor not in _wrappers:
        upb_file = file_of(descriptor)
        if upb_file.pool is not pool.POOL:
            return BUILT_POOLS[upb_file.pool].describe(descriptor)
        from .file import FileDescriptor

        file = FileDescriptor(upb_file, pool.file_proto(upb_file))
        # Threads may wrap a file at the same time; only one of them publishes it.
        with _lock:
            if file._upb not in _wrappers:
                _wrappers.update(file._elements)
    return _wrappers[descriptor]


def is_descriptor(value: object) -> bool:
    """Tells whether this is a wrapper of any kind."""
    return isinstance(value, _classes().GenericDescriptor)


def is_enum_value(value: object) -> TypeGuard[EnumValueDescriptor]:
    """Tells whether this is the wrapper of an enum's value."""
    return isinstance(value, _classes().EnumValueDescriptor)


def upb_field(field: FieldDescriptor) -> Any:
    """Returns upb's descriptor of a field, and refuses anything else."""
    if not isinstance(field, _classes().FieldDescriptor):
        raise wrong_type(field, "a FieldDescriptor")
    return field._upb


def upb_oneof(oneof: OneofDescriptor) -> Any:
    """Returns upb's descriptor of a oneof, and refuses anything else."""
    if not isinstance(oneof, _classes().OneofDescriptor):
        raise wrong_type(oneof, "a OneofDescriptor")
    return oneof._upb


@functools.cache
def _classes() -> type[Descriptors]:
    """Cached, since an import statement would double the time of a look-up."""
    from .namespace import Descriptors

    return Descriptors
