"""This folder's private descriptor pool, and the classes bound to its types.

The pool is private so that the folder can live beside `_pb2` modules of the same
schema, or beside another version of it. The outputs that build on this one share it.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from google.protobuf import descriptor_pool, message, reflection

from . import folders, index
from .tables import by_descriptor

if TYPE_CHECKING:
    from google.protobuf.descriptor_pb2 import FileDescriptorProto

_Class = TypeVar("_Class", bound=type)

POOL: Any = descriptor_pool.DescriptorPool()

STORED_PREFIX = "protostyle_stored__"
"""Starts a name that the generator changed so that upb would take it."""

_declared: dict[str, bytes] = {}
_roots: dict[str, str] = {}
_wrappers: dict[Any, Any] = {}


class File:
    """One .proto file, added to the pool."""

    def __init__(
        self,
        declared: bytes,
        storable: bytes | None = None,
        *,
        package: str,
        module: str,
    ) -> None:
        """`storable` stands in for a declaration that upb would refuse or misread."""
        self.package = package
        self._root = folders.root_of(module)
        try:
            self.descriptor = POOL.AddSerializedFile(storable or declared)
        except TypeError as error:
            raise folders.misfit(self._root, str(error)) from None
        name = self.descriptor.name
        if (first := _roots.setdefault(name, self._root)) != self._root:
            raise folders.misfit(self._root, f"{name} is also in {first}")
        _declared[name] = declared

    def uses_message(self, module: object, name: str, full_name: str) -> None:
        """Check that a class of another module is still that message's."""
        self._check(module, name, full_name, POOL.FindMessageTypeByName)

    def uses_enum(self, module: object, name: str, full_name: str) -> None:
        """Check that a class of another module is still that enum's."""
        self._check(module, name, full_name, POOL.FindEnumTypeByName)

    def _check(self, module: object, name: str, full_name: str, find: Any) -> None:
        with contextlib.suppress(AttributeError, KeyError):
            if getattr(module, name) is wrapper_class(find(full_name)):
                return
        cause = f"{self.descriptor.name} knows {full_name} as {name}"
        raise folders.misfit(self._root, cause)

    def message(self, cls: Any, full_name: str, public_name: str) -> None:
        """Make `cls` the class of a message."""
        _bind(cls, POOL.FindMessageTypeByName(full_name), public_name)

    def enum(self, cls: Any, full_name: str, public_name: str) -> None:
        """Make `cls` the class of an enum."""
        _bind(cls, POOL.FindEnumTypeByName(full_name), public_name)

    def oneof(self, cls: Any, full_name: str, public_name: str) -> None:
        """Make `cls` the class of a oneof."""
        _bind(cls, POOL.FindOneofByName(full_name), public_name)

    def name(self, cls: Any, public_name: str) -> None:
        """Give its public name to a class that stands for no type of the schema."""
        _publish(cls, public_name)


def _publish(cls: Any, public_name: str) -> None:
    # Pickles and help() then show where users import it from, not the private module.
    package, _, cls.__qualname__ = public_name.partition(":")
    root = folders.root_of(cls.__module__)
    cls.__module__ = f"{root}.{package}" if package else root
    cls.__name__ = cls.__qualname__.rpartition(".")[2]


def public(public_name: str) -> Callable[[_Class], _Class]:
    """Give a class of the runtime its public name, as `package:Name`."""

    def publish(cls: _Class) -> _Class:
        _publish(cls, public_name)
        return cls

    return publish


def _bind(cls: Any, descriptor: Any, public_name: str) -> None:
    _publish(cls, public_name)
    _wrappers[descriptor] = cls
    if hasattr(cls, "_bind"):
        cls._bind(descriptor)


@by_descriptor
def message_class(descriptor: Any) -> Any:
    """The upb class of a message.

    Made as in a `_pb2` module: `GetMessageClass` follows fields by recursion, which a
    long chain of types overflows. The type of each field is bound in its turn.
    """
    for nested in descriptor.nested_types:
        message_class(nested)
    return new_message_class(descriptor)


def new_message_class(descriptor: Any) -> Any:
    """As `message_class`, but not kept."""
    metaclass: Any = reflection.GeneratedProtocolMessageType
    namespace = {"DESCRIPTOR": descriptor, "__module__": None}
    return metaclass(descriptor.name, (message.Message,), namespace)


def wrapper_class(descriptor: Any) -> Any:
    """The generated class of a message, enum or oneof."""
    return _wrappers[descriptor]


def file_count() -> int:
    """How many files are loaded. Each new one may bring extensions."""
    return len(_declared)


def root_of_file(file: Any) -> str:
    """The import name of the folder that a loaded file was generated into."""
    return _roots[file.name]


def is_bound(descriptor: Any) -> bool:
    """Whether a message, enum or oneof has a generated class."""
    return descriptor in _wrappers


def file_proto(file: Any) -> FileDescriptorProto:
    """A file as its schema declares it, which the pool's copy may not be."""
    from google.protobuf.descriptor_pb2 import FileDescriptorProto

    return FileDescriptorProto.FromString(_declared[file.name])


def declared_bytes(file_name: str) -> bytes:
    """As `file_proto`, but serialized, and by the name of a file that is loaded."""
    return _declared[file_name]


def declared_name(field: Any) -> str:
    """A field's name in the schema.

    A field that would hide one of upb's own attributes is stored under another name.
    """
    name: str = field.name
    return name.removeprefix(STORED_PREFIX)


def find_message(full_name: str) -> Any:
    """The descriptor of any message generated into this folder, or `KeyError`."""
    index.import_symbol(full_name)
    return POOL.FindMessageTypeByName(full_name)
