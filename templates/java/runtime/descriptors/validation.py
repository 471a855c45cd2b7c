"""The exception for a file that `buildFrom` refuses."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..lang.exceptions import _Throwable
from .base import in_java_style

if TYPE_CHECKING:
    from ...com.google.protobuf import Message


class DescriptorValidationException(_Throwable, ValueError):
    """A `FileDescriptorProto` is not a valid schema."""

    def __init__(self, name: str, proto: Any, description: str) -> None:
        super().__init__(f"{name}: {description}")
        self._problem = name, proto, description

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._problem

    def getProblemSymbolName(self) -> str:
        """Returns the full name of the element that is wrong."""
        return self._problem[0]

    def getProblemProto(self) -> Message:
        """Returns the declaration of that element."""
        proto: Message = in_java_style(self._problem[1])
        return proto

    def getDescription(self) -> str:
        """Returns what is wrong with it."""
        return self._problem[2]
