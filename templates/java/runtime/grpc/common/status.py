"""How a call ended, and the exceptions that carry it."""

from __future__ import annotations

import enum
from typing import Any, ClassVar, TypeAlias

from ...lang.arguments import wrong_type
from ...lang.exceptions import IllegalArgumentException, RuntimeException, _Throwable
from .metadata import Metadata


class Code(enum.Enum):
    """The kinds of outcome, which are the same in every language."""

    OK = 0
    CANCELLED = 1
    UNKNOWN = 2
    INVALID_ARGUMENT = 3
    DEADLINE_EXCEEDED = 4
    NOT_FOUND = 5
    ALREADY_EXISTS = 6
    PERMISSION_DENIED = 7
    RESOURCE_EXHAUSTED = 8
    FAILED_PRECONDITION = 9
    ABORTED = 10
    OUT_OF_RANGE = 11
    UNIMPLEMENTED = 12
    INTERNAL = 13
    UNAVAILABLE = 14
    DATA_LOSS = 15
    UNAUTHENTICATED = 16

    def value(self) -> int:  # type: ignore[override]
        """Returns the number that is sent."""
        return self._value_

    def name(self) -> str:  # type: ignore[override]
        """Returns the name of the constant."""
        return self._name_

    @classmethod
    def values(cls) -> list[Code]:
        """Returns all codes, by their numbers."""
        return list(cls)

    @classmethod
    def valueOf(cls, name: str, /) -> Code:
        """Returns the code with this name."""
        if not isinstance(name, str):
            raise wrong_type(name, "a name")
        if name not in cls.__members__:
            text = f"No enum constant io.grpc.Status.Code.{name}"
            raise IllegalArgumentException(text)
        return cls[name]

    def ordinal(self) -> int:
        """Returns its place in `values()`, which is its number."""
        return self._value_

    def toString(self) -> str:
        """Returns the name of the constant."""
        return self._name_

    def toStatus(self) -> Status:
        """Returns the status with this code and no description."""
        status: Status = getattr(Status, self._name_)
        return status

    def __str__(self) -> str:
        return self._name_


_Code: TypeAlias = Code


class Status:
    """A code, with a description that is sent and a cause that is not.

    As in Java, compare `getCode()`: a status equals only itself.
    """

    Code: TypeAlias = _Code

    OK: ClassVar[Status]
    CANCELLED: ClassVar[Status]
    UNKNOWN: ClassVar[Status]
    INVALID_ARGUMENT: ClassVar[Status]
    DEADLINE_EXCEEDED: ClassVar[Status]
    NOT_FOUND: ClassVar[Status]
    ALREADY_EXISTS: ClassVar[Status]
    PERMISSION_DENIED: ClassVar[Status]
    RESOURCE_EXHAUSTED: ClassVar[Status]
    FAILED_PRECONDITION: ClassVar[Status]
    ABORTED: ClassVar[Status]
    OUT_OF_RANGE: ClassVar[Status]
    UNIMPLEMENTED: ClassVar[Status]
    INTERNAL: ClassVar[Status]
    UNAVAILABLE: ClassVar[Status]
    DATA_LOSS: ClassVar[Status]
    UNAUTHENTICATED: ClassVar[Status]

    def __init__(
        self,
        code: _Code,
        description: str | None = None,
        cause: BaseException | None = None,
    ) -> None:
        self._code = code
        self._description = description
        self._cause = cause

    @staticmethod
    def fromCode(code: _Code, /) -> Status:
        """Returns the status with this code and no description."""
        return code.toStatus()

    @staticmethod
    def fromCodeValue(value: int, /) -> Status:
        """Returns the status of a code's number; UNKNOWN if it is none."""
        if 0 <= value < len(Code):
            return Code(value).toStatus()
        return Status.UNKNOWN.withDescription(f"Unknown code {value}")

    @staticmethod
    def fromThrowable(error: BaseException, /) -> Status:
        """Returns the status in an exception or its causes, or else UNKNOWN."""
        carrier = _carrier(error)
        return carrier.getStatus() if carrier else Status.UNKNOWN.withCause(error)

    @staticmethod
    def trailersFromThrowable(error: BaseException, /) -> Metadata | None:
        """Returns the trailers in an exception or its causes, or None."""
        carrier = _carrier(error)
        return carrier.getTrailers() if carrier else None

    def withDescription(self, description: str | None, /) -> Status:
        """Returns a copy with this description."""
        if not isinstance(description, str | None):
            raise wrong_type(description, "str")
        return Status(self._code, description, self._cause)

    def augmentDescription(self, detail: str | None, /) -> Status:
        """Returns a copy with one more line of description."""
        if detail is None:
            return self
        if self._description is None:
            return self.withDescription(detail)
        return self.withDescription(f"{self._description}\n{detail}")

    def withCause(self, cause: BaseException | None, /) -> Status:
        """Returns a copy with this cause, which the peer never sees."""
        return Status(self._code, self._description, cause)

    def getCode(self) -> _Code:
        """Returns the code."""
        return self._code

    def getDescription(self) -> str | None:
        """Returns the description, or None."""
        return self._description

    def getCause(self) -> BaseException | None:
        """Returns the cause, or None."""
        return self._cause

    def isOk(self) -> bool:
        """Returns whether the call succeeded."""
        return self._code is Code.OK

    def asRuntimeException(
        self, trailers: Metadata | None = None, /
    ) -> StatusRuntimeException:
        """Returns an exception for `onError`."""
        return StatusRuntimeException(self, trailers)

    def asException(self, trailers: Metadata | None = None, /) -> StatusException:
        """Returns an exception for `onError`, of the kind that Java checks."""
        return StatusException(self, trailers)

    def toString(self) -> str:
        """Returns the code, the description and the cause."""
        return repr(self)

    def __repr__(self) -> str:
        description = "null" if self._description is None else self._description
        cause = "null" if self._cause is None else repr(self._cause)
        return (
            f"Status{{code={self._code!s}, description={description}, cause={cause}}}"
        )


for _code in Code:
    setattr(Status, _code.name(), Status(_code))


class _StatusCarrier(_Throwable):
    def __init__(self, status: Status, trailers: Metadata | None = None, /) -> None:
        code, description = status.getCode().name(), status.getDescription()
        super().__init__(code if description is None else f"{code}: {description}")
        self._status = status
        self._trailers = trailers
        self.__cause__ = status.getCause()

    def getStatus(self) -> Status:
        """Returns how the call ended."""
        return self._status

    def getTrailers(self) -> Metadata | None:
        """Returns the trailers that came with the status, or None."""
        return self._trailers

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._status, self._trailers)


class StatusRuntimeException(_StatusCarrier, RuntimeException):
    """A call failed."""


class StatusException(_StatusCarrier):
    """A call of a `BlockingV2Stub` failed."""


def _carrier(error: BaseException | None) -> _StatusCarrier | None:
    seen = set()
    while error is not None and id(error) not in seen:
        if isinstance(error, _StatusCarrier):
            return error
        seen.add(id(error))
        error = error.__cause__
    return None
