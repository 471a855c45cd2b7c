"""Registries of the types that an `Any` may hold."""

from __future__ import annotations

import weakref
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ..._shared.upb import reflection
from ..lang.arguments import wrong_type
from ..lang.exceptions import (
    IllegalArgumentException,
    IllegalStateException,
    InvalidProtocolBufferException,
)
from .message import Descriptor

if TYPE_CHECKING:
    from .file import FileDescriptor


class _Finder:
    """From a full name to upb's descriptor of the type, or None.

    Printers and parsers are cached under it, so it must not keep built files alive.
    """

    def __init__(self, registry: TypeRegistry, in_folder: bool) -> None:
        self._registry: Any = weakref.ref(registry)
        self._in_folder = in_folder

    def __call__(self, name: str, beside: Any) -> Any:
        if found := self._registry().find(name):
            return found._upb
        return reflection.message_named(name, beside) if self._in_folder else None

    def __reduce__(self) -> tuple[Any, ...]:
        name = "_resolve" if self._in_folder else "_registered"
        return getattr, (self._registry(), name)


class TypeRegistry:
    """Message types by name.

    JSON, and parsing text, find every type generated into this folder without one.
    """

    def __init__(self, types: dict[str, Descriptor]) -> None:
        self._types = types
        self._registered = _Finder(self, in_folder=False)
        self._resolve = _Finder(self, in_folder=True)

    @staticmethod
    def getEmptyTypeRegistry() -> TypeRegistry:
        """Returns the registry that has no type."""
        return EMPTY

    @staticmethod
    def newBuilder() -> TypeRegistry.Builder:
        """Returns a builder that has no type yet."""
        return TypeRegistry.Builder()

    def find(self, name: str, /) -> Descriptor | None:
        """Returns the type with this full name, or None."""
        return self._types.get(name)

    def getDescriptorForTypeUrl(self, typeUrl: str, /) -> Descriptor | None:
        """Returns the type that the URL of an `Any` names, or None."""
        if not isinstance(typeUrl, str):
            raise wrong_type(typeUrl, "str")
        name = type_name_in(typeUrl)
        if name is None:
            raise InvalidProtocolBufferException(f"Invalid type url found: {typeUrl}")
        return self.find(name)

    def __reduce__(self) -> str | tuple[Any, ...]:
        return "EMPTY" if self is EMPTY else (TypeRegistry, (self._types,))

    class Builder:
        """Collects types, for one call of `build()`."""

        def __init__(self) -> None:
            self._types: dict[str, Descriptor] = {}
            self._files: set[FileDescriptor] = set()
            self._built = False

        def add(
            self, types: Descriptor | Iterable[Descriptor], /
        ) -> TypeRegistry.Builder:
            """Adds every type in the files of these types, and in what they import."""
            self._check_unused()
            for each in types if isinstance(types, Iterable) else [types]:
                if not isinstance(each, Descriptor):
                    raise wrong_type(each, "the descriptor of a message")
                self._add_file(each.getFile())
            return self

        def build(self) -> TypeRegistry:
            """Returns the registry."""
            self._built = True
            return TypeRegistry(self._types)

        def _check_unused(self) -> None:
            if self._built:
                raise IllegalStateException(
                    "A TypeRegistry.Builder can only be used once."
                )

        def _add_file(self, file: FileDescriptor) -> None:
            if file in self._files:
                return
            self._files.add(file)
            for dependency in file.getDependencies():
                self._add_file(dependency)
            pending = list(file.getMessageTypes())
            while pending:
                message = pending.pop()
                self._types.setdefault(message.getFullName(), message)
                pending += message.getNestedTypes()


EMPTY = TypeRegistry({})


def type_name_in(url: str) -> str | None:
    """The last part of a type URL, or None if it has one part or none.

    Slashes at the end do not count, as in Java.
    """
    _, slash, name = url.rstrip("/").rpartition("/")
    return name if slash else None


def checked_registry(registry: TypeRegistry, present: TypeRegistry) -> TypeRegistry:
    """`registry`, for a printer or parser that has none yet."""
    if not isinstance(registry, TypeRegistry):
        raise wrong_type(registry, "a TypeRegistry")
    if present is not EMPTY:
        raise IllegalArgumentException("Only one registry is allowed.")
    return registry
